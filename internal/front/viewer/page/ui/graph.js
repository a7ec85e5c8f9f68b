import { h, set } from './dom.js';

const SVG = 'http://www.w3.org/2000/svg';
const LINE_HEIGHT = 17, PADDING_X = 10, PADDING_Y = 6; // as .node in views.css
const CORNER = 24;
const EDGE_KINDS = ['plain', 'taken', 'fallen', 'loop'];
const DIRECTIONS = { ArrowLeft: [-1, 0], h: [-1, 0], ArrowRight: [1, 0], l: [1, 0], ArrowUp: [0, -1], k: [0, -1], ArrowDown: [0, 1], j: [0, 1] };

// The one script that the page may start.
const WORKER = '/ui/layout.js';
const workerURL = globalThis.trustedTypes?.createPolicy('layout', { createScriptURL: () => WORKER }).createScriptURL('') ?? WORKER;

function svg(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function characterWidth() {
  const sample = h('div.node.sample', 'x'.repeat(100));
  document.body.append(sample);
  const { width } = sample.getBoundingClientRect();
  sample.remove();
  return width / 100;
}

/** Joins points with rounded corners. */
function curve(points) {
  const towards = (p, other) => {
    const part = Math.min(0.5, CORNER / (Math.hypot(other.x - p.x, other.y - p.y) || 1));
    return `${p.x + (other.x - p.x) * part},${p.y + (other.y - p.y) * part}`;
  };
  const bends = points.slice(1, -1).map((p, i) => `L${towards(p, points[i])}Q${p.x},${p.y} ${towards(p, points[i + 2])}`);
  return `M${points[0].x},${points[0].y}${bends.join('')}L${points.at(-1).x},${points.at(-1).y}`;
}

const arrowhead = (kind) => svg('marker', {
  id: `head-${kind}`, class: kind, viewBox: '0 0 8 8', refX: 7, refY: 4, markerWidth: 8, markerHeight: 8, markerUnits: 'userSpaceOnUse', orient: 'auto',
}, svg('path', { d: 'M0,1L8,4L0,7z' }));

/** Boxes and arrows that can be panned, zoomed and walked. */
export class Graph {
  #canvas = h('div.canvas');
  #camera = { x: 0, y: 0, zoom: 1 };
  #worker = new Worker(workerURL, { type: 'module' });
  #boxes;

  /** A node is {rows, kind}, each row an element of one line; an edge is {from, to, kind}, by index. */
  constructor({ label, nodes, edges, direction, selected, onMove, onOpen }) {
    Object.assign(this, { edges, selected, onMove, onOpen });
    this.element = set(h('div.graph', h('p.placeholder', 'Laying out…')), { tabIndex: 0, ariaLabel: label });
    const unit = characterWidth();
    const sizes = nodes.map(({ rows }) => ({
      width: Math.ceil(Math.max(...rows.map((row) => row.textContent.length)) * unit) + 2 * PADDING_X,
      height: rows.length * LINE_HEIGHT + 2 * PADDING_Y,
    }));
    this.#worker.onmessage = ({ data }) => this.#draw(nodes, data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.element.replaceChildren(h('p.placeholder', `This graph could not be laid out: ${event.message}`));
    };
    this.#worker.postMessage({ sizes, edges, direction });
  }

  close() {
    this.#worker.terminate();
  }

  #draw(nodes, { boxes, paths, width, height }) {
    this.close();
    Object.assign(this, { width, height });
    this.#boxes = boxes;
    this.wires = paths.map((points, i) => {
      const { kind } = this.edges[i];
      return svg('path', { d: curve(points), class: `edge ${kind}`, 'marker-end': `url(#head-${kind})` });
    });
    this.nodes = nodes.map(({ rows, kind = '' }, i) => {
      const box = boxes[i], node = set(h('div', rows), { className: `node ${kind}` });
      set(node.style, { left: `${box.x - box.width / 2}px`, top: `${box.y - box.height / 2}px`, width: `${box.width}px` });
      node.addEventListener('mousedown', () => this.#select(i));
      node.addEventListener('dblclick', () => this.onOpen(i));
      return node;
    });
    this.#canvas.append(svg('svg', { width, height }, ...EDGE_KINDS.map(arrowhead), ...this.wires), ...this.nodes);
    this.element.replaceChildren(this.#canvas);
    this.#listen();
    this.#mark();
    this.#fit(0.8);
    this.#reveal();
  }

  #listen() {
    const { element } = this;
    element.addEventListener('keydown', (event) => this.#key(event));
    element.addEventListener('pointermove', (event) => event.buttons === 1 && this.#pan(event.movementX, event.movementY));
    element.addEventListener('wheel', (event) => {
      event.preventDefault();
      const { left, top } = element.getBoundingClientRect();
      if (event.ctrlKey || event.metaKey) this.#zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 150), event.clientX - left, event.clientY - top);
      else this.#pan(-event.deltaX, -event.deltaY);
    }, { passive: false });
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in DIRECTIONS) this.#walk(...DIRECTIONS[event.key]);
    else if (event.key === 'Enter') this.onOpen(this.selected);
    else if (event.key === '+' || event.key === '=') this.#zoom(1.25);
    else if (event.key === '-') this.#zoom(0.8);
    else if (event.key === '0') this.#fit(0);
    else return;
    event.preventDefault();
  }

  /** Moves to the nearest box that way, and by choice to one that an edge leads to. */
  #walk(dx, dy) {
    const here = this.#boxes[this.selected];
    const joined = new Set(this.edges.filter((e) => e.from === this.selected || e.to === this.selected).flatMap((e) => [e.from, e.to]));
    const costs = this.#boxes.map((box, i) => {
      const x = box.x - here.x, y = box.y - here.y, along = x * dx + y * dy, across = Math.abs(x * dy + y * dx);
      return along < 1 ? Infinity : (along + 3 * across) / (joined.has(i) ? 4 : 1);
    });
    const least = Math.min(...costs);
    if (least === Infinity) return;
    this.#select(costs.indexOf(least));
    this.#reveal();
  }

  #select(i) {
    this.selected = i;
    this.#mark();
    this.onMove?.(i);
  }

  #mark() {
    this.nodes.forEach((node, i) => node.classList.toggle('selected', i === this.selected));
    this.edges.forEach(({ from, to }, i) => this.wires[i].classList.toggle('near', from === this.selected || to === this.selected));
  }

  #pan(dx, dy) {
    const camera = this.#camera;
    camera.x += dx;
    camera.y += dy;
    this.#canvas.style.setProperty('--zoom', camera.zoom);
    this.#canvas.style.transform = `translate(${Math.round(camera.x)}px, ${Math.round(camera.y)}px) scale(${camera.zoom})`;
  }

  #zoom(factor, x = this.element.clientWidth / 2, y = this.element.clientHeight / 2) {
    const camera = this.#camera, zoom = Math.max(0.02, Math.min(camera.zoom * factor, 2)), growth = zoom / camera.zoom - 1;
    camera.zoom = zoom;
    this.#pan((camera.x - x) * growth, (camera.y - y) * growth);
  }

  /** Shows the whole graph, or if that needs less zoom than least, the part around the selected box. */
  #fit(least) {
    const { clientWidth, clientHeight } = this.element, box = this.#boxes[this.selected];
    const zoom = Math.max(Math.min(clientWidth / this.width, clientHeight / this.height, 1), least);
    const place = (room, size, centre) => (size * zoom <= room + 1 ? (room - size * zoom) / 2 : Math.max(room - size * zoom, Math.min(room / 2 - centre * zoom, 0)));
    this.#camera = { zoom, x: place(clientWidth, this.width, box.x), y: place(clientHeight, this.height, box.y) };
    this.#pan(0, 0);
  }

  #reveal() {
    const { x, y, zoom } = this.#camera, box = this.#boxes[this.selected];
    const shift = (centre, size, room) => (centre - size / 2 >= 0 && centre + size / 2 <= room ? 0 : Math.max(room, size + 40) / 2 - centre);
    this.#pan(shift(x + box.x * zoom, box.width * zoom, this.element.clientWidth), shift(y + box.y * zoom, box.height * zoom, this.element.clientHeight));
  }
}
