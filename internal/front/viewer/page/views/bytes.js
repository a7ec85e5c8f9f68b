// Data: the bytes at an address, and files that are not programs.

import { ask, run } from '../api.js';
import { go, remember } from '../route.js';
import { baseName, byteSize, h } from '../ui/dom.js';
import { Pane } from '../ui/pane.js';
import { codeTokens, plainTokens, widest } from '../ui/syntax.js';
import { bar } from './frame.js';

const WIDTH = 16, MEMORY_BYTES = 16384, FILE_BYTES = 4 << 20, WRAP = 400;
const CODE_FILE = /\.(?:[cm]?[jt]sx?|json|css|c|h|cc|cpp|cs|java|go|rs)$/;

const hex = (byte) => byte.toString(16).padStart(2, '0');
const character = (byte) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : '·');

function hexPane(bytes, base, { marked = 0, onMove } = {}) {
  const digits = (base + BigInt(bytes.length)).toString(16).length, row = (i) => [...bytes.subarray(i * WIDTH, (i + 1) * WIDTH)];
  return new Pane({
    label: 'Bytes', length: Math.ceil(bytes.length / WIDTH), columns: digits + 4 * WIDTH + 8, onMove,
    gutter: (i) => (base + BigInt(i * WIDTH)).toString(16).padStart(digits),
    text: (i) => `${row(i).map(hex).join(' ')} ${row(i).map(character).join('')}`,
    tokens: (i) => [
      ...row(i).map((byte, n) => ({ text: `${hex(byte)}${n === 7 ? '  ' : ' '}`, kind: byte ? '' : 'dim', changed: i * WIDTH + n < marked })),
      { text: ' '.repeat(3 * (WIDTH - row(i).length) + (row(i).length < 8 ? 2 : 1)), kind: '' },
      { text: row(i).map(character).join(''), kind: 'string' },
    ],
  });
}

/** Shows the loaded image from an address on, with the string there marked. */
export async function memoryView(path, { address, uses, comment, inline_comment: inline }) {
  const { result, limitations } = await run('read_bytes', path, { address, length: MEMORY_BYTES });
  const bytes = Uint8Array.from(result.bytes_hex.match(/../g) ?? [], (digits) => Number.parseInt(digits, 16));
  const base = BigInt(address), text = uses?.string;
  const marked = text ? Number(BigInt(text.address) - base) + text.string.byte_length : 0;
  const pane = hexPane(bytes, base, { marked });
  pane.list.moveTo(0);
  const turn = (by) => () => go({ path, at: `0x${(base + by > 0n ? base + by : 0n).toString(16)}`, view: 'bytes' });
  return {
    element: h('div.column',
      [comment.value, inline.value].map((note) => note && h('p.caption.comment', note)),
      text && h('p.caption', h('span.string', JSON.stringify(text.value)), h('span.dim', `  ${text.string.encoding}`)),
      bytes.length ? pane.element : h('p.placeholder', limitations[0])),
    focus: () => pane.list.focus(),
    selection: () => ({ address }),
    commands: { '>': turn(BigInt(MEMORY_BYTES)), '<': turn(-256n) },
    hints: [['< >', 'earlier, later']],
  };
}

function textPane(text, tokenise, onMove) {
  // A minified file is one line, which is cut into rows that share its number.
  const rows = text.replace(/\n$/, '').split(/\r?\n/).flatMap((line, i) =>
    Array.from({ length: Math.ceil(line.length / WRAP) || 1 }, (_, n) => ({ number: n ? '' : String(i + 1), text: line.slice(n * WRAP, (n + 1) * WRAP) })));
  const digits = Math.max(String(rows.length).length, 3);
  return new Pane({
    label: 'Text', length: rows.length, columns: widest(rows.map((row) => row.text)) + digits + 20, onMove,
    gutter: (i) => rows[i].number.padStart(digits), text: (i) => rows[i].text, tokens: (i) => tokenise(rows[i].text),
  });
}

/** Shows a file as it is stored: as text if it is that, or else as bytes. */
export async function fileView(file, place) {
  const { size, length, text, base64 = '' } = await ask('read_artifact', file.path, { length: FILE_BYTES });
  const onMove = (i) => remember({ line: i + 1 });
  const pane = text === undefined
    ? hexPane(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)), 0n, { onMove })
    : textPane(text, CODE_FILE.test(file.path) ? codeTokens : plainTokens, onMove);
  pane.list.moveTo(Math.max(Number.parseInt(place.line, 10) - 1 || 0, 0), { centre: true });
  return {
    title: baseName(file.path),
    element: h('div.column', bar(baseName(file.path), byteSize(size)), pane.element),
    focus: () => pane.list.focus(),
    limitations: [length < size && `The first ${byteSize(length)} are shown; rea cat gives the rest.`, text === undefined && file.refusal].filter(Boolean),
    hints: [['f', 'find']],
  };
}
