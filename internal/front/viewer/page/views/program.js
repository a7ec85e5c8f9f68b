// An address of a program: the function there in one of its forms, or its bytes, above what refers to it.

import { ask } from '../api.js';
import { current, go } from '../route.js';
import { baseName, byteSize, count, facts, h, link, set, untabbed } from '../ui/dom.js';
import { editors } from './annotate.js';
import { memoryView } from './bytes.js';
import { codeView } from './code.js';
import { bar, sheet } from './frame.js';
import { callsView, flowView } from './graphs.js';
import { Listing } from './listing.js';
import { References, inspect, nameOf } from './references.js';

const FORMS = [['code', 'Code', ''], ['flow', 'Flow', ' '], ['calls', 'Calls', 'c'], ['bytes', 'Bytes', 'b']];

export async function programView(file, place) {
  if (place.at) return addressView(file, place);
  const overview = await ask('binary_overview', file.path);
  return overview.main && place.view !== 'overview' ? addressView(file, { ...place, at: overview.main }) : overviewSheet(file, overview);
}

function overviewSheet(file, overview) {
  const { path } = file, at = (address, text = address) => address && link({ path, at: address }, text);
  const view = sheet(baseName(path), bar(baseName(path), 'overview'), facts([
    ['Path', path],
    ['SHA-256', file.sha256],
    ['Format', `${overview.format}, ${overview.architecture}`],
    ['Entry', at(overview.entry_point)],
    ['Main', at(overview.main)],
    ['Functions', `${count(overview.procedure_count)}, of which ${count(overview.named_procedure_count)} have names`],
    ['Strings', count(overview.string_count)],
    ['Imports', count(overview.import_count)],
    ['Libraries', overview.libraries.map((library) => h('div', library))],
    ['Segments', overview.segments.map((s) => h('div.segment', link({ path, at: s.start, view: 'bytes' }, s.start), h('span.dim', byteSize(s.length)), h('span', s.name)))],
    ['As stored', link({ path, view: 'file' }, 'Show the file')],
  ]));
  return { ...view, browse: 'functions' };
}

async function addressView(file, place) {
  const { path } = file, context = await inspect(path, place.at), { address } = context;
  const entry = context.procedure.value.procedure?.address;
  const [listing, subject] = await Promise.all([entry && Listing.load(file, entry), entry && entry !== address && !context.uses?.string ? inspect(path, entry) : context]);
  const forms = FORMS.filter(([form]) => (listing ? form !== 'flow' || listing.blocks.length > 0 : form === 'bytes'));
  const [form] = forms.find(([name]) => name === place.view) ?? forms[0];

  const references = new References(path);
  references.show(subject);
  async function showReferences(token) {
    references.show(token?.address ? await inspect(path, token.address) : subject);
    references.focus();
  }

  const body = await {
    code: () => codeView(listing, place, address, showReferences),
    flow: () => flowView(listing, address),
    calls: () => callsView(listing, place),
    bytes: () => memoryView(path, context),
  }[form]();

  // Changing the form keeps the cursor's address.
  const change = (name) => go({ path, at: current().at ?? address, view: name === 'code' ? undefined : name });
  const tabs = h('nav.tabs', forms.map(([name, label, key]) =>
    set(untabbed(h('button', label)), { ariaPressed: String(name === form), title: key && (key.trim() || 'Space'), onclick: () => change(name) })));
  const title = listing ? listing.procedure.name : nameOf(context);
  const size = listing && [entry, `${count(listing.procedure.body.total_bytes)} bytes`, listing.blocks.length > 1 && `${count(listing.blocks.length)} blocks`];
  references.list.element.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    body.focus();
  });
  return {
    ...body,
    title,
    entry: entry ?? context.uses?.string?.address ?? address,
    element: h('div.column', bar(title, size ? size.filter(Boolean).join(' · ') : address, tabs), body.element, references.element),
    limitations: body.limitations ?? (form === 'code' ? listing.limitations : []),
    hints: body.hints ?? [
      ['Enter', 'follow'], ['x', 'references'], ...(file.program.annotatable ? [['n', 'rename'], [';', 'comment']] : []),
      ...(listing.blocks.length ? [['Space', 'flow']] : []), ['c', 'calls'],
    ],
    commands: {
      ...editors(file, listing, entry ?? address, body.selection),
      ...Object.fromEntries(forms.filter(([, , key]) => key).map(([name, , key]) => [key, () => change(name === form ? 'code' : name)])),
      ...body.commands,
      x: () => showReferences(body.selection().token),
    },
  };
}
