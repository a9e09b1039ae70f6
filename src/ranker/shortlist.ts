import { indexOf, type Match, type Measure } from './corpus/matcher';
import type { Profile } from './corpus/profile';
import type { SinkHits } from './corpus/survey';
import type { Topic } from './query';

/** A file after the first pass. */
export interface Skimmed {
  profile: Profile;
  match: Match;
  sinkHits: SinkHits;
  /** How exactly the description names its path, from 0 to 1. */
  named: number;
}

export type Shortlisted = Skimmed & { firstScore: number };

const MOST_BY_SCORE = 48;
const MOST_BY_SINKS = 12;

type Measurement = (file: Skimmed) => number;

function matched(measure: Measure, topic: Topic): Measurement {
  const index = indexOf(measure, topic);
  return ({ match }) => match[index] ?? 0;
}

function inPath(topic: Topic): Measurement {
  const [name, folder] = [indexOf('name', topic), indexOf('folder', topic)];
  return ({ match }) => (match[name] ?? 0) + (match[folder] ?? 0) / 2;
}

const branches = matched('count', 'branches');

/** Set by hand, as the shortlist only has to be generous. Each measure counts relative to the best file's. */
const MEASURES: readonly (readonly [weight: number, measure: Measurement])[] = [
  [2, (file) => Math.log1p(branches(file))],
  [1, matched('text', 'subject')],
  [0.5, matched('text', 'related')],
  [0.5, matched('text', 'exposure')],
  [0.3, matched('text', 'catalogue')],
  [0.5, inPath('subject')],
  [0.6, ({ sinkHits }) => Math.log1p(sinkHits.lines)],
  [2.5, matched('text', 'prose')],
  [1, matched('text', 'title')],
  [1.5, matched('presence', 'symbols')],
  [0.5, matched('presence', 'phrases')],
  [1.2, inPath('prose')],
  [2, ({ named }) => named],
  [-1, ({ profile }) => Number(profile.isSupporting)],
  [-1.5, ({ profile }) => Number(profile.isGenerated)],
];

/** The files worth reading closely, best first: the best overall, and those whose sinks look worst. */
export function shortlistOf(files: readonly Skimmed[]): Shortlisted[] {
  const scored = files.map((file) => ({ file, score: 0, value: 0 }));
  for (const [weight, measure] of MEASURES) {
    let best = 0;
    for (const entry of scored) best = Math.max(best, (entry.value = measure(entry.file)));
    if (best > 0) for (const entry of scored) entry.score += (weight * entry.value) / best;
  }
  scored.sort((a, b) => b.score - a.score);
  const bySinks = scored
    .slice(MOST_BY_SCORE)
    .filter(({ file }) => file.sinkHits.promise > 0 && !file.profile.isGenerated)
    .sort((a, b) => b.file.sinkHits.promise - a.file.sinkHits.promise);
  return [...scored.slice(0, MOST_BY_SCORE), ...bySinks.slice(0, MOST_BY_SINKS)].map(({ file, score }) => ({
    ...file,
    firstScore: score,
  }));
}
