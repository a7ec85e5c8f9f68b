// Lays out a graph in a worker, so that a large one neither stalls the page nor outlives its view.

import { Graph, layout } from '../vendor/dagre.esm.js';

// The default ranker gives shorter edges, in a time that grows steeply.
const CAREFUL_NODES = 150;

const PORT_GAP = 12;

/**
 * dagre aims each edge at the centres of its boxes, and so across their neighbours. This makes
 * it leave and arrive square to the sides that face along the ranks, at a port of its own.
 */
function squareEnds(boxes, edges, paths, direction) {
  const [along, across, length, breadth] = direction === 'LR' ? ['x', 'y', 'width', 'height'] : ['y', 'x', 'height', 'width'];
  const ranks = new Map(), sides = new Map();
  for (const box of boxes) ranks.set(box[along], Math.max(ranks.get(box[along]) ?? 0, box[length]));
  edges.forEach(({ from, to }, i) => {
    if (from === to) return;
    const path = paths[i] = paths[i].slice(1, -1);
    for (const [node, beside, attach] of [[from, path[0], 'unshift'], [to, path.at(-1), 'push']]) {
      const sign = Math.sign(beside[along] - boxes[node][along]), key = `${node} ${sign}`;
      if (!sides.has(key)) sides.set(key, []);
      sides.get(key).push({ box: boxes[node], sign, beside, add: (point) => path[attach](point) });
    }
  });
  for (const ends of sides.values()) {
    ends.sort((a, b) => a.beside[across] - b.beside[across]).forEach(({ box, sign, add }, i) => {
      const port = box[across] + (i - (ends.length - 1) / 2) * Math.min(PORT_GAP, box[breadth] / (ends.length + 1));
      add({ [across]: port, [along]: box[along] + sign * (ranks.get(box[along]) / 2 + PORT_GAP) });
      add({ [across]: port, [along]: box[along] + sign * box[length] / 2 });
    });
  }
}

onmessage = ({ data: { sizes, edges, direction } }) => {
  const graph = new Graph({ multigraph: true });
  const [nodesep, ranksep] = direction === 'LR' ? [8, 110] : [28, 56];
  const ranker = sizes.length <= CAREFUL_NODES ? 'network-simplex' : 'tight-tree';
  graph.setGraph({ rankdir: direction, nodesep, ranksep, edgesep: 8, marginx: 24, marginy: 24, ranker });
  sizes.forEach((size, i) => graph.setNode(`n${i}`, size));
  edges.forEach(({ from, to }, i) => graph.setEdge(`n${from}`, `n${to}`, {}, `e${i}`));
  layout(graph);
  const { width, height } = graph.graph();
  const paths = edges.map(({ from, to }, i) => graph.edge(`n${from}`, `n${to}`, `e${i}`).points);
  squareEnds(sizes, edges, paths, direction);
  postMessage({ width, height, boxes: sizes, paths });
};
