import { dialog } from './ui/dialog.js';
import { h } from './ui/dom.js';

const KEYS = {
  Anywhere: [
    ['/', 'Filter the list'], ['1 … 7', 'Choose a list'], ['g', 'Go to a name or an address'], ['Esc [', 'Back'], [']', 'Forward'],
    ['Tab', 'Next pane'], ['r', 'Read an agent’s latest work'], ['t', 'Light or dark'],
  ],
  Code: [
    ['j k ↓ ↑', 'Line'], ['h l ← →', 'Word'], ['Enter', 'Follow'], ['x', 'References'], ['f', 'Find in the pane'], ['. ,', 'Next, previous match'],
    ['z', 'Widen the pane'], ['Space', 'Control flow'], ['c', 'Call graph'], ['b', 'Bytes'],
  ],
  Annotate: [['n', 'Rename'], ['y', 'Type or prototype'], [';', 'Comment beside'], [':', 'Comment above'], ['m', 'Bookmark']],
  'Graphs and changes': [['+ − 0', 'Zoom in, out, to fit'], ['< >', 'Depth of calls'], ['n p', 'Next, previous edit'], ['J K', 'Next, previous change']],
};

export const keycaps = (keys) => keys.split(' ').map((key) => (key === '…' ? key : h('kbd', key)));

export function showHelp() {
  const groups = Object.entries(KEYS).map(([title, keys]) =>
    h('section', h('h2', title), keys.map(([key, meaning]) => h('div', h('span', keycaps(key)), h('span', meaning)))));
  dialog(h('div.keys', groups), h('p.dim', 'Click a name to follow it; the other button lists its references. The address bar always holds a link to where you are.'));
}
