import { contentOf } from '../../repository/read';
import type { FileEntry, FolderEntry } from '../../repository/types';
import { descend, type Visit } from '../descend';
import { IS_FOLDER, resolve, streamAt } from '../files';
import { note } from '../job';
import type { Context } from '../tool';
import type { Target } from './matches';

export interface Reach {
  /** What standard input is called in the output. */
  inputLabel: string;
  /** Undefined when folders are not searched. */
  admits: ((visit: Visit) => boolean) | undefined;
  followLinks: boolean;
  /** Binary files met in folders are not wanted. */
  skipsBinary: boolean;
}

export interface Operand extends Target {
  folder?: FolderEntry;
}

/** Above this, it pays to look whether a file is binary before searching all of it. */
const WORTH_A_LOOK_BYTES = 200_000;

export function readOperands(context: Context, operands: readonly string[], { inputLabel }: Reach): Operand[] {
  return operands.map((label) => {
    const stream = streamAt(context, label);
    if (stream) return { label: label === '-' ? inputLabel : label, stream };
    // '' stands for the working folder, whose files are printed without `./`.
    const entry = resolve(context, label === '' && operands.length === 1 ? '.' : label);
    if (typeof entry === 'string') return { label, problem: entry };
    if (entry.kind === 'folder') return { label, folder: entry };
    note(context.job.filesOpened, entry.path);
    return { label, file: entry, named: true };
  });
}

/**
 * The operands with each folder replaced by its files, found as they are needed. Of those that `cannotMatch`, only
 * enough are given to show that there was something to search.
 */
export function* targetsOf(
  context: Context,
  operands: readonly Operand[],
  reach: Reach,
  cannotMatch?: (file: FileEntry) => boolean,
): Generator<Target> {
  let metFile = false;
  const skips = cannotMatch && ((file: FileEntry): boolean => metFile && cannotMatch(file));
  const { root } = context.job.repository;
  const isBinary = (file: FileEntry): boolean =>
    (file.size > WORTH_A_LOOK_BYTES ? contentOf(root, file) : file.content) === 'binary';
  for (const operand of operands) {
    if (!operand.folder || !reach.admits) {
      yield operand.folder ? { label: operand.label, problem: IS_FOLDER } : operand;
      continue;
    }
    let visited = 0;
    for (const visit of descend(operand.label, operand.folder, reach.followLinks, skips)) {
      const { path: label, entry } = visit;
      if (visit.depth > 0 && !reach.admits(visit)) visit.prune = true;
      else if (visit.loops) yield { label, problem: 'warning: recursive directory loop' };
      else if (entry.kind === 'folder') visited += entry.children.size;
      else if (entry.kind === 'file') {
        metFile = true;
        yield { label, file: reach.skipsBinary && isBinary(entry) ? undefined : entry };
      }
      // Links can lead to the same folders again and again, with no end in any useful time.
      if (visited > 4_000_000) throw new RangeError('too many links to follow');
    }
  }
}

export function onlyTarget([first, second]: readonly Operand[]): Target | undefined {
  return second || first?.folder ? undefined : first;
}
