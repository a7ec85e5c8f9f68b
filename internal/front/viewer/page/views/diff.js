// What changed between two versions, side by side.

import { ask, open, run } from '../api.js';
import { go } from '../route.js';
import { h, link, shortName, untabbed } from '../ui/dom.js';
import { Pane } from '../ui/pane.js';
import { codeTokens, widest } from '../ui/syntax.js';
import { bar, notice } from './frame.js';

// Each call pairs the functions again, so changes are fetched some at a time.
const BATCH = 25;
const EVERYTHING = { max_tokens: 50e6, side_by_side: true };

const batches = new Map();

function batch(n) {
  if (!batches.has(n)) {
    const reply = run('diff_versions', '', { ...EVERYTHING, offset: n * BATCH, limit: BATCH });
    batches.set(n, reply);
    reply.catch(() => batches.delete(n));
  }
  return batches.get(n);
}

export const forgetChanges = () => batches.clear();

/** Gives the heading of every change, the most telling first. */
export async function changes() {
  const { result } = await batch(0);
  return [...result.changes, ...(result.more ?? [])];
}

export const changeName = (change) => change.function ?? change.path ?? 'the file';

/** Makes rows of {old, now, edited}, with removed lines beside those that replace them. */
function align({ old, new: now, edits }) {
  const rows = [];
  let i = 0, j = 0;
  const advance = (oldEnd, newEnd, edited) => {
    while (i < oldEnd || j < newEnd) rows.push({ old: i < oldEnd ? old[i++] : undefined, now: j < newEnd ? now[j++] : undefined, edited });
  };
  for (const edit of edits) {
    advance(edit.old_start, edit.new_start, false);
    advance(edit.old_end, edit.new_end, true);
  }
  advance(old.length, now.length, false);
  return rows;
}

/** Gives a line's tokens, with those between what it shares with the other at either end marked. */
function contrast(line, other) {
  const tokens = codeTokens(line), others = codeTokens(other), shortest = Math.min(tokens.length, others.length);
  const same = (a, b) => a.text.trim() === b.text.trim();
  let head = 0, tail = 0;
  while (head < shortest && same(tokens[head], others[head])) head++;
  while (head + tail < shortest && same(tokens.at(-1 - tail), others.at(-1 - tail))) tail++;
  return tokens.map((token, i) => ({ ...token, changed: head + tail > 2 && i >= head && i < tokens.length - tail }));
}

function sidePane(rows, side, other, { sign, kind, label, onMove, onOpen }) {
  const text = (i) => rows[i][side] ?? '';
  return new Pane({
    label, length: rows.length, columns: widest(rows.flatMap((row) => [row.old ?? '', row.now ?? ''])) + 4, text, onMove, onOpen,
    gutter: (i) => (rows[i].edited && rows[i][side] !== undefined ? sign : ' '),
    tokens: (i) => (rows[i].edited ? contrast(text(i), rows[i][other] ?? '') : codeTokens(text(i))),
    mark: (i) => (rows[i][side] === undefined ? 'absent' : rows[i].edited ? kind : ''),
  });
}

/** Gives the place of one side of a change, if it has that side. */
async function placeOf(root, member, at, exists) {
  if (!exists) return undefined;
  const path = member && (await open(root)).container ? (await ask('list_artifact', root)).prefix + member : root;
  return { path, at };
}

const deltas = (change) => ['strings', 'imports', 'calls'].flatMap((kind) => {
  const { added = [], removed = [], more } = change[kind] ?? {}, spell = kind === 'strings' ? JSON.stringify : String;
  const items = [...added.map((item) => h('span.added', `+ ${spell(item)}`)), ...removed.map((item) => h('span.removed', `− ${spell(item)}`))];
  return items.length ? h('p.caption.delta', h('span.dim', kind), items, more && h('span.dim', `and ${more} more`)) : [];
});

// The old text calls a function without a name by its new address, and only its heading by its own.
function oldName(change) {
  if (!change.function) return change.old_path ?? changeName(change);
  return change.old_function ?? change.function.replace(/^sub_[0-9a-f]+$/, `sub_${change.old_address?.slice(2)}`);
}

export async function changeView([oldRoot, newRoot], number) {
  const index = Math.max(Number.parseInt(number, 10) - 1 || 0, 0);
  const { result, limitations } = await batch(Math.floor(index / BATCH));
  const change = result.changes[index % BATCH];
  if (!change) return notice(result.total_changes ? `There are only ${result.total_changes} changes` : result.status === 'unchanged' ? 'Nothing changed' : 'No change was found', ...limitations);
  const places = await Promise.all([
    placeOf(oldRoot, change.old_path ?? change.path, change.old_address, change.status !== 'added'),
    placeOf(newRoot, change.path, change.new_address, change.status !== 'removed'),
  ]);

  const rows = change.sides ? align(change.sides) : [];
  const moveTo = (i, options) => panes.forEach((pane) => pane.list.moveTo(i, options));
  const side = (n, more) => ({ ...more, onMove: (i) => moveTo(i, { reveal: false }), onOpen: () => places[n] && go(places[n]) });
  const panes = [
    sidePane(rows, 'old', 'now', side(0, { sign: '−', kind: 'removed', label: 'Old version' })),
    sidePane(rows, 'now', 'old', side(1, { sign: '+', kind: 'added', label: 'New version' })),
  ];
  panes.forEach(({ element }, n) => element.addEventListener('scroll', () => panes[1 - n].element.scrollTo(element.scrollLeft, element.scrollTop)));
  const edits = rows.flatMap((row, i) => (row.edited && !rows[i - 1]?.edited ? i : []));
  const jump = (i) => i !== undefined && moveTo(i, { centre: true });
  jump(edits[0]);

  const heading = (root, place, name) => h('h2', h('span.dim', shortName(root, [oldRoot, newRoot])), place && untabbed(link(place, name, place.at && ` at ${place.at}`)));
  const name = changeName(change), turn = (to) => () => to >= 1 && to <= result.total_changes && go({ change: to });
  const detail = [change.function && change.path, change.basis && `paired by ${change.basis}, ${change.confidence.toFixed(2)}`, `${index + 1} of ${result.total_changes}`];
  return {
    title: name,
    element: h('div.column',
      bar(name, detail.filter(Boolean).join(' · '), h(`span.badge.${change.status}`, change.status)),
      [change.note, change.sides?.remark, change.diff && 'It is too large to show; rea diff prints it.'].map((note) => note && h('p.caption.dim', note)), deltas(change),
      h('div.split.even.headings', heading(oldRoot, places[0], oldName(change)), heading(newRoot, places[1], name)),
      h('div.split.even', rows.length > 0 && panes.map((pane) => pane.element))),
    focus: () => panes[1].list.focus(),
    limitations,
    hints: [['n p', 'next, previous edit'], ['J K', 'next, previous change'], ['Enter', 'open this side']],
    commands: {
      n: () => jump(edits.find((i) => i > panes[1].line)), p: () => jump(edits.findLast((i) => i < panes[1].line)),
      J: turn(index + 2), K: turn(index),
    },
  };
}
