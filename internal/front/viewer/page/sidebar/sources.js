// The lists of the sidebar. A source has load(), select(terms) for its rows, draw(row), place(row),
// and isCurrent(row, place, view).

import { ask } from '../api.js';
import { clip, h } from '../ui/dom.js';
import { changeName, changes } from '../views/diff.js';
import { question, records, unknowns } from '../views/evidence.js';

const SIGNS = { added: '+', removed: '−', changed: '~', moved: '→' };
const SEVERITIES = ['critical', 'high', 'medium', 'low'];

/** A flat list, searched by words in any order. Rows that start with the first word come first. */
class Index {
  rows = [];

  constructor(parts) {
    Object.assign(this, parts);
  }

  async load() {
    this.rows = await this.fetch();
    this.texts = this.rows.map((row) => this.text(row).toLowerCase());
  }

  select(terms) {
    if (!terms.length) return this.rows;
    const exact = [], leading = [], others = [];
    this.texts.forEach((text, i) => {
      if (!terms.every((term) => text.includes(term))) return;
      const rank = !text.startsWith(terms[0]) ? others : text[terms[0].length] === '\n' ? exact : leading;
      rank.push(this.rows[i]);
    });
    return exact.concat(leading, others);
  }
}

const byAddress = (path) => ({
  text: (row) => `${row.value}\n${row.address}`,
  place: (row) => ({ path, at: row.address }),
  isCurrent: (row, _, view) => row.address === view.entry,
});

const address = (row) => h('span.aside', row.address.slice(2));

/** Splits a name at its last qualifier, so that a narrow row loses the namespace and not the method. */
function qualified(name) {
  const [, scope, own] = /^([^(<]*?)((?:\.\.?|::)[^.:(<]+(?:[(<].*)?)$/s.exec(name) ?? [name, '', name];
  return [scope && h('span.scope', h('bdi', scope)), h('span', own)];
}

export const functionSource = (path) => new Index({
  ...byAddress(path),
  fetch: () => ask('list_procedures', path),
  draw({ value, procedure, ...row }) {
    const kind = procedure.external ? '.imported' : /^sub_[0-9a-f]+$/.test(value) ? '.unnamed' : '';
    return [h(`span.label.qualified${kind}`, qualified(clip(value, 300))), address(row)];
  },
});

export const stringSource = (path) => new Index({
  ...byAddress(path),
  fetch: () => ask('list_strings', path),
  draw: (row) => [h('span.label', clip(row.value, 300)), address(row)],
});

function describeNote({ name, bookmark, comment, inline_comment: inline, type, variables = {} }) {
  const locals = Object.values(variables).map((variable) => variable.name ?? variable.type).join(', ');
  return [bookmark !== undefined && `◆ ${bookmark}`, name, comment && `/* ${comment} */`, inline && `// ${inline}`, type, locals].filter(Boolean).join('  ');
}

export const noteSource = (path) => new Index({
  ...byAddress(path),
  empty: 'Names, comments and bookmarks are listed here.',
  fetch: async () => (await ask('list_annotations', path)).addresses.map((note) => ({ address: note.address, value: describeNote(note) })),
  draw: (row) => [h('span.label', clip(row.value, 300)), address(row)],
});

export const changeSource = () => new Index({
  fetch: async () => (await changes()).map((change, i) => ({ ...change, number: i + 1 })),
  text: (row) => [changeName(row), row.path, row.status].join('\n'),
  place: (row) => ({ change: row.number }),
  isCurrent: (row, place) => row.number === Number(place.change),
  draw: (row) => [h(`span.sign.${row.status}`, SIGNS[row.status] ?? '?'), h('span.label', changeName(row), h('span.dim', row.function && row.path && ` ${row.path}`))],
});

export const recordSource = () => new Index({
  fetch: async () => (await records()).sort((a, b) => a.operation.localeCompare(b.operation) || question(a).localeCompare(question(b))),
  text: (row) => [row.operation, question(row), row.subject?.name, row.confidence, row.evidence_id].join('\n'),
  place: (row) => ({ record: row.evidence_id }),
  isCurrent: (row, place) => row.evidence_id === place.record,
  draw: (row) => [h(`span.sign.${row.confidence}`, '●'), h('span.label', row.operation, h('span.dim', ` ${question(row) || (row.subject?.name ?? '')}`))],
});

const urgency = (unknown) => SEVERITIES.indexOf(unknown.severity) + (unknown.status === 'resolved' ? SEVERITIES.length : 0);

export const unknownSource = () => new Index({
  empty: 'No questions were left open.',
  fetch: async () => (await unknowns()).sort((a, b) => urgency(a) - urgency(b)),
  text: (row) => [row.question, row.domain, row.status, row.severity, row.unknown_id].join('\n'),
  place: (row) => ({ unknown: row.unknown_id }),
  isCurrent: (row, place) => row.unknown_id === place.unknown,
  draw: (row) => [h(`span.sign.${row.status}`, row.status === 'resolved' ? '✓' : '?'), h('span.label', row.question), h('span.aside', row.severity)],
});
