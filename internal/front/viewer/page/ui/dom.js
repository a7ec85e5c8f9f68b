// All text reaches the page through h, as text nodes.

import { href } from '../route.js';

const STEERING = /(?!\t)[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const SPELLINGS = { '\n': '\\n', '\r': '\\r' };

/** Spells out the characters with which a target could hide or reorder a line. */
export const visible = (text) =>
  text.replace(STEERING, (c) => SPELLINGS[c] ?? `\\u${c.codePointAt(0).toString(16).padStart(4, '0')}`);

const present = (child) => child !== undefined && child !== null && child !== false && child !== '';

/** Replaces what an element holds. A child is a node, text, a list of them, or nothing. */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity).filter(present)) {
    element.append(child instanceof Node ? child : visible(String(child)));
  }
  return element;
}

/** Makes an element from a selector such as 'span.dim'. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(' ');
  return fill(element, children);
}

/** Sets an element's properties, and returns it. */
export const set = Object.assign;

/** Makes a link to a place. It is a fragment whatever the place holds. */
export const link = (place, ...children) => set(h('a', children), { href: href(place), draggable: false });

/** Takes an element out of the order of Tab, for what has a key of its own. */
export const untabbed = (element) => set(element, { tabIndex: -1 });

export const count = (n) => n.toLocaleString('en');

export const baseName = (path) => path.split(/[/\\]/).findLast(Boolean) ?? path;

/** Gives as few of a path's last names as tell it from the others. */
export function shortName(path, others) {
  const tail = (of, n) => of.split(/[/\\]/).slice(-n).join('/');
  let n = 1;
  while (n < path.length && others.some((other) => other !== path && tail(other, n) === tail(path, n))) n++;
  return tail(path, n) || path;
}

export const clip = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

export function byteSize(bytes) {
  const unit = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  return unit ? `${(bytes / 1024 ** unit).toFixed(1)} ${' KMG'[unit]}iB` : `${bytes} B`;
}

/** Makes a table of labelled values, without those that are empty. */
export const facts = (rows) =>
  h('dl.facts', rows.filter(([, value]) => [value].flat().some(present)).map(([label, value]) => [h('dt', label), h('dd', value)]));

/** Says something in the status bar, until the next place is shown. */
export function say(text, kind = '') {
  set(fill(document.getElementById('message'), text), { className: kind, title: visible(text) });
}
