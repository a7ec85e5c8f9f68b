// One function's pseudocode and instructions, and what ties them to each other and to the rest of the program.

import { run } from '../api.js';
import { clip } from '../ui/dom.js';
import { codeTokens, commentLines, operandTokens } from '../ui/syntax.js';

const ADDRESS_NAME = /^(?:sub|g|data|loc|unk|off)_([0-9a-f]+)$/;
const STRING_KEY_LENGTH = 60;
const LEAST_LIKENESS = 3;

function append(map, key, value) {
  if (!map.has(key)) map.set(key, []);
  if (!map.get(key).includes(value)) map.get(key).push(value);
}

const letters = (name) => name.replace(/[^a-z0-9]/gi, '');

const qualifiers = (name) => name.replace(/\(.*/s, '').split(/[.:/]+/);

const stringKey = (spelled) => `"${spelled.slice(0, STRING_KEY_LENGTH)}`;

/** Gives the ways that code may spell a target: whole, or without its class and parameters. */
function keysOf({ name, string }) {
  const keys = string ? [stringKey(JSON.stringify(string).slice(1, -1))] : [];
  if (!name) return keys;
  const path = qualifiers(name);
  const constructs = /^(?:c?ctor|<init>)$/.test(path.at(-1));
  return [...keys, name, path.at(constructs ? -2 : -1)?.replace(/^[gs]et_|`\d+$/, '')];
}

/** Returns the index of the last of some ascending addresses that is not after the one wanted. */
function floor(addresses, wanted) {
  let low = 0, high = addresses.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (addresses[middle] <= wanted) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export class Listing {
  #byKey = new Map();
  #bySource = new Map();
  #ofLine = new Map();

  static async load(file, address) {
    return new Listing(file, await run('read_function_instructions', file.path, { procedure: address, linked: true }));
  }

  constructor(file, { result: { procedure, instructions, links }, limitations }) {
    Object.assign(this, { file, procedure, limitations, entry: procedure.address, comments: links.comments, mentions: links.lines, targets: links.targets });
    this.lines = links.pseudocode ? links.pseudocode.replace(/\n$/, '').split('\n') : [];
    this.signature = links.signature;
    this.heading = links.signature ? this.lines.findIndex((line) => line.includes(links.signature)) : -1;
    this.continued = commentLines(this.lines);
    this.variables = new Map(links.variables.map(({ name, type }) => [name, type]));
    // lines are those that state an instruction; near is the line that one without any serves.
    this.instructions = instructions.map((line) => {
      const cut = line.indexOf(': ');
      const [, label, mnemonic, operands] = /^(?:(\w+): )?(\S*)\s*(.*)$/s.exec(line.slice(cut + 2));
      return { address: line.slice(0, cut), text: line.slice(cut + 2), label, mnemonic, operands, lines: [], near: undefined };
    });
    this.addresses = this.instructions.map(({ address }) => BigInt(address));
    this.byAddress = new Map(this.instructions.map(({ address }, i) => [address, i]));
    this.blocks = links.basic_blocks.filter(({ start }) => this.byAddress.has(start))
      .map((block) => ({ ...block, first: this.byAddress.get(block.start), last: floor(this.addresses, BigInt(block.end) - 1n) }));
    this.leaders = new Set(this.blocks.map(({ start }) => start));
    // Bytecode jumps to labels, and machine code to addresses.
    this.labels = new Map(this.blocks.map(({ start, first }) => [this.instructions[first].label ?? start, start]));
    for (const target of links.targets) {
      for (const key of keysOf(target)) append(this.#byKey, key, target);
      for (const source of target.source_addresses) append(this.#bySource, source, target);
    }
    if (this.instructions.length) this.#linkInstructions();
    else this.#linkText();
  }

  #linkInstructions() {
    this.mentions.forEach((addresses, line) => {
      for (const address of addresses) {
        // The heading and a recursive call name the entry, but are not the instruction there.
        const named = address === this.entry && (line === this.heading || this.lines[line]?.includes(`${this.procedure.name}(`));
        if (!named) this.instructions[this.byAddress.get(address)]?.lines.push(line);
      }
    });
    for (const { first, last } of this.blocks) {
      const block = this.instructions.slice(first, last + 1);
      // What a statement needs comes before it, and only a block's closing jump after.
      let near = block.findLast(({ lines }) => lines.length)?.lines[0];
      for (const instruction of block.reverse()) near = instruction.near = instruction.lines[0] ?? near;
    }
    this.instructions.forEach(({ lines, near }, i) => {
      for (const line of lines.length ? lines : [near]) append(this.#ofLine, line, i);
    });
  }

  // A script has no instructions, and a line's first address is where its text starts.
  #linkText() {
    this.starts = this.mentions.flatMap(([first], line) => (first ? [{ at: BigInt(first), line }] : [])).sort((a, b) => Number(a.at - b.at));
    this.addresses = this.starts.map(({ at }) => at);
  }

  /** Gives the index of the instruction that holds an address, or -1. */
  instructionAt(address) {
    return this.instructions.length ? floor(this.addresses, BigInt(address)) : -1;
  }

  /** Gives the line for an address, if there is one. */
  lineAt(address) {
    const i = floor(this.addresses, BigInt(address));
    return this.starts ? this.starts[i]?.line : this.instructions[i]?.near;
  }

  /** Gives the indexes of the instructions behind a line. */
  instructionsOf(line) {
    return this.#ofLine.get(line) ?? [];
  }

  /** Gives a line, or if it is part of an analyst's comment, the line that the comment is above. */
  statementAt(line) {
    const written = new Set(this.comments.flatMap(({ text }) => text.split('\n').map((part) => `// ${part}`.trim())));
    while (written.has(this.lines[line]?.trim())) line++;
    return line;
  }

  /** Gives the address that stands for a line, if there is one. */
  addressOf(line) {
    if (line === this.heading) return this.entry;
    if (this.starts) return this.mentions[line]?.[0];
    return this.instructionsOf(line).map((i) => this.instructions[i]).find(({ lines }) => lines.length)?.address;
  }

  #linked(token, address, title) {
    return { ...token, address, title, place: { path: this.file.path, at: address } };
  }

  #isOnLine({ address, source_addresses: sources }, line) {
    const mentioned = this.mentions[line] ?? [];
    return mentioned.includes(address) || sources.some((source) => mentioned.includes(source) || this.lineAt(source) === line);
  }

  #target(key, line) {
    const candidates = this.#byKey.get(key) ?? [];
    // In a script the same short name means something else in every scope.
    const unmistakable = candidates.length === 1 && (!this.starts || key.length > 2);
    return candidates.find((target) => this.#isOnLine(target, line)) ?? (unmistakable ? candidates[0] : undefined);
  }

  /** Finds a name that C has no room for, such as a C++ operator's, among those that the line refers to. */
  #respelled(text, line) {
    if (this.file.program.language || !text.includes('_')) return undefined;
    const wanted = letters(text);
    const likeness = ({ name = '', address }) => {
      if (text.endsWith(`_${address.slice(2)}`)) return text.length;
      if (/^\w*$/.test(name)) return 0;
      const spelled = letters(name);
      let shared = 0;
      while (shared < wanted.length && spelled[shared] === wanted[shared]) shared++;
      return shared;
    };
    const candidates = this.targets.filter((target) => likeness(target) >= LEAST_LIKENESS && this.#isOnLine(target, line));
    return candidates.sort((a, b) => likeness(b) - likeness(a))[0];
  }

  #resolve(token, line) {
    const { text, kind } = token;
    if (kind === 'string') {
      const target = this.#target(stringKey(text.slice(1, -1)), line);
      return target ? this.#linked(token, target.address) : token;
    }
    if (kind !== 'name' && kind !== 'call') return token;
    if (this.variables.has(text)) return { ...token, variable: true, title: this.variables.get(text) };
    const target = this.#target(text, line) ?? this.#respelled(text, line);
    if (target) return this.#linked(token, target.address, `${target.name ?? text} at ${target.address}`);
    const digits = !this.file.program.language && ADDRESS_NAME.exec(text)?.[1];
    return digits ? this.#linked(token, `0x${digits}`) : token;
  }

  codeTokens(line) {
    if (this.continued.has(line)) return [{ text: this.lines[line], kind: 'comment' }];
    return codeTokens(this.lines[line]).map((token, i, tokens) => {
      if (tokens[i - 2]?.text !== 'goto') return this.#resolve(token, line);
      const label = this.lines.findIndex((other) => other.trimStart().startsWith(`${token.text}:`));
      return label < 0 ? token : { ...token, place: { path: this.file.path, at: this.entry, line: label + 1 } };
    });
  }

  instructionTokens(i) {
    const { address, label, mnemonic, operands } = this.instructions[i];
    const plain = (part) => operandTokens(part).map((token) => (this.labels.has(token.text) ? this.#linked(token, this.labels.get(token.text)) : token));
    const tokens = [{ text: operands ? `${mnemonic} `.padEnd(label ? 10 : 7) : mnemonic, kind: 'keyword' }], notes = [];
    if (label) tokens.unshift({ text: `${label} `, kind: 'dim' });
    let rest = operands;
    for (const target of this.#bySource.get(address)?.slice(0, 2) ?? []) {
      const quoted = target.string && JSON.stringify(target.string);
      const spelled = [quoted, target.name, target.address, this.file.program.language && qualifiers(target.name ?? '').at(-1)].find((s) => s && rest.includes(s));
      if (spelled) {
        const at = rest.lastIndexOf(spelled), kind = { [quoted]: 'string', [target.address]: 'number' }[spelled] ?? 'call';
        tokens.push(...plain(rest.slice(0, at)), this.#linked({ text: spelled, kind }, target.address));
        rest = rest.slice(at + spelled.length);
      }
      if (quoted && !operands.includes('"')) notes.push(this.#linked({ text: clip(quoted, 60), kind: 'string' }, target.address));
      else if (!spelled && !this.leaders.has(target.address)) notes.push(this.#linked({ text: clip(target.name ?? target.address, 60), kind: 'dim' }, target.address));
    }
    for (const comment of this.comments) {
      if (comment.address === address) notes.push({ text: `; ${clip(comment.text, 60)}`, kind: 'comment' });
    }
    return [...tokens, ...plain(rest), ...notes.flatMap((note) => [{ text: '  ', kind: '' }, note])];
  }
}
