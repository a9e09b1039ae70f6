import { HANDLER, REQUEST_DATA } from './code/inputs';
import { lineAt, parseSource, type SourceFile } from './code/source-file';
import { byDanger, findSuspects, type Suspect } from './code/suspects';
import { termsAt, type Matcher } from './corpus/matcher';
import { anyOf, type Family } from './families/family';
import { passageFinder, type Passage } from './passage';
import type { Query, Topic } from './query';
import type { Scanner } from './words/scanner';
import { identifierTerm } from './words/stem';

/** What a close reading of a file gives, whatever the check. */
export interface Document {
  source: SourceFile;
  /** The terms of its code. */
  stream: Int32Array;
  functions: { line: number; name: string; term: string; terms: number[] }[];
  /** The numbers of the functions' names that have several words. */
  compoundNames: number[];
  requestReads: number;
  /** Mentions of attacks and of earlier bugs. */
  warnings: number;
  /** Kept because many weaknesses share a family. */
  suspects: Map<Family, readonly Suspect[]>;
}

/** What a close reading gives for one check. Lines are numbered from 0. */
export interface Reading {
  document: Document;
  suspects: Suspect[];
  weaknessPassage: Passage;
  describedPassage: Passage;
  /** Definitions of the symbols that the description names, the rarest first. */
  definedSymbols: { line: number; name: string; weight: number }[];
  /** The description's quoted strings that the file holds. */
  literals: { line: number; text: string }[];
}

const REQUEST_READS = new RegExp(anyOf(REQUEST_DATA, HANDLER), 'g');
const WARNINGS = /CVE-\d|GHSA-|[aA]ttack|[mM]alicious|[vV]ulnerab|[uU]ntrusted|\/issues\/\d|\/pull\/\d| #\d\d/g;
const WEAKNESS_TOPICS: Partial<Record<Topic, number>> = { subject: 1, related: 0.5, catalogue: 0.25 };
const DESCRIBED_TOPICS: Partial<Record<Topic, number>> = { prose: 1, title: 0.5, symbols: 1, phrases: 1 };

export function readDocument(path: string, text: string, scanner: Scanner): Document {
  const source = parseSource(path, text);
  const functions = [...source.definitions]
    .filter(([, name]) => name)
    .map(([line, name]) => ({ line, name, term: identifierTerm(name), terms: Array.from(scanner.scan(name)) }));
  const stream = scanner.scan(source.code).slice();
  const compounds = functions.filter(({ terms }) => terms.length > 1);
  return {
    source,
    stream,
    functions,
    compoundNames: [...new Set(compounds.flatMap(({ term }) => scanner.numberOf(term) ?? []))],
    requestReads: source.bare.match(REQUEST_READS)?.length ?? 0,
    warnings: text.match(WARNINGS)?.length ?? 0,
    suspects: new Map(),
  };
}

export function readerFor(query: Query, matcher: Matcher, scanner: Scanner): (document: Document) => Reading {
  const findWeakness = passageFinder(matcher, WEAKNESS_TOPICS);
  const findDescribed = passageFinder(matcher, query.isDescribed ? DESCRIBED_TOPICS : {});
  const symbolWeight = (term: string): number =>
    termsAt(matcher, scanner.numberOf(term) ?? -1).find(({ topic }) => topic === 'symbols')?.weight ?? 0;
  return (document) => {
    const { source, stream, functions } = document;
    const lowerCase = query.literals.length > 0 ? source.code.toLowerCase() : '';
    return {
      document,
      suspects: suspectsIn(document, query.families),
      weaknessPassage: findWeakness(source, stream),
      describedPassage: findDescribed(source, stream),
      definedSymbols: (query.symbols.size > 0 ? functions : [])
        .filter(({ term }) => query.symbols.has(term))
        .map(({ line, name, term }) => ({ line, name, weight: symbolWeight(term) }))
        .sort((a, b) => b.weight - a.weight),
      literals: query.literals.flatMap((text) => {
        const offset = lowerCase.indexOf(text);
        return offset < 0 ? [] : { line: lineAt(source, offset), text };
      }),
    };
  };
}

/** Copies, the most dangerous first, since following callers changes them. */
function suspectsIn({ source, suspects }: Document, families: readonly Family[]): Suspect[] {
  const found = families.flatMap((family) => {
    const known = suspects.get(family) ?? findSuspects(source, [family]);
    suspects.set(family, known);
    return known.map((suspect) => ({ ...suspect }));
  });
  return found.sort(byDanger);
}
