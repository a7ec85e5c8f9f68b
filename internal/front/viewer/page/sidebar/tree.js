import { ask } from '../api.js';
import { byteSize, h, shortName } from '../ui/dom.js';

const SEPARATOR = '!/';

/** The files of packages and directories, as a source of the sidebar. A container inside is listed when it is opened. */
export class Tree {
  #nodes = new Map();
  #listings = new Map();

  constructor(roots) {
    this.roots = roots.map((path) => this.#add(undefined, shortName(path, roots), path));
  }

  get rows() {
    return [...this.#nodes.values()].filter((node) => !node.children);
  }

  /** Whether there is more to show than one file. */
  get branches() {
    return this.#nodes.size > 1;
  }

  async load() {
    await Promise.all(this.roots.map((root) => this.#list(root)));
    for (const root of this.roots) root.open = true;
  }

  /** Lists and opens all that leads to a path, and the path itself if it is a container. */
  async reveal(path, container) {
    const parts = path.split(SEPARATOR);
    for (let n = 1; n < parts.length + (container ? 1 : 0); n++) {
      const outer = this.#nodes.get(parts.slice(0, n).join(SEPARATOR));
      if (outer) await this.#list(outer);
    }
    for (let node = this.#nodes.get(path); node; node = node.parent) node.open = true;
  }

  #add(parent, name, path) {
    const node = { parent, name, path, depth: parent ? parent.depth + 1 : 0 };
    if (parent) (parent.children ??= []).push(node);
    this.#nodes.set(path, node);
    return node;
  }

  #list(node) {
    // A refusal only says that it holds no files.
    if (!this.#listings.has(node)) this.#listings.set(node, node.children ?? ask('list_artifact', node.path).then((listing) => this.#graft(node, listing), () => {}));
    return this.#listings.get(node);
  }

  #graft(container, { prefix, entries }) {
    const touched = new Set();
    for (const entry of entries) {
      let node = container, path = prefix;
      for (const name of entry.path.split('/')) {
        touched.add(node);
        node = this.#nodes.get(path + name) ?? this.#add(node, name, path + name);
        path += `${name}/`;
      }
      node.entry = entry;
      if (entry.kind === 'directory') node.children ??= [];
    }
    const collator = new Intl.Collator('en', { numeric: true });
    for (const node of touched) {
      node.children?.sort((a, b) => Boolean(b.children) - Boolean(a.children) || collator.compare(a.name, b.name));
      if (node.children?.length === 1) node.children[0].open = true;
    }
  }

  /** Gives the files whose paths hold the words, first those that the last word names. */
  #search(terms) {
    const found = this.rows.filter((node) => terms.every((term) => (node.entry?.path ?? node.name).toLowerCase().includes(term)));
    const rank = (name) => Number(name !== terms.at(-1)) + Number(!name.startsWith(terms.at(-1)));
    const ranks = Object.groupBy(found, (node) => rank(node.name.toLowerCase()));
    return Object.values(ranks).flat();
  }

  select(terms) {
    this.flat = terms.length > 0;
    if (this.flat) return this.#search(terms);
    const rows = [], waiting = this.roots.toReversed();
    for (let node; (node = waiting.pop());) {
      rows.push(node);
      if (node.open) node.children?.toReversed().forEach((child) => waiting.push(child));
    }
    return rows;
  }

  draw(node) {
    const { size, link_target: target, executable, problem } = node.entry ?? {};
    const sign = h('span.sign.dim', node.children ? (node.open ? '▾' : '▸') : ' ');
    sign.style.marginLeft = `${this.flat ? 0 : Math.min(node.depth, 16) * 10}px`;
    const after = target ? ` → ${target}` : problem ? ` ${problem}` : this.flat && ` ${node.entry?.path.slice(0, -node.name.length) ?? ''}`;
    return [sign, h(executable && !node.children ? 'span.label.call' : 'span.label', node.name, h(problem ? 'span.error' : 'span.dim', after)), h('span.aside', size !== undefined && byteSize(size))];
  }

  /** Opens or shuts a branch, by default whichever it is not, and gives the row for the cursor. A file gives nothing unless it is being shut. */
  fold(node, open) {
    if (open === false && !(node.children && node.open)) return node.parent ?? node;
    if (!node.children || (open === undefined && !node.parent)) return undefined;
    node.open = open ?? !node.open;
    return node;
  }

  place(node) {
    return { path: node.path };
  }

  isCurrent(node, _, view) {
    return node.path === view.file?.path;
  }
}
