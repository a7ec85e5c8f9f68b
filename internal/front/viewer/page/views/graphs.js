// A function's control flow, and the calls around it.

import { run } from '../api.js';
import { go, remember } from '../route.js';
import { clip, count, h, link, untabbed } from '../ui/dom.js';
import { Graph } from '../ui/graph.js';
import { drawToken } from '../ui/pane.js';

const MAX_BLOCKS = 250, MAX_BLOCK_ROWS = 40, MAX_COLUMNS = 72;
const MAX_CALLERS = 25, MAX_CALLEES = 60;

const viewOf = (graph, more) => ({ element: graph.element, focus: () => graph.element.focus(), close: () => graph.close(), ...more });

/** Returns the blocks that are fewest edges away from one, by address. */
function around(blocks, start) {
  if (blocks.length <= MAX_BLOCKS) return blocks;
  const neighbours = new Map(blocks.map((block) => [block.start, [...block.successors]]));
  for (const block of blocks) block.successors.forEach((next) => neighbours.get(next)?.push(block.start));
  const reached = new Set([start]);
  for (const at of reached) {
    for (const next of neighbours.get(at) ?? []) if (reached.size < MAX_BLOCKS) reached.add(next);
  }
  return blocks.filter((block) => reached.has(block.start));
}

function blockRows(listing, { start, first, last }) {
  const rows = [h('div.dim', start)];
  for (let i = first; i <= last; i++) {
    if (i - first === MAX_BLOCK_ROWS && i < last - 1) {
      rows.push(h('div.dim', `… ${last - i} more`));
      i = last;
    }
    let room = MAX_COLUMNS;
    const tokens = listing.instructionTokens(i).map((token) => {
      const text = room > 0 ? clip(token.text, room) : '';
      room -= token.text.length;
      return drawToken({ ...token, text, place: token.place && { ...token.place, view: 'flow' } });
    });
    rows.push(h('div', tokens));
  }
  return rows;
}

function edgeKind(block, next) {
  if (BigInt(next) <= BigInt(block.start) && block.successors.length === 1) return 'loop';
  if (block.successors.length !== 2 || !block.successors.includes(block.end)) return 'plain';
  return next === block.end ? 'fallen' : 'taken';
}

export function flowView(listing, address) {
  const at = listing.instructionAt(address), path = listing.file.path;
  const here = listing.blocks.find(({ first, last }) => first <= at && at <= last) ?? listing.blocks[0];
  const blocks = around(listing.blocks, here.start), numbers = new Map(blocks.map(({ start }, i) => [start, i]));
  const graph = new Graph({
    label: 'Control flow', direction: 'TB', selected: numbers.get(here.start),
    nodes: blocks.map((block) => ({ rows: blockRows(listing, block), kind: block.start === listing.entry ? 'root' : '' })),
    edges: blocks.flatMap((block, from) =>
      [...new Set(block.successors)].filter((next) => numbers.has(next)).map((next) => ({ from, to: numbers.get(next), kind: edgeKind(block, next) }))),
    onMove: (i) => remember({ at: blocks[i].start, line: undefined }),
    onOpen: (i) => go({ path, at: blocks[i].start, pane: 'assembly' }),
  });
  const cut = blocks.length < listing.blocks.length;
  return viewOf(graph, {
    selection: () => ({ address: blocks[graph.selected].start }),
    limitations: cut ? [`Of ${count(listing.blocks.length)} blocks, the ${blocks.length} nearest to ${here.start} are drawn.`] : [],
    hints: [['arrows', 'walk'], ['Enter', 'code'], ['+ − 0', 'zoom']],
  });
}

export async function callsView(listing, place) {
  const path = listing.file.path, depth = Math.max(1, Math.min(Number.parseInt(place.depth, 10) || 1, 6));
  const walk = (direction, most) => run('get_call_graph', path, { address: listing.entry, direction, max_depth: depth, max_nodes: most });
  const [callees, callers] = await Promise.all([walk('forward', MAX_CALLEES), walk('backward', MAX_CALLERS)]);
  const [down, up] = [callees, callers].map(({ result }) => Object.values(result.graph).flat());
  const functions = [...new Map([...down, ...up].map((f) => [f.address, f])).values()];
  const numbers = new Map(functions.map((f, i) => [f.address, i]));
  // An edge is drawn only if the walk went along it, since those between neighbours would bury the rest.
  const edges = new Map();
  for (const [{ result }, forward] of [[callees, true], [callers, false]]) {
    for (const f of Object.entries(result.graph).flatMap(([level, found]) => (level < depth ? found : []))) {
      for (const other of f.calls.filter((address) => numbers.has(address))) {
        const [from, to] = (forward ? [f.address, other] : [other, f.address]).map((address) => numbers.get(address));
        edges.set(`${from} ${to}`, { from, to, kind: from === to ? 'loop' : 'plain' });
      }
    }
  }
  const centred = (f) => ({ path, at: f.address, view: 'calls', depth: place.depth });
  const graph = new Graph({
    label: 'Calls', direction: 'LR', selected: 0, edges: [...edges.values()],
    nodes: functions.map((f, i) => ({ rows: [h('div', untabbed(link(centred(f), clip(f.name, MAX_COLUMNS))))], kind: i ? '' : 'root' })),
    onOpen: (i) => go(i ? centred(functions[i]) : { path, at: listing.entry }),
  });
  const deepen = (by) => () => go({ ...centred(functions[0]), depth: Math.max(1, Math.min(depth + by, 6)) });
  const cut = down.length === MAX_CALLEES || up.length === MAX_CALLERS;
  return viewOf(graph, {
    selection: () => ({ token: { address: functions[graph.selected].address, text: functions[graph.selected].name } }),
    commands: { '>': deepen(1), '<': deepen(-1) },
    limitations: [`Direct calls, ${depth} deep${cut ? `, cut at ${MAX_CALLERS} callers and ${MAX_CALLEES} callees` : ''}. Calls through pointers are not followed.`],
    hints: [['arrows', 'walk'], ['Enter', 'centre'], ['< >', 'depth'], ['+ − 0', 'zoom']],
  });
}
