// Shows the view for each place, keeps the sidebar in step with it, and hands out the keys.

import * as api from './api.js';
import { keycaps, showHelp } from './help.js';
import * as route from './route.js';
import { Sidebar, TABS } from './sidebar/sidebar.js';
import * as sources from './sidebar/sources.js';
import { Tree } from './sidebar/tree.js';
import { prompt } from './ui/dialog.js';
import { baseName, fill, h, link, say, untabbed, visible } from './ui/dom.js';
import { fileView } from './views/bytes.js';
import { changeView, forgetChanges } from './views/diff.js';
import { recordView, unknownView } from './views/evidence.js';
import { notice } from './views/frame.js';
import { programView } from './views/program.js';

const THEME = 'rea-theme';

const element = (id) => document.getElementById(id);
const sidebar = new Sidebar(element('sidebar'));

let start, tree; // what the command line gave
let view, file; // what is shown, and the file whose lists the sidebar has
let latest = 0; // an answer that comes after a later one was asked for is dropped

async function viewOf(place) {
  if (place.record) return { ...await recordView(place.record, start.roots), tab: 'records' };
  if (place.unknown) return { ...await unknownView(place.unknown), tab: 'unknowns' };
  if (place.change || (start.roots.length === 2 && !place.path && !place.at)) {
    return { ...await changeView(start.roots, place.change), tab: 'changes', place: { change: 1, ...place } };
  }
  const path = place.path ?? start.roots.at(-1);
  if (!path) return { ...notice('Evidence', 'Choose a record or an unknown.'), browse: 'records' };
  const opened = await api.open(path);
  if (opened.program && place.view !== 'file') return { ...await programView(opened, place), file: opened };
  if (opened.container && place.view !== 'file') return { ...notice(baseName(path), 'Choose a file.'), file: opened, browse: 'files' };
  return { ...await fileView(opened, place), file: opened };
}

function programSources({ path, program }) {
  return {
    functions: program && sources.functionSource(path),
    strings: program && sources.stringSource(path),
    notes: program?.annotatable && sources.noteSource(path),
  };
}

const evidenceSources = () => (start.evidence ? { records: sources.recordSource(), unknowns: sources.unknownSource() } : {});

/** Reads again the lists that an edit may have changed. */
function refreshSources(changed) {
  const { functions, notes } = file ? programSources(file) : {};
  sidebar.provide({ notes, ...evidenceSources(), ...(changed === 'names' && { functions }) }, { keepQuery: true });
  if (start.roots.length < 2) return;
  forgetChanges();
  sidebar.provide({ changes: sources.changeSource() }, { keepQuery: true });
}

function adoptFile(opened) {
  const { path, program } = opened;
  const other = path !== file?.path || opened.sha256 !== file.sha256;
  file = opened;
  if (!other) return;
  sidebar.provide(programSources(opened));
  if (program && !view.tab) sidebar.show('functions');
  fill(element('file'), untabbed(link({ path, view: 'overview' }, baseName(path))),
    h('span.dim', program && [program.format, program.architecture].filter(Boolean).join(' · ')), h('span.dim.path', path));
}

/** Gives the keys to the view, or to the sidebar if the next step is to choose from it. */
function focusView() {
  if (view?.focus && !view.browse) view.focus();
  else sidebar.list.focus();
}

function present(next, place, changed) {
  const lists = () => [...element('view').querySelectorAll('.list')];
  const scrolls = lists().map(({ scrollLeft: left, scrollTop: top }) => ({ left, top }));
  view?.close?.();
  view = next;
  fill(element('view'), view.element);
  // An edit leaves the text where it was.
  if (changed) lists().forEach((list, i) => list.scrollTo(scrolls[i]));
  fill(element('hints'), view.hints?.map(([keys, meaning]) => h('span', keycaps(keys), meaning)));
  say(view.limitations?.join(' ') ?? '', 'dim');
  if (view.file) adoptFile(view.file);
  if (changed) refreshSources(changed);
  if (view.tab ?? view.browse) sidebar.show(view.tab ?? view.browse);
  sidebar.follow(view.place ?? place, view);
  document.title = visible([view.title, file && baseName(file.path), 'rea'].filter(Boolean).join(' · '));
  focusView();
}

/** Shows a place. changed says that an edit came first, and what it touched. */
async function show(place, { changed } = {}) {
  const ticket = ++latest;
  document.body.ariaBusy = 'true';
  let next;
  try {
    // A new token means a new server, which may have other files.
    if (api.adoptToken() && start) return location.reload();
    if (!start) await begin();
    next = await viewOf(place);
    if (next.file) await tree.reveal(next.file.path, next.file.container);
  } catch (error) {
    next = notice(error.message, error.advice);
  }
  if (ticket !== latest) return next.close?.();
  document.body.ariaBusy = 'false';
  return present(next, place, changed);
}

async function begin() {
  const given = await api.start();
  tree = new Tree(given.roots);
  fill(element('view'), h('p.placeholder', given.roots.length === 2 ? 'Comparing…' : 'Analysing…'));
  await tree.load();
  start = given;
  sidebar.provide({ files: tree.branches && tree, changes: start.roots.length === 2 && sources.changeSource(), ...evidenceSources() });
}

function goTo() {
  if (!file?.program) return say('Open a program first');
  const { path } = file;
  return prompt({ title: 'Go to', hint: 'A name, a hex address, name+offset or file-offset:hex', done: ({ address }) => route.go({ path, at: address }) },
    (address) => api.ask('inspect_address_context', path, { address: address.trim() }));
}

function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}

function toggleTheme() {
  const dark = (document.documentElement.style.colorScheme || (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) === 'dark';
  localStorage.setItem(THEME, dark ? 'light' : 'dark');
  setTheme(dark ? 'light' : 'dark');
}

const commands = {
  '/': () => sidebar.search(), g: goTo, t: toggleTheme, '?': showHelp, '[': route.back, ']': route.forward,
  r: () => api.reread().then(() => route.reload({ changed: 'names' })),
  Escape: () => (element('sidebar').contains(document.activeElement) && view?.focus && !view.browse ? view.focus() : route.back()),
};

function commandFor(key) {
  const tab = TABS[Number.parseInt(key, 10) - 1];
  if (!sidebar.names.includes(tab)) return view?.commands?.[key] ?? commands[key];
  return () => {
    sidebar.show(tab);
    sidebar.list.focus();
  };
}

document.addEventListener('keydown', async (event) => {
  // AltGr, which some layouts need for brackets, looks like Control and Alt.
  const chord = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState('AltGraph');
  if (chord || event.defaultPrevented || event.target.closest('dialog')) return;
  const typing = event.target.matches('input');
  const command = typing ? event.key === 'Escape' && focusView : commandFor(event.key);
  if (!command) return;
  event.preventDefault();
  try {
    await command();
  } catch (error) {
    say(error.message, 'error');
  }
});

for (const [id, onclick] of Object.entries({ back: route.back, forward: route.forward, go: goTo, theme: toggleTheme, help: showHelp })) {
  element(id).onclick = onclick;
}
// A button has a key of its own, so it leaves the focus in the pane.
document.addEventListener('mousedown', (event) => event.target.closest('button[tabindex="-1"]') && event.preventDefault());
setTheme(localStorage.getItem(THEME) ?? '');
route.listen(show);
route.reload();
