// A place is the fragment of the URL, so each one has a link and the browser keeps the history.
// It is {path, at, view, line, pane}, {change}, {record} or {unknown}.

const SETTLE_MS = 250;

let show, pending, timer;
let moving; // what is showing the latest place, until it is done

export const current = () => ({ ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...pending });

export function href(place) {
  const given = Object.entries(place).filter(([, value]) => value !== undefined && value !== '');
  return `#${new URLSearchParams(given).toString().replaceAll('%2F', '/').replaceAll('%21', '!')}`;
}

const depth = () => history.state?.depth ?? 0;

function forget() {
  clearTimeout(timer);
  pending = undefined;
}

function settle() {
  if (pending) history.replaceState(history.state, '', href(current()));
  forget();
}

/** Notes where the cursor is, without a step in the history. Browsers limit how often a URL may change. */
export function remember(detail) {
  if (moving) return; // the cursor is that of the place before
  forget();
  pending = detail;
  timer = setTimeout(settle, SETTLE_MS);
}

function visit(fragment, options) {
  settle();
  if (fragment !== location.hash) history.pushState({ depth: depth() + 1 }, '', fragment);
  return show(current(), options);
}

export const go = (place, options) => visit(href(place), options);

export const reload = (options) => show(current(), options);

/** Goes back, but never off the page. */
export function back() {
  settle();
  if (depth() > 0) history.back();
}

export function forward() {
  settle();
  history.forward();
}

export function listen(listener) {
  show = (...args) => {
    const move = moving = listener(...args);
    return move.finally(() => move === moving && (moving = undefined));
  };
  addEventListener('popstate', () => {
    forget();
    show(current());
  });
  document.addEventListener('click', (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    visit(link.hash);
  });
}
