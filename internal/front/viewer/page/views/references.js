import { ask } from '../api.js';
import { go } from '../route.js';
import { clip, count, fill, h } from '../ui/dom.js';
import { List, ROW_HEIGHT } from '../ui/list.js';

const MAX_USES = 5000, MAX_ROWS = 6;

/** Gives what is known of an address or a name, with the references to it. */
export const inspect = (path, address) => ask('inspect_address_context', path, { address, max_uses: MAX_USES });

/** Names an address as a reader would know it. */
export const nameOf = ({ name, uses, address }) => name.value ?? (uses?.string ? JSON.stringify(clip(uses.string.value, 80)) : address);

function where({ address, procedure }) {
  if (!procedure) return 'data';
  const offset = BigInt(address) - BigInt(procedure.address);
  return [procedure.name, offset > 0 && h('span.dim', `+0x${offset.toString(16)}`)];
}

/** The panel that lists what refers to one address. */
export class References {
  #items = [];
  #title = h('h2');

  constructor(path) {
    const open = (i) => go({ path, at: this.#items[i].address });
    this.list = new List({
      label: 'References', onOpen: open,
      draw: (i) => {
        const use = this.#items[i];
        return h('div.use', h('span.dim', use.address.slice(2)), h('span.dim', use.kind), h('span', where(use)), h('span.dim', use.instruction));
      },
    });
    this.list.element.addEventListener('click', (event) => this.list.indexOf(event.target) >= 0 && open(this.list.cursor));
    this.element = h('section.references', this.#title, this.list.element);
  }

  show(context) {
    const { items = [], total = 0 } = context.uses ?? {};
    const shown = items.length < total ? `the first ${count(items.length)} of ${count(total)}` : total ? count(total) : 'none found';
    this.#items = items;
    fill(this.#title, 'References to ', h('span.subject', nameOf(context)), h('span.dim', shown));
    this.list.element.hidden = !items.length;
    this.list.element.style.height = `${Math.min(items.length, MAX_ROWS) * ROW_HEIGHT + 4}px`;
    this.list.reset(items.length);
    this.list.moveTo(-1);
  }

  focus() {
    this.list.moveTo(Math.max(this.list.cursor, 0));
    this.list.focus();
  }
}
