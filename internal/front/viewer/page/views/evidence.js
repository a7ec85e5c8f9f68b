// Evidence records and unknowns, with links to each other and to the code that they are about.

import { ask, open } from '../api.js';
import { clip, count, facts, fill, h, link, set } from '../ui/dom.js';
import { drawToken } from '../ui/pane.js';
import { codeTokens } from '../ui/syntax.js';
import { bar, notice, sheet } from './frame.js';

const PAGE = 200; // the items or lines of one value that are drawn at a time
const OPEN_DEPTH = 3, OPEN_ITEMS = 12;

export const records = async () => (await ask('get_evidence_bundle', '', { detail: 'summary' })).records;

export const unknowns = async () => (await ask('list_unknowns')).items;

/** Says in a few words what a call asked. */
export function question({ parameters = {} }) {
  const telling = ['procedure', 'query', 'pattern', 'address', 'name', 'start', 'question', 'path'].map((key) => parameters?.[key]);
  return clip(telling.find((value) => typeof value === 'string') ?? '', 120);
}

/** Draws many things a page at a time. */
function paged(items, draw, from = 0) {
  const left = items.length - from - PAGE;
  const more = left > 0 && set(h('button', `${count(left)} more`), { onclick: () => more.replaceWith(paged(items, draw, from + PAGE)) });
  return h('div', items.slice(from, from + PAGE).map(draw), more);
}

function scalar(value, path) {
  if (typeof value !== 'string') return h('span.number', JSON.stringify(value));
  if (/^ev_[0-9a-f]{64}$/.test(value)) return link({ record: value }, clip(value, 15));
  if (/^unk_[0-9a-f]{64}$/.test(value)) return link({ unknown: value }, clip(value, 16));
  if (path && /^0x[0-9a-f]+$/.test(value)) return link({ path, at: value }, value);
  if (!value.includes('\n')) return h('span', clip(value, 4000) || '""');
  return h('div.block', paged(value.trimEnd().split('\n'), (line) => h('div', codeTokens(line).map(drawToken))));
}

/** Draws a JSON value as an outline whose branches are made when they are opened. */
function outline(value, subject, depth = 0) {
  if (value === null || typeof value !== 'object') return scalar(value, subject);
  // A part with a path of its own is about that file, and the older side of a comparison about another.
  const own = typeof value.path === 'string' && value.path ? (/^(?:\/|[A-Z]:)/.test(value.path) && value.path) : subject;
  return paged(Object.entries(value), ([key, member]) => {
    const path = !/^(?:old|left)(?:_|$)/.test(key) && own;
    const size = member !== null && typeof member === 'object' ? Object.keys(member).length : undefined;
    if (!size) return h('div.member', h('span.dim', key), size === 0 ? h('span.dim', 'none') : scalar(member, path));
    const inside = h('div.members'), branch = h('details', h('summary', key, h('span.dim', Array.isArray(member) && ` ${count(size)}`)), inside);
    const draw = () => inside.childElementCount || fill(inside, outline(member, path, depth + 1));
    branch.addEventListener('toggle', draw);
    if (depth < OPEN_DEPTH && size <= OPEN_ITEMS && (!Array.isArray(value) || key === '0')) {
      draw();
      branch.open = true;
    }
    return branch;
  });
}

/** Finds a record's subject: among the files that were given, by its digest, or else where the record says. */
async function findSubject(subject, roots) {
  if (!subject) return {};
  const given = (await Promise.all(roots.map(open))).find((file) => file.sha256 === subject.digest.sha256);
  try {
    const file = given ?? await open(subject.local_path);
    const same = !file.sha256 || file.sha256 === subject.digest.sha256;
    return same ? { file } : { problem: `${file.path} is no longer the file that this record is about` };
  } catch (error) {
    return { problem: error.message };
  }
}

function recordLinks(ids, all) {
  const byID = new Map(all.map((row) => [row.evidence_id, row]));
  return (ids ?? []).map((id) => {
    const row = byID.get(id);
    return h('div', row ? [link({ record: id }, row.operation), ' ', question(row), h('span.dim', ` ${clip(id, 15)}`)] : [clip(id, 15), h('span.error', ' not in this Evidence')]);
  });
}

const unknownLink = (unknown) => h('div', link({ unknown: unknown.unknown_id }, unknown.question), h('span.dim', ` ${unknown.status}`));

const citations = (unknown) => [unknown.supporting_evidence_ids, unknown.contradicting_evidence_ids, unknown.resolution?.evidence_ids, unknown.mutation_evidence_ids].flat();

export async function recordView(id, roots) {
  const [{ records: [record] }, all, questions] = await Promise.all([
    ask('get_evidence_bundle', '', { detail: 'records', filters: { evidence_id: id } }), records(), unknowns()]);
  if (!record) return notice('There is no such record', id);
  const { subject, provider } = record, { file, problem } = await findSubject(subject, roots), program = file?.program && file.path;
  const location = (l) => h('div', l.address ? scalar(l.address, program) : l.path ?? JSON.stringify(l));
  const view = sheet(record.operation, bar(record.operation, question(record), h(`span.badge.${record.confidence}`, record.confidence)),
    facts([
      ['Subject', subject && [file ? link({ path: file.path, view: 'overview' }, subject.name) : subject.name, h('span.dim', ` ${clip(subject.digest.sha256, 12)}`), problem && h('div.error', problem)]],
      ['Locations', record.locations.length > 0 && paged(record.locations, location)],
      ['Source', `${record.authority}, by ${provider.name} ${provider.version ?? ''}`],
      ['Limitations', record.limitations.map((text) => h('div.warning', text))],
      ['Rests on', recordLinks(record.evidence_links, all)],
      ['Unknowns', questions.filter((unknown) => citations(unknown).includes(id)).map(unknownLink)],
      ['ID', h('span.dim', id)],
    ]),
    h('h2', 'Parameters'), outline(record.parameters, program), h('h2', 'Result'), outline(record.normalized_result, program));
  return { ...view, file };
}

export async function unknownView(id) {
  const [all, questions] = await Promise.all([records(), unknowns()]);
  const find = (wanted) => questions.find((unknown) => unknown.unknown_id === wanted), unknown = find(id);
  if (!unknown) return notice('There is no such unknown', id);
  const { resolution } = unknown;
  return sheet('Unknown', bar('Unknown', `${unknown.domain} · ${unknown.severity} · revision ${unknown.revision}`, h(`span.badge.${unknown.status}`, unknown.status)),
    h('p.question', unknown.question),
    facts([
      ['Resolution', resolution && [h('div', `${resolution.disposition}: ${resolution.rationale}`), recordLinks(resolution.evidence_ids, all)]],
      ['Supported by', recordLinks(unknown.supporting_evidence_ids, all)],
      ['Contradicted by', recordLinks(unknown.contradicting_evidence_ids, all)],
      ['Would need', [unknown.required_confidence, unknown.required_authority].filter(Boolean).join(', ')],
      ['Worth trying', unknown.recommended_probes.map((probe) => h('div', probe.operation, h('span.dim', ` ${probe.rationale}`)))],
      ...unknown.relationships.map(({ type, unknown_id: other }) => [type, find(other) ? unknownLink(find(other)) : other]),
      ['History', recordLinks(unknown.mutation_evidence_ids, all)],
      ['ID', h('span.dim', id)],
    ]));
}
