import type { Family, Sink, SinkKind } from '../families/family';
import { splitWords } from '../words/stem';
import { traceFlow, worseOf, type Flow, type Origin } from './data-flow';
import { isImport, lineAt, lineOf, LONGEST_LINE, type SourceFile } from './source-file';
import { inputsOf } from './sink-inputs';
import { scopeAround, statementAround, type Span } from './statements';

/** One match of a sink, and how much it looks like a flaw. */
export interface Suspect extends Flow {
  sink: Sink;
  line: number;
  /** Where its statement ends. */
  lastLine: number;
  /** The file that calls its function with request data. */
  caller?: string;
  guarded: boolean;
  /** From 0 (a safe use) to 1 (request data reaches it unchecked). */
  danger: number;
}

/** From this danger on, a line is a flaw on its face. */
export const PLAIN_FLAW = 0.6;

const DANGER: Record<Origin, number> = { constant: 0, unknown: 0.15, parameter: 0.4, input: 0.7, request: 0.9 };
/** The share of the way to 1 that each kind adds, for a value that is passed as it is and for one that is spliced. */
const ADDED_DANGER: Record<Exclude<SinkKind, 'flaw'>, [plain: number, spliced: number]> = {
  site: [0, 0],
  flow: [0, 0.3],
  query: [0, 0.4],
  guess: [0, 0.3],
  text: [0, 0.5],
  risky: [0.4, 0.6],
};
const GUESS_SHARE = 0.7;
const SITE = 0.1;
const FLAW = 0.62;
/** Added when the value's own name says that it is a path, a URL or whatever the weakness is about. */
const ON_SUBJECT = 0.1;
const GUARDED_SHARE = 0.3;
const MOST_LINES = 4;
const MOST_TRACED_MATCHES = 400;

/** Compiling a pattern takes longer than running it over a file. */
const scanning = new WeakMap<Sink, RegExp>();

/** Every match of the families' sinks outside comments, the most dangerous first. */
export function findSuspects(file: SourceFile, families: readonly Family[]): Suspect[] {
  return families.flatMap((family) => family.sinks.flatMap((sink) => matchesOf(file, sink, family))).sort(byDanger);
}

/** Of two equal lines the later one is nearer to where the harm is done. */
export function byDanger(a: Suspect, b: Suspect): number {
  return b.danger - a.danger || b.line - a.line;
}

function matchesOf(file: SourceFile, sink: Sink, family: Family): Suspect[] {
  const suspects: Suspect[] = [];
  if (sink.only && !sink.only.includes(file.language)) return suspects;
  if (sink.given?.test(file.code) === false) return suspects;
  const pattern = scanning.get(sink) ?? new RegExp(sink.pattern, `${sink.pattern.flags}gm`);
  scanning.set(sink, pattern);
  pattern.lastIndex = 0;
  for (let match; suspects.length < MOST_TRACED_MATCHES && (match = pattern.exec(file.code));) {
    const span = { start: match.index, end: match.index + match[0].length };
    const line = lineAt(file, span.end - 1);
    pattern.lastIndex = file.lineStarts[line + 1] ?? file.code.length;
    if (span.start - (file.lineStarts[line] ?? 0) > LONGEST_LINE) continue;
    if (sink.kind === 'site')
      suspects.push({ sink, line, lastLine: line, origin: 'unknown', guarded: false, danger: SITE });
    else if (isUse(file, sink, span, line)) suspects.push(judge(file, sink, family, span, line));
  }
  return suspects;
}

/** Whether the match is what the sink means, and not a definition, an import or a mention inside a string. */
function isUse(file: SourceFile, sink: Sink, { start, end }: Span, line: number): boolean {
  if (isImport(file, line)) return false;
  const matched = file.code.slice(start, end);
  if (sink.kind === 'text') return matched !== file.bare.slice(start, end);
  if (!matched.endsWith('(')) return true;
  const defined = file.definitions.get(line);
  return file.bare.charAt(end - 1) === '(' && !(defined && matched.endsWith(`${defined}(`));
}

function judge(file: SourceFile, sink: Sink, { subject, guards }: Family, match: Span, line: number): Suspect {
  const statement = statementAround(file, line, match.start);
  const inputs = inputsOf(file, sink.kind, match, statement);
  const flow = inputs.map((input) => traceFlow(file, input)).reduce(worseOf, { origin: 'constant' });
  const statements = `${file.code.slice(statement.start, statement.end)}\n${lineOf(file, 'code', flow.builtLine ?? -1)}`;
  const traced = sink.unless?.test(statements) ? 0 : dangerOf(sink.kind, flow);
  if (traced === 0) return { sink, line, lastLine: line, origin: 'constant', guarded: false, danger: 0 };
  const words = inputs.flatMap(({ start, end }) => splitWords(file.bare.slice(start, end)));
  const isOnSubject = subject.split(' ').some((word) => words.includes(word));
  const danger = traced + (isOnSubject ? ON_SUBJECT * (1 - traced) : 0);
  const guarded = guards?.test(scopeAround(file, line)) === true;
  // An option such as `shell=True` may stand lines below the call that it makes dangerous.
  const isOption = sink.kind === 'risky' && file.code.charAt(match.end - 1) !== '(';
  const first = isOption ? lineAt(file, statement.start) : line;
  const lastLine = Math.max(first, Math.min(first + MOST_LINES, lineAt(file, statement.end)));
  return { ...flow, sink, line: first, lastLine, guarded, danger: guarded ? danger * GUARDED_SHARE : danger };
}

function dangerOf(kind: SinkKind, { origin, builtLine, isList }: Flow): number {
  if (kind === 'flaw') return FLAW;
  if (origin === 'constant' || (kind === 'text' && builtLine === undefined)) return 0;
  // A list holds a program's arguments or a statement's values, and nothing parses those.
  if (isList && kind !== 'flow' && kind !== 'text') return 0;
  const [plain, spliced] = ADDED_DANGER[kind];
  const danger = DANGER[origin] + (1 - DANGER[origin]) * (builtLine === undefined ? plain : spliced);
  return kind === 'guess' ? danger * GUESS_SHARE : danger;
}
