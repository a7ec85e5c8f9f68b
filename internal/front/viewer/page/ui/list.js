import { h } from './dom.js';

export const ROW_HEIGHT = 20; // as --row in theme.css
const OVERSCAN = 8;
const MARGIN = 3; // rows kept in sight beyond the cursor
const MAX_HEIGHT = 8e6; // browsers cap an element's height, so a longer list scrolls in larger steps

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** A list with a cursor, in which only the rows in sight exist. */
export class List {
  length = 0;
  cursor = -1;
  #first = 0;
  #centring = false;
  #rows = h('div.rows');
  #extent = h('div.extent', this.#rows);

  /**
   * draw(i) makes a row, and decorate(row, i) sets what can change while it stays in sight.
   * onMove(i) follows the user's moves, and onOpen(i) Enter.
   */
  constructor({ label, draw, decorate, onMove, onOpen }) {
    Object.assign(this, { draw, decorate, onMove, onOpen });
    this.element = Object.assign(h('div.list', this.#extent), { tabIndex: 0, role: 'listbox', ariaLabel: label });
    this.element.addEventListener('scroll', () => this.#paint(), { passive: true });
    this.element.addEventListener('keydown', (event) => this.key(event));
    this.element.addEventListener('mousedown', (event) => {
      const i = this.indexOf(event.target);
      if (i >= 0) this.#step(i, { reveal: false });
    });
    new ResizeObserver(() => (this.#centring ? this.moveTo(this.cursor, { centre: true }) : this.#paint())).observe(this.element);
  }

  /** Starts over with other rows, of which the longest has that many columns. */
  reset(length, columns = 0) {
    this.length = length;
    this.cursor = Math.min(this.cursor, length - 1);
    this.#extent.style.height = `${Math.min(length * ROW_HEIGHT, MAX_HEIGHT)}px`;
    this.#extent.style.width = columns ? `${columns + 2}ch` : '';
    this.#rows.replaceChildren();
    this.#paint();
  }

  focus() {
    this.element.focus({ preventScroll: true });
  }

  indexOf(target) {
    const row = target.closest('.row');
    return row ? this.#first + [...this.#rows.children].indexOf(row) : -1;
  }

  rowAt(i) {
    return this.#rows.children[i - this.#first];
  }

  /** Puts the cursor on a row, or nowhere for -1. */
  moveTo(i, { reveal = true, centre = false } = {}) {
    this.cursor = Math.min(i, this.length - 1);
    const height = this.element.clientHeight;
    // A list that is not laid out yet is centred once it is.
    this.#centring = centre && !height;
    if (reveal && i >= 0 && height) {
      const top = this.cursor * ROW_HEIGHT, margin = Math.min(MARGIN * ROW_HEIGHT, height / 4), now = this.#offset();
      const nearest = clamp(now, top + ROW_HEIGHT + margin - height, top - margin);
      if (nearest !== now) this.element.scrollTop = (centre ? top - Math.floor(height / 3 / ROW_HEIGHT) * ROW_HEIGHT : nearest) / this.#scale();
    }
    this.#paint();
    this.refresh();
  }

  refresh() {
    [...this.#rows.children].forEach((row, n) => this.#dress(row, this.#first + n));
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || !this.length) return;
    const page = Math.max(Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1, 1);
    const steps = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    if (event.key in steps) this.#step(clamp(this.cursor + steps[event.key], 0, this.length - 1));
    else if (event.key === 'Enter' && this.onOpen) this.onOpen(Math.max(this.cursor, 0));
    else return;
    event.preventDefault();
  }

  #step(i, options) {
    this.moveTo(i, options);
    this.onMove?.(i);
  }

  #scale() {
    const full = this.length * ROW_HEIGHT, height = this.element.clientHeight;
    return full > MAX_HEIGHT ? (full - height) / (MAX_HEIGHT - height) : 1;
  }

  #offset() {
    return this.element.scrollTop * this.#scale();
  }

  #dress(row, i) {
    row.ariaSelected = String(i === this.cursor);
    this.decorate?.(row, i);
    return row;
  }

  #make(i) {
    const row = Object.assign(this.draw(i), { role: 'option' });
    row.classList.add('row');
    return this.#dress(row, i);
  }

  // Rows that stay in sight are kept, so that scrolling does not lose selected text.
  #paint() {
    const offset = this.#offset(), rows = this.#rows;
    const first = clamp(Math.floor(offset / ROW_HEIGHT) - OVERSCAN, 0, this.length);
    const end = Math.min(Math.ceil((offset + this.element.clientHeight) / ROW_HEIGHT) + OVERSCAN, this.length);
    const top = this.element.scrollTop - offset + first * ROW_HEIGHT;
    let had = this.#first + rows.childElementCount;
    if (first >= had || end <= this.#first) {
      rows.replaceChildren();
      this.#first = had = first;
    }
    for (; this.#first < first; this.#first++) rows.firstChild.remove();
    for (; had > end; had--) rows.lastChild.remove();
    while (this.#first > first) rows.prepend(this.#make(--this.#first));
    while (had < end) rows.append(this.#make(had++));
    rows.style.top = `${top}px`;
  }
}
