// Pseudocode beside assembly. Moving in one shows the same code in the other.

import { remember } from '../route.js';
import { h } from '../ui/dom.js';
import { Pane } from '../ui/pane.js';
import { widest } from '../ui/syntax.js';

const NOTE_COLUMNS = 70;

let zoomed = false; // whether the active pane has the whole width

export function codeView(listing, place, address, inspect) {
  const { lines, instructions } = listing;
  const digits = Math.max(String(lines.length).length, 3), addressDigits = (instructions.at(-1)?.address.length ?? 2) - 2;
  let line = -1; // the line whose instructions are marked

  const code = new Pane({
    label: 'Pseudocode', length: lines.length, columns: widest(lines) + digits + 4,
    tokens: (i) => listing.codeTokens(i), text: (i) => lines[i], gutter: (i) => String(i + 1).padStart(digits),
    mark: (i) => (i === line ? 'linked' : ''), onInspect: inspect,
    onMove(i) {
      showLine(i, listing.addressOf(i));
      remember({ at: listing.addressOf(i) ?? listing.entry, line: i + 1, pane: undefined });
    },
  });
  const assembly = new Pane({
    label: 'Assembly', length: instructions.length, columns: widest(instructions.map(({ text }) => text)) + addressDigits + NOTE_COLUMNS,
    tokens: (i) => listing.instructionTokens(i), text: (i) => `${instructions[i].address} ${instructions[i].text}`,
    gutter: (i) => instructions[i].address.slice(2).padStart(addressDigits), onInspect: inspect,
    mark(i) {
      const { address: at, lines: stated, near } = instructions[i];
      const tie = stated.includes(line) ? 'linked' : !stated.length && near === line ? 'near' : '';
      return `${tie}${i > 0 && listing.leaders.has(at) ? ' leader' : ''}`;
    },
    onMove(i) {
      showInstruction(i);
      remember({ at: instructions[i].address, line: undefined, pane: 'assembly' });
    },
  });

  function showLine(i, at) {
    line = i;
    code.list.moveTo(i, { reveal: false });
    assembly.list.moveTo(at ? listing.instructionAt(at) : -1, { centre: true });
  }

  function showInstruction(i) {
    line = instructions[i].near ?? -1;
    assembly.list.moveTo(i, { reveal: false });
    code.list.moveTo(line, { centre: true });
  }

  const asked = Math.min(Number.parseInt(place.line, 10), lines.length) - 1;
  const atEntry = address === listing.entry && place.pane !== 'assembly';
  const own = asked >= 0 ? asked : atEntry ? Math.max(listing.heading, 0) : listing.lineAt(address) ?? (instructions.length ? -1 : 0);
  // An instruction that no line stands for can be shown only in the assembly.
  let active = instructions.length && (place.pane === 'assembly' || !lines.length || own < 0) ? assembly : code;
  showLine(own, asked >= 0 && atEntry ? listing.addressOf(own) : address);
  code.list.moveTo(own, { centre: true });

  const panes = [lines.length > 0 && code, instructions.length > 0 && assembly].filter(Boolean);
  for (const pane of panes) {
    pane.element.addEventListener('focus', () => {
      active = pane;
      for (const other of panes) other.element.classList.toggle('active', other === pane);
      if (pane.line < 0) pane.list.moveTo(Math.floor(pane.element.scrollTop / pane.element.scrollHeight * pane.list.length), { reveal: false });
    });
  }
  const element = h(zoomed ? 'div.split.zoomed' : 'div.split', panes.map((pane) => pane.element), !panes.length && h('p.placeholder', 'There is no code for it in this file.'));
  active.element.classList.add('active');
  return {
    element,
    commands: { z: () => (zoomed = element.classList.toggle('zoomed')) },
    focus: () => active.list.focus(),
    selection() {
      if (active === assembly) return { token: assembly.token, address: instructions[assembly.line]?.address };
      // A comment may hang on any instruction of the line.
      const statement = listing.statementAt(code.line), others = listing.instructionsOf(statement).map((i) => instructions[i].address);
      return { token: code.token, address: listing.addressOf(statement), others };
    },
  };
}
