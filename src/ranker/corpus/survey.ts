import type { Repository, SearchOptions } from '../../repository/types';
import { REQUEST_DATA } from '../code/inputs';
import { LONGEST_LINE } from '../code/source-file';
import type { Family } from '../families/family';

/** What one ripgrep pass shows of a file's sinks. */
export interface SinkHits {
  lines: number;
  /** A guess, from single lines, at whether a close reading would find a flaw. */
  promise: number;
}

export type Survey = Map<string, SinkHits>;

const MOST_LINES_PER_FILE = 40;
/** Far more, so that what a family finds does not depend on which others share its pass. */
const MOST_ROWS_PER_FILE = 1_000;
const SPLICE = /["'`]\s*(?:[+%]|\.\s*\$|\.format)|\+\s*["'`]|[$#]\{|\bf["']|"[^"]*\$\w|\$"|[fF]ormat!?\(|printf\(/;

/** One pass for all the families, which costs much less than one for each. */
export async function surveySinks(
  repository: Repository,
  paths: readonly string[],
  families: readonly Family[],
  options: Pick<SearchOptions, 'signal' | 'oneThread'>,
): Promise<Map<Family, Survey>> {
  const tallies = families.map((family) => ({ family, survey: new Map() as Survey, met: new Map<string, number>() }));
  const patterns = families.flatMap(({ sinks }) => sinks.map(({ pattern }) => forRipgrep(pattern)));
  const maxPerFile = families.length * MOST_ROWS_PER_FILE;
  await repository.search({ ...options, patterns, paths, maxPerFile }, ({ path, text }) => {
    for (const { family, survey, met } of tallies) {
      const count = met.get(path) ?? 0;
      if (count === MOST_LINES_PER_FILE || !family.sinks.some(({ pattern }) => pattern.test(text))) continue;
      met.set(path, count + 1);
      if (text.length > LONGEST_LINE || /^\s*(?:\/\/|\*|# )/.test(text)) continue;
      const earlier = survey.get(path) ?? { lines: 0, promise: 0 };
      survey.set(path, { lines: earlier.lines + 1, promise: Math.max(earlier.promise, promiseOf(text, family)) });
    }
  });
  return new Map(tallies.map(({ family, survey }) => [family, survey]));
}

/**
 * Matches every line that the pattern does, and a few more. A repetition's upper bound protects JavaScript's engine
 * but multiplies ripgrep's states. Without Unicode classes, ripgrep stays on its fast engine in text that is not ASCII.
 */
function forRipgrep({ source, flags }: RegExp): string {
  return `(?${flags}-u:${source.replace(/(?<!\\)\{(\d+),\d+\}/g, '{$1,}')})`;
}

function promiseOf(line: string, { sinks }: Family): number {
  const kind = sinks.find(({ kind, pattern }) => kind !== 'site' && pattern.test(line))?.kind;
  if (!kind) return 0;
  return (
    1 + Number(kind === 'flaw' || kind === 'risky') + Number(SPLICE.test(line)) + 2 * Number(REQUEST_DATA.test(line))
  );
}

export function mergeSurveys(surveys: readonly Survey[]): Survey {
  const merged: Survey = new Map();
  for (const [path, { lines, promise }] of surveys.flatMap((survey) => [...survey])) {
    const earlier = merged.get(path) ?? { lines: 0, promise: 0 };
    merged.set(path, { lines: earlier.lines + lines, promise: Math.max(earlier.promise, promise) });
  }
  return merged;
}
