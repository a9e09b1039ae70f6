import { traceFlow } from './data-flow';
import { lineAt, type SourceFile } from './source-file';
import { argumentsAt } from './statements';
import type { Suspect } from './suspects';

/** A file that was read closely. */
interface Read {
  path: string;
  source: SourceFile;
  requestReads: number;
  suspects: Suspect[];
}

const MOST_FOLLOWED = 20;
const MOST_CALLS_IN_A_FILE = 5;
/** Shorter names, such as `get` and `open`, belong to too many functions. */
const SHORTEST_NAME = 5;
/** The share of the way to certainty that a call with request data adds. */
const ADDED_DANGER = 0.5;

/** Raises the worst suspects that start at a parameter, where some file calls their function with request data. */
export function followCallers(files: readonly Read[]): void {
  const handlers = files.filter(({ requestReads }) => requestReads > 0);
  const open = files
    .flatMap(({ suspects }) => suspects)
    .filter(
      ({ origin, guarded, parameterOf = '' }) =>
        origin === 'parameter' && !guarded && parameterOf.length >= SHORTEST_NAME,
    )
    .sort((a, b) => b.danger - a.danger);
  const followed = open.slice(0, MOST_FOLLOWED);
  const callers = new Map<string | undefined, string | undefined>();
  for (const name of new Set(followed.map(({ parameterOf }) => parameterOf))) {
    callers.set(name, handlers.find(({ source }) => passesRequestData(source, name ?? ''))?.path);
  }
  for (const suspect of followed) {
    suspect.caller = callers.get(suspect.parameterOf);
    if (suspect.caller) suspect.danger += ADDED_DANGER * (1 - suspect.danger);
  }
  for (const { suspects } of files) suspects.sort((a, b) => b.danger - a.danger);
}

function passesRequestData(file: SourceFile, name: string): boolean {
  let at = -1;
  for (let calls = 0; calls < MOST_CALLS_IN_A_FILE && (at = file.bare.indexOf(`${name}(`, at + 1)) >= 0; calls++) {
    if (/\w/.test(file.bare.charAt(at - 1)) || file.definitions.get(lineAt(file, at)) === name) continue;
    if (argumentsAt(file, at + name.length).some((input) => traceFlow(file, input).origin === 'request')) return true;
  }
  return false;
}
