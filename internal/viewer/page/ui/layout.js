// Lays out a graph in a worker, so that a large one neither stalls the page nor outlives its view.

import { Graph, layout } from '../vendor/dagre.esm.js';

// The default ranker gives shorter edges, in a time that grows steeply.
const CAREFUL_NODES = 150;

onmessage = ({ data: { sizes, edges, direction } }) => {
  const graph = new Graph({ multigraph: true });
  const [nodesep, ranksep] = direction === 'LR' ? [8, 70] : [28, 40];
  const ranker = sizes.length <= CAREFUL_NODES ? 'network-simplex' : 'tight-tree';
  graph.setGraph({ rankdir: direction, nodesep, ranksep, edgesep: 8, marginx: 24, marginy: 24, ranker });
  sizes.forEach((size, i) => graph.setNode(`n${i}`, size));
  edges.forEach(({ from, to }, i) => graph.setEdge(`n${from}`, `n${to}`, {}, `e${i}`));
  layout(graph);
  const { width, height } = graph.graph();
  postMessage({ width, height, boxes: sizes, paths: edges.map(({ from, to }, i) => graph.edge(`n${from}`, `n${to}`, `e${i}`).points) });
};
