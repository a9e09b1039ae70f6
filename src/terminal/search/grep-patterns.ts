import { literal } from '../../repository/pattern-tokens';
import { ToolError } from '../errors';
import { open } from '../files';
import type { Options } from '../options';
import { PatternError, translateRegex } from '../posix-regex';
import { collect, linesOf } from '../streams';
import type { Context } from '../tool';

const NEVER_MATCHES = '\\b\\B';

/** The patterns given by -e and -f; undefined when the first operand is the pattern. */
export async function givenPatterns(options: Options, context: Context): Promise<string[] | undefined> {
  if (!options.has('e', 'f')) return undefined;
  let patterns = options.values('e');
  for (const operand of options.values('f')) {
    const opened = open(context, operand);
    if ('problem' in opened) throw new ToolError(`${context.name}: ${operand}: ${opened.problem}`, 2);
    patterns = patterns.concat(linesOf(await collect(opened.chunks)));
  }
  return patterns;
}

export function regexpArgs(patterns: readonly string[]): string[] {
  return (patterns.length > 0 ? patterns : [NEVER_MATCHES]).map((pattern) => `--regexp=${pattern}`);
}

/** Ripgrep's arguments for grep's patterns. */
export function grepPatternArgs(given: readonly string[], options: Options, context: Context): string[] {
  const patterns = given.flatMap((pattern) => pattern.split('\n'));
  const syntaxes = ['E', 'F', 'G', 'P'].filter((name) => options.has(name));
  if (syntaxes.length > 1) throw new ToolError('grep: conflicting matchers specified', 2);
  const [syntax] = syntaxes;
  if (syntax === 'P') return ['--pcre2', ...regexpArgs(patterns)];
  const longestFirst = options.has('o');
  const ordered = longestFirst ? patterns.toSorted((a, b) => b.length - a.length) : patterns;
  if (syntax === 'F') return regexpArgs(ordered.map(literal));

  const target = patterns.some((pattern) => /\\[1-9]/.test(pattern)) ? 'pcre' : 'rust';
  const warn = (warning: string): void => context.error(`grep: warning: ${warning}\n`);
  try {
    const translated = ordered.map((pattern) =>
      translateRegex(pattern, { extended: syntax === 'E', target, longestFirst, warn }),
    );
    return [...(target === 'pcre' ? ['--pcre2'] : []), ...regexpArgs(translated)];
  } catch (error) {
    throw error instanceof PatternError ? new ToolError(`grep: ${error.message}`, 2) : error;
  }
}
