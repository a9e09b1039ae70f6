import { followed } from '../repository/tree';
import type { Entry, FileEntry } from '../repository/types';
import { joinTyped } from './files';

export interface Visit {
  /** As tools print it. */
  path: string;
  name: string;
  entry: Entry;
  depth: number;
  /** Set by the caller to keep out of a folder. */
  prune: boolean;
  /** A followed link that leads back to a folder above it. It is not entered. */
  loops: boolean;
}

/**
 * Everything at and under an entry, each folder before what it holds, in the order of names. Files for which
 * `skips` is true are left out, which is cheaper than visiting them.
 */
export function* descend(
  path: string,
  start: Entry,
  followLinks = false,
  skips?: (file: FileEntry) => boolean,
): Generator<Visit> {
  const open: { folder: Visit; children: Iterator<[string, Entry]> }[] = [];
  const name = /([^/]+)\/*$/.exec(path)?.[1] ?? path;
  let visit: Visit | undefined = { path, name, entry: start, depth: 0, prune: false, loops: false };
  while (visit) {
    yield visit;
    if (visit.entry.kind === 'folder' && !visit.prune && !visit.loops) {
      open.push({ folder: visit, children: visit.entry.children.entries() });
    }
    visit = undefined;
    for (let top; !visit && (top = open.at(-1));) {
      const next = top.children.next();
      if (next.done) {
        open.pop();
        continue;
      }
      const [name, child] = next.value;
      const entry = followLinks ? followed(child) : child;
      if (entry.kind === 'file' && skips?.(entry)) continue;
      const loops = followLinks && entry.kind === 'folder' && open.some(({ folder }) => folder.entry === entry);
      visit = { path: joinTyped(top.folder.path, name), name, entry, depth: open.length, prune: false, loops };
    }
  }
}
