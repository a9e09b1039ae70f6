import type { Sighting } from '../../src/trace/step';

export interface Span {
  text: string;
  target?: { path: string; line?: number };
}

/** Turns what was written into a file of the repository. Only files that the run is known to have met are linked. */
export type Resolve = (written: string) => string | undefined;

/** `nearby` are the step's own files, which a listing or the reasoning may name by their last parts alone. */
export function resolverFor(known: ReadonlySet<string>, nearby: readonly Sighting[]): Resolve {
  const byEnding = new Map<string, string | undefined>();
  for (const { path } of nearby) {
    const parts = path.split('/');
    for (let start = 1; start < parts.length; start++) {
      const ending = parts.slice(start).join('/');
      byEnding.set(ending, byEnding.has(ending) && byEnding.get(ending) !== path ? undefined : path);
    }
  }
  const own = new Set(nearby.map(({ path }) => path));
  return (written) => {
    const path = written.replace(/^(\/workspace\/repo\/|\.\/)/, '');
    if (own.has(path)) return path;
    return byEnding.get(path) ?? (known.has(path) ? path : undefined);
  };
}

const LONGEST_PATH = 300;
/** A number that ends the line is what `grep -c` prints, and no line number. */
const AFTER_A_LEADING_PATH = /([:-])(\d{1,9})(?=[:-])|:(?! |\d+[^\d:-])|$/g;
const WORD = /([^\s:'"`,;()<>|=[\]{}]+)(?::(\d{1,9}))?/g;

/** Splits one line into text and links. Joined, the spans are the line. */
export function findLinks(line: string, resolve: Resolve, onlyFile?: Sighting): Span[] {
  const text = line.trimStart();
  const leading = leadingPath(text, resolve) ?? (onlyFile && leadingNumber(text, onlyFile));
  // After a leading path or number comes source text, whose words are not paths.
  if (leading) return [{ text: line.slice(0, -text.length) }, leading, { text: text.slice(leading.text.length) }];

  const spans: Span[] = [];
  let done = 0;
  for (const { 0: whole, 1: word = '', 2: number, index } of line.matchAll(WORD)) {
    const written = number === undefined && word.endsWith('.') ? word.slice(0, -1) : word;
    // In a sentence, "build" is a word even where a file has that name. A listing puts the name last.
    const path = /[./]/.test(written) || index + written.length === line.length ? resolve(written) : undefined;
    if (!path) continue;
    const text = number === undefined ? written : whole;
    spans.push({ text: line.slice(done, index) }, { text, target: { path, line: lineOf(number) } });
    done = index + text.length;
  }
  return [...spans, { text: line.slice(done) }];
}

/** `path`, `path:12:` or `path-12-`, as search tools print them. Such a path may hold spaces. */
function leadingPath(line: string, resolve: Resolve): Span | undefined {
  for (const { 0: whole, 2: number, index } of line.slice(0, LONGEST_PATH).matchAll(AFTER_A_LEADING_PATH)) {
    const path = resolve(line.slice(0, index));
    const end = index + (number === undefined ? 0 : whole.length);
    if (path) return { text: line.slice(0, end), target: { path, line: lineOf(number) } };
  }
  return undefined;
}

/** Output about a single file numbers its lines without naming it. */
function leadingNumber(text: string, { path, lines }: Sighting): Span | undefined {
  const number = /^\d{1,9}(?=[:\t-])/.exec(text)?.[0];
  const line = Number(number);
  const shown = lines.some(([first, last]) => first <= line && line <= last);
  return number && shown ? { text: number, target: { path, line } } : undefined;
}

function lineOf(digits: string | undefined): number | undefined {
  return Number(digits) || undefined;
}
