import { go } from '../route.js';
import { prompt } from './dialog.js';
import { h, link, say, untabbed, visible } from './dom.js';
import { List } from './list.js';

const PICKABLE = new Set(['name', 'call', 'number', 'string', 'type']);

const pickable = (token) => Boolean(token.place) || PICKABLE.has(token.kind);

/** Draws a token, {text, kind, place, title, changed}. One with a place is a link. */
export function drawToken(token) {
  const element = token.place ? untabbed(link(token.place, token.text)) : h('span', token.text);
  element.className = `${token.kind}${token.changed ? ' changed' : ''}`;
  if (token.title) element.title = visible(token.title);
  return element;
}

let sought = '';

/** Lines of code, with a cursor that can also pick one token of its line. */
export class Pane {
  #picked = -1;

  /**
   * tokens(i) gives a line, text(i) the same as a string, gutter(i) what stands before it, and mark(i) its classes.
   * onMove(i) follows the cursor, and onInspect(token) the other mouse button on a link.
   */
  constructor({ label, length, columns, tokens, text, gutter, mark, onMove, onOpen, onInspect }) {
    Object.assign(this, { tokens, text, onMove });
    this.list = new List({
      label,
      draw: (i) => h('div', h('span.gutter', gutter(i)), tokens(i).map(drawToken)),
      decorate: (row, i) => this.#decorate(row, i, mark?.(i) ?? ''),
      onMove: (i) => this.#moved(i, -1),
      onOpen: onOpen ?? (() => this.#follow()),
    });
    this.element = this.list.element;
    this.element.classList.add('code');
    this.element.addEventListener('keydown', (event) => this.#key(event));
    this.element.addEventListener('mousedown', (event) => {
      const row = event.target.parentElement;
      if (row.classList.contains('row')) this.#pick([...row.children].indexOf(event.target) - 1);
    });
    this.element.addEventListener('contextmenu', (event) => {
      if (!onInspect || !this.token?.place) return;
      event.preventDefault();
      onInspect(this.token);
    });
    this.list.reset(length, columns);
  }

  get line() {
    return this.list.cursor;
  }

  /** The token that is picked, if any. */
  token;

  /** Picks the first token of the cursor's line that passes a test. */
  pickWhere(test) {
    this.#pick(this.#line().findIndex(test));
  }

  #line() {
    return this.line < 0 ? [] : this.tokens(this.line);
  }

  #moved(line, picked) {
    this.#pick(picked);
    this.onMove?.(line);
  }

  #pick(index) {
    const token = this.#line()[index];
    [this.token, this.#picked] = token && pickable(token) ? [token, index] : [undefined, -1];
    this.list.refresh();
  }

  #decorate(row, i, marks) {
    row.className = `row ${marks}`;
    const word = this.token && visible(this.token.text);
    [...row.children].slice(1).forEach((element, n) => {
      element.classList.toggle('same', element.textContent === word);
      element.classList.toggle('picked', i === this.line && n === this.#picked);
    });
  }

  #follow() {
    const place = this.token?.place ?? this.#line().find((token) => token.place)?.place;
    if (place) go(place);
  }

  #shift(by) {
    const tokens = this.#line();
    let at = this.#picked < 0 && by < 0 ? tokens.length : this.#picked;
    do at += by; while (tokens[at] && !pickable(tokens[at]));
    if (!tokens[at]) return;
    this.#pick(at);
    this.list.rowAt(this.line)?.children[at + 1].scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  // The browser's own search sees only the rows in sight.
  #search(by) {
    const { length } = this.list, holds = (text) => text.toLowerCase().includes(sought);
    for (let n = 1; sought && n <= length; n++) {
      const i = (Math.max(this.line, 0) + by * n + length) % length;
      if (!holds(this.text(i))) continue;
      this.list.moveTo(i, { centre: true });
      this.#moved(i, this.tokens(i).findIndex((token) => holds(token.text)));
      return;
    }
    say(sought ? `“${sought}” is not in this pane` : 'Press f to search first');
  }

  #find() {
    prompt({ title: 'Find in this pane', value: this.token?.text ?? sought }, (text) => {
      sought = text.toLowerCase();
      this.#search(1);
    });
  }

  #key(event) {
    if (event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== 'f')) return;
    const left = () => this.#shift(-1), right = () => this.#shift(1);
    const command = {
      ArrowLeft: left, h: left, ArrowRight: right, l: right,
      f: () => this.#find(), '.': () => this.#search(1), ',': () => this.#search(-1),
    }[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  }
}
