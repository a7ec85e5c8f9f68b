// What views share. A view is {title, element, focus(), close(), commands, hints, limitations, entry}, of which only element is needed.

import { h, set } from '../ui/dom.js';

/** Makes the heading of a view. */
export const bar = (title, detail, ...more) => h('div.bar', h('h1', title), h('span.dim', detail), more);

/** Makes a view that is read like a document. */
export function sheet(title, heading, ...children) {
  const body = set(h('div.sheet', children), { tabIndex: 0 });
  return { title, element: h('div.column', heading, body), focus: () => body.focus() };
}

export const notice = (title, ...lines) => ({ title, element: h('div.placeholder', h('h1', title), lines.map((line) => line && h('p', line))) });
