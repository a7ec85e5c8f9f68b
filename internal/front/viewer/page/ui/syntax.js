// Splits lines into tokens, {text, kind}. One lexer serves C, C#, Java and JavaScript.

const words = (text) => new Set(text.split(' '));

const KEYWORDS = words(
  'abstract as async await base break case catch class const continue default delete do else enum export extends extern final ' +
  'finally for foreach function goto if implements import in instanceof interface internal is let lock namespace new of out ' +
  'override private protected public readonly ref return sealed sizeof static struct super switch synchronized this throw ' +
  'throws try typedef typeof union using var virtual volatile while yield');
const TYPES = words('bool boolean byte char double float int long object sbyte short signed string uint ulong unsigned ushort void');
const CONSTANTS = words('NULL null true false undefined');
const SIZES = words('byte word dword qword tbyte xmmword ymmword zmmword ptr');

const LEXEME = new RegExp([
  /(?<comment>\/\/.*|\/\*.*?(?:\*\/|$))/,
  /(?<string>"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`)/,
  /(?<number>\d[\w.]*)/,
  /(?<name>[\p{L}_$][\p{L}\p{N}_$]*)/,
  /[^\p{L}\d_$"'`/]+|./,
].map((part) => part.source).join('|'), 'gsu');

const LONGEST_LINE = 4000;

function lex(line, classify) {
  const tokens = [];
  for (const match of line.slice(0, LONGEST_LINE).matchAll(LEXEME)) {
    const text = match[0], kind = ['comment', 'string', 'number', 'name'].find((group) => match.groups[group]) ?? '';
    tokens.push({ text, kind: kind === 'name' ? classify(text, line[match.index + text.length], tokens) : kind });
  }
  if (line.length > LONGEST_LINE) tokens.push({ text: ` … ${line.length - LONGEST_LINE} more characters`, kind: 'comment' });
  return tokens;
}

export const codeTokens = (line) => lex(line, (word, next, before) => {
  if (KEYWORDS.has(word) && !before.at(-1)?.text.endsWith('.')) return 'keyword';
  if (TYPES.has(word) || word.endsWith('_t') || before.at(-2)?.text === 'struct') return 'type';
  if (CONSTANTS.has(word)) return 'number';
  return next === '(' ? 'call' : 'name';
});

export const operandTokens = (text) => lex(text, (word) => (SIZES.has(word) ? 'dim' : 'name'));

export const plainTokens = (line) => lex(line, () => 'name').map((token) => (token.kind === 'comment' ? { ...token, kind: '' } : token));

/** Returns the numbers of the lines that continue a comment. */
export function commentLines(lines) {
  const inside = new Set();
  let open = false;
  lines.forEach((line, i) => {
    if (open) inside.add(i);
    open = (open || line.trimStart().startsWith('/*')) && !line.includes('*/');
  });
  return inside;
}

export const widest = (lines) => Math.min(lines.reduce((most, line) => Math.max(most, line.length), 0), LONGEST_LINE + 40);
