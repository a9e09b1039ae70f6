import { evidenceAt } from '../leads/evidence';
import type { Evidence } from '../trace/lead';
import type { SourceFile } from './code/source-file';
import { PLAIN_FLAW, type Suspect } from './code/suspects';
import type { Passage } from './passage';
import type { Reading } from './reading';

/** A line, numbered from 0, and what it shows. */
interface Remark {
  line: number;
  lastLine?: number;
  why: string;
}

const MOST_EVIDENCE = 4;
const MOST_WORDS = 4;

const SUBJECTS: Record<Suspect['origin'], string> = {
  request: 'Request data',
  input: 'Outside input',
  parameter: 'A parameter',
  unknown: 'A variable',
  constant: 'A constant',
};

/** The lines that speak most for the check, best first. */
export function evidenceOf(reading: Reading): Evidence[] {
  const { document, suspects, definedSymbols, literals, describedPassage, weaknessPassage } = reading;
  const flaws = suspects.filter(({ danger }) => danger >= PLAIN_FLAW);
  const others = suspects.filter(({ danger }) => danger < PLAIN_FLAW && danger > 0);
  const remarks: Remark[] = [
    ...definedSymbols
      .slice(0, 2)
      .map(({ line, name }) => ({ line, why: `Defines ${name}, which the description names.` })),
    ...flaws.slice(0, MOST_EVIDENCE).flatMap(remarksOn),
    ...passageRemark(reading, describedPassage, 'description'),
    ...literals.slice(0, 1).map(({ line }) => ({ line, why: 'Holds text that the description quotes.' })),
    ...others.slice(0, 2).flatMap(remarksOn),
    ...(flaws.length > 0 ? [] : passageRemark(reading, weaknessPassage, 'weakness')),
  ];
  return remarks
    .filter(({ line }, index) => remarks.findIndex((remark) => remark.line === line) === index)
    .slice(0, MOST_EVIDENCE)
    .map((remark) => quote(document.source, remark));
}

function quote({ text, lineStarts }: SourceFile, { line, lastLine = line, why }: Remark): Evidence {
  const around = [line - 1, line, line + 1].map((at) => text.slice(lineStarts[at] ?? text.length, lineStarts[at + 1]));
  return { ...evidenceAt(around, 2, why), line: line + 1, endLine: lastLine + 1 };
}

function describeSuspect({ sink, origin, builtLine, guarded, caller }: Suspect): string {
  if (sink.kind === 'site') return `Has ${sink.what}.`;
  const claim =
    sink.kind === 'flaw'
      ? `Has ${sink.what}`
      : `${SUBJECTS[origin]} ${builtLine === undefined ? 'reaches' : 'is spliced into'} ${sink.what}`;
  if (caller) return `${claim}, and ${caller} calls this function with request data.`;
  return guarded ? `${claim}, with a check nearby.` : `${claim}.`;
}

function remarksOn(suspect: Suspect): Remark[] {
  const { line, lastLine, builtLine = line, originLine = line, origin } = suspect;
  const remarks = [
    { line, lastLine, why: describeSuspect(suspect) },
    { line: builtLine, why: 'The value is put together here.' },
  ];
  return origin === 'request' || origin === 'input'
    ? [...remarks, { line: originLine, why: `${SUBJECTS[origin]} enters here.` }]
    : remarks;
}

function passageRemark({ document }: Reading, { line, words }: Passage, of: string): Remark[] {
  if (words.length === 0) return [];
  // Terms are stems; show them as the code spells them.
  const around = document.source.text
    .slice(document.source.lineStarts[Math.max(0, line - 24)], document.source.lineStarts[line + 25])
    .toLowerCase();
  const spelled = words.flatMap(
    (word) => new RegExp(`${word}(?:ations?|ate|ing|ion|ers?|ed|es?|s)?`).exec(around)?.[0] ?? [],
  );
  return [
    {
      line,
      why: `Words of the ${of} meet here${spelled.length > 0 ? `: ${[...new Set(spelled)].slice(0, MOST_WORDS).join(', ')}` : ''}.`,
    },
  ];
}
