import { go } from '../route.js';
import { count, fill, h, set, untabbed } from '../ui/dom.js';
import { List } from '../ui/list.js';

const TITLES = { functions: 'Functions', strings: 'Strings', notes: 'Notes', files: 'Files', changes: 'Changes', records: 'Evidence', unknowns: 'Unknowns' };

/** The tabs, in the order of the keys that choose them. */
export const TABS = Object.keys(TITLES);

const FOLDS = { ArrowLeft: false, h: false, ArrowRight: true, l: true };

/** Tabs of searchable lists. */
export class Sidebar {
  #tabs = new Map(); // by name: {source, query, loading, loaded, error}
  #name;
  #rows = [];
  #isCurrent = () => false;
  #strip = h('nav.tabs');
  #count = h('span.dim');
  #note = h('p.placeholder');
  #input = set(h('input'), { spellcheck: false, ariaLabel: 'Filter' });

  constructor(element) {
    this.list = new List({
      label: 'Index',
      draw: (i) => h('div.item', this.#tab.source.draw(this.#rows[i])),
      decorate: (row, i) => row.classList.toggle('current', this.#isCurrent(this.#rows[i])),
      onOpen: (i) => this.#open(i),
    });
    this.list.element.addEventListener('click', (event) => this.list.indexOf(event.target) >= 0 && this.#open(this.list.cursor));
    this.list.element.addEventListener('keydown', (event) => {
      if (event.key in FOLDS && !event.altKey && this.list.cursor >= 0 && this.#fold(this.list.cursor, FOLDS[event.key])) event.preventDefault();
    });
    this.#input.addEventListener('input', () => {
      this.#tab.query = this.#input.value;
      this.#select();
      this.list.moveTo(0);
    });
    this.#input.addEventListener('keydown', (event) => {
      if (['ArrowDown', 'ArrowUp', 'PageDown', 'PageUp'].includes(event.key)) this.list.key(event);
      // Typing may be quicker than loading.
      if (event.key === 'Enter') this.#tab.loading.then(() => this.#rows.length && this.#open(Math.max(this.list.cursor, 0)));
    });
    fill(element, this.#strip, h('div.filter', this.#input, this.#count), this.#note, this.list.element);
  }

  get #tab() {
    return this.#tabs.get(this.#name);
  }

  get names() {
    return TABS.filter((name) => this.#tabs.has(name));
  }

  /** Gives tabs their sources. A tab without one is removed. Each is loaded when it is first shown. */
  provide(sources, { keepQuery = false } = {}) {
    for (const [name, source] of Object.entries(sources)) {
      if (source) this.#tabs.set(name, { source, query: (keepQuery && this.#tabs.get(name)?.query) || '' });
      else this.#tabs.delete(name);
    }
    if (!this.#tab || this.#name in sources) this.show(this.#tab ? this.#name : this.names[0]);
    else this.#drawStrip();
  }

  async show(name) {
    const tab = this.#tabs.get(name);
    if (!tab) return;
    this.#name = name;
    set(this.#input, { value: tab.query, placeholder: `Filter ${TITLES[name].toLowerCase()}` });
    this.#drawStrip();
    tab.loading ??= tab.source.load().catch((error) => (tab.error = error.message)).then(() => (tab.loaded = true));
    if (!tab.loaded) this.#select();
    await tab.loading;
    if (tab === this.#tab) this.update();
  }

  /** Marks the row for what the view shows. */
  follow(place, view) {
    this.#isCurrent = (row) => this.#tab.source.isCurrent(row, place, view);
    if (this.#tab?.loaded) this.update();
  }

  update() {
    const kept = this.#rows[this.list.cursor];
    this.#select();
    const current = this.#rows.findIndex(this.#isCurrent);
    this.list.moveTo(current >= 0 ? current : this.#rows.indexOf(kept), { centre: true });
  }

  search() {
    this.#input.focus();
    this.#input.select();
  }

  #drawStrip() {
    fill(this.#strip, this.names.map((name) => set(untabbed(h('button', TITLES[name])), {
      ariaPressed: String(name === this.#name), title: `Key ${TABS.indexOf(name) + 1}`, onclick: () => this.show(name),
    })));
  }

  #select() {
    const { source, query, loaded, error } = this.#tab, terms = query.toLowerCase().split(/\s+/).filter(Boolean);
    const ready = loaded && !error;
    this.#rows = ready ? source.select(terms) : [];
    fill(this.#count, ready && (terms.length ? `${count(this.#rows.length)} of ${count(source.rows.length)}` : count(source.rows.length)));
    fill(this.#note, error ?? (!loaded ? 'Reading…' : terms.length ? 'Nothing matches.' : source.empty ?? 'None.')).hidden = this.#rows.length > 0;
    this.list.reset(this.#rows.length);
  }

  #fold(i, open) {
    const row = this.#tab.source.fold?.(this.#rows[i], open);
    if (!row) return false;
    this.#select();
    this.list.moveTo(this.#rows.indexOf(row));
    return true;
  }

  #open(i) {
    if (!this.#fold(i)) go(this.#tab.source.place(this.#rows[i]));
  }
}
