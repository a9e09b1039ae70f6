import { setImmediate } from 'node:timers/promises';
import type { Repository } from '../repository/types';
import { followCallers } from './code/callers';
import { candidatesOf } from './corpus/candidates';
import { buildCorpus, MAX_FILE_BYTES, type Corpus } from './corpus/corpus';
import { createMatcher, matchOf, type Matcher } from './corpus/matcher';
import { createSurveyor } from './corpus/surveyor';
import { recallUnread } from './corpus/unread';
import { pathNamer } from './named-paths';
import type { Query } from './query';
import { readDocument, readerFor, type Document, type Reading } from './reading';
import { shortlistOf, type Shortlisted, type Skimmed } from './shortlist';
import { createScanner, type Scanner } from './words/scanner';

/** A file after both passes. */
export type Examined = Shortlisted & Reading;

/** Everything that was found for one check, before any weight is applied. */
export interface Examination {
  scanner: Scanner;
  query: Query;
  corpus: Corpus;
  matcher: Matcher;
  skimmed: Skimmed[];
  shortlist: Examined[];
}

interface Examiner {
  prepare(queries: readonly Query[], signal?: AbortSignal): Promise<unknown>;
  examine(query: Query, signal?: AbortSignal): Promise<Examination>;
  /** Reads one file closely, shortlisted or not. */
  read(query: Query, path: string): Reading | undefined;
}

const NO_HITS = { lines: 0, promise: 0 };
const TURN_MS = 5;
const MAX_KEPT_CHARS = 16_000_000;

/** The word counts, each family's search and the latest close readings are kept for later checks. */
export function createExaminer(repository: Repository): Examiner {
  const scanner = createScanner();
  const candidates = candidatesOf(repository.files);
  const surveyor = createSurveyor(
    repository,
    candidates.map(({ path }) => path),
  );
  const documents = new Map<string, Document>();
  let keptChars = 0;
  let built: Corpus | undefined;

  function documentOf(path: string): Document | undefined {
    const kept = documents.get(path);
    if (kept) {
      documents.delete(path);
      documents.set(path, kept);
      return kept;
    }
    const text = repository.readText(path, MAX_FILE_BYTES);
    if (text === undefined) return undefined;
    const document = readDocument(path, text, scanner);
    documents.set(path, document);
    keptChars += text.length;
    for (const [oldest, { source }] of documents) {
      if (keptChars <= MAX_KEPT_CHARS) break;
      documents.delete(oldest);
      keptChars -= source.text.length;
    }
    return document;
  }

  async function examine(query: Query, signal?: AbortSignal): Promise<Examination> {
    signal?.throwIfAborted();
    // Ripgrep starts first, and works on another core while the words are counted.
    const [survey, corpus] = await Promise.all([
      surveyor.surveyOf(query.families, signal),
      built ?? buildCorpus(repository, candidates, scanner, signal),
    ]);
    built = corpus;
    const recalled = await recallUnread(repository, corpus.unread, query, survey, signal);
    const profiles = [...corpus.profiles, ...recalled.flatMap((path) => corpus.profileOf(path) ?? [])];
    const matcher = createMatcher(query, corpus, scanner);
    const namerOf = pathNamer(query.paths);
    const skimmed = profiles.map((profile) => ({
      profile,
      match: matchOf(matcher, profile),
      sinkHits: survey.get(profile.path) ?? NO_HITS,
      named: namerOf(profile.path),
    }));
    const readClosely = readerFor(query, matcher, scanner);
    const shortlist: Examined[] = [];
    let turnEnds = 0;
    for (const file of shortlistOf(skimmed)) {
      const document = documentOf(file.profile.path);
      if (document) shortlist.push({ ...file, ...readClosely(document) });
      if (performance.now() < turnEnds) continue;
      await setImmediate(undefined, { signal });
      turnEnds = performance.now() + TURN_MS;
    }
    followCallers(shortlist.map(({ profile, document, suspects }) => ({ path: profile.path, ...document, suspects })));
    return { scanner, query, corpus, matcher, skimmed, shortlist };
  }

  function read(query: Query, path: string): Reading | undefined {
    const document = documentOf(path);
    return document && readerFor(query, createMatcher(query, built, scanner), scanner)(document);
  }

  // One check at a time, so that none repeats work that another has begun.
  let queue: Promise<unknown> = Promise.resolve();
  return {
    prepare: (queries, signal) =>
      surveyor.begin(
        queries.flatMap(({ families }) => families),
        signal,
      ),
    examine(query, signal) {
      const examination = queue.then(() => examine(query, signal));
      queue = examination.catch(() => undefined);
      return examination;
    },
    read,
  };
}
