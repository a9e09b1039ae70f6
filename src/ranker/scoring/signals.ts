import { moduleNameOf } from '../corpus/candidates';
import { scoreOf, termsAt, type Measure } from '../corpus/matcher';
import type { Examination, Examined } from '../examiner';
import type { Topic } from '../query';
import { identifierTerm } from '../words/stem';
import type { Surroundings } from './surroundings';

/** Users see signals added up under these names. */
type SignalGroup =
  | 'Size and branching'
  | 'Role of the file'
  | 'Use by other code'
  | 'Handles outside input'
  | 'Dangerous operations'
  | 'Words of the weakness'
  | 'Named after the weakness'
  | 'Words of the description'
  | 'Symbols and quotes in the description'
  | 'Named in the description'
  | 'Near other leads';

type Reader = (file: Examined, around: Surroundings, examination: Examination) => number;

export interface Signal {
  /** Its key in model.json. */
  id: string;
  group: SignalGroup;
  /** `log` is log(1 + x), `relative` is the share of the best file's value, and a `flag` is seldom more than 0. */
  scale: 'plain' | 'log' | 'relative' | 'flag';
  read: Reader;
}

const matched =
  (measure: Measure, topic: Topic): Reader =>
  ({ match }) =>
    scoreOf(match, measure, topic);

const inFunctionNames =
  (topic: Topic): Reader =>
  ({ document }, _, { matcher }) => {
    let total = 0;
    for (const { terms } of document.functions)
      for (const number of terms)
        for (const term of termsAt(matcher, number)) if (term.topic === topic) total += term.weight;
    return total;
  };

const moduleTerm = ({ profile }: Examined): string => identifierTerm(moduleNameOf(profile.path));

function group(name: SignalGroup, signals: Record<string, [Signal['scale'], Reader]>): Signal[] {
  return Object.entries(signals).map(([id, [scale, read]]) => ({ id, group: name, scale, read }));
}

export const SIGNALS: readonly Signal[] = [
  ...group('Size and branching', {
    branches: ['log', matched('count', 'branches')],
    vocabulary: ['log', ({ profile }) => profile.postings.length / 2],
    comments: ['log', ({ profile }) => profile.commentWords],
    functions: ['log', ({ document }) => document.functions.length],
  }),
  ...group('Role of the file', {
    generated: ['flag', ({ profile }) => Number(profile.isGenerated)],
    supporting: ['flag', ({ profile }) => Number(profile.isSupporting)],
    template: ['flag', ({ profile }) => Number(profile.language === 'template')],
    depth: ['log', ({ profile }) => profile.path.split('/').length - 1],
    mainLanguage: ['plain', ({ profile }, _, { corpus }) => corpus.languageShares.get(profile.language) ?? 0],
    folderFiles: ['log', (_, { folderFiles }) => folderFiles],
  }),
  ...group('Use by other code', {
    tests: ['log', (file, _, { corpus }) => corpus.testBytes.get(moduleTerm(file)) ?? 0],
    mentions: [
      'log',
      (file, _, { corpus, scanner }) => corpus.filesWith[scanner.numberOf(moduleTerm(file)) ?? -1] ?? 0,
    ],
    usage: ['log', (_, { usage }) => usage],
  }),
  ...group('Handles outside input', {
    requestReads: ['log', ({ document }) => document.requestReads],
    checks: [
      'plain',
      ({ match, profile }) => Math.log((scoreOf(match, 'count', 'checks') + 1) / (profile.codeWords + 200)),
    ],
    exposedName: ['relative', matched('name', 'exposure')],
    warnings: ['log', ({ document }) => document.warnings],
  }),
  ...group('Dangerous operations', {
    danger: ['plain', ({ suspects }) => suspects[0]?.danger ?? 0],
    sinkKinds: ['plain', ({ suspects }) => new Set(suspects.map(({ sink }) => sink)).size],
  }),
  ...group('Words of the weakness', {
    subjectCount: ['log', matched('count', 'subject')],
    subjectText: ['log', matched('text', 'subject')],
    relatedText: ['log', matched('text', 'related')],
    catalogueComments: ['log', matched('comments', 'catalogue')],
    subjectFunctions: ['log', inFunctionNames('subject')],
    weaknessPassage: ['log', ({ weaknessPassage }) => weaknessPassage.score],
    subjectFolder: ['relative', (_, { folderSubject }) => folderSubject],
  }),
  ...group('Named after the weakness', {
    subjectName: ['log', matched('name', 'subject')],
    relatedName: ['log', matched('name', 'related')],
  }),
  ...group('Words of the description', {
    proseText: ['log', matched('text', 'prose')],
    proseShare: ['relative', matched('text', 'prose')],
    proseComments: ['relative', matched('comments', 'prose')],
    proseRarest: ['log', matched('rarest', 'prose')],
    titleText: ['log', matched('text', 'title')],
    phrases: ['relative', matched('text', 'phrases')],
    proseFunctions: ['log', inFunctionNames('prose')],
    describedPassage: ['relative', ({ describedPassage }) => describedPassage.score],
    proseFolder: ['relative', (_, { folderProse }) => folderProse],
  }),
  ...group('Symbols and quotes in the description', {
    symbolsPresent: ['log', matched('presence', 'symbols')],
    symbolsText: ['relative', matched('text', 'symbols')],
    symbolsDefined: ['relative', ({ definedSymbols }) => definedSymbols[0]?.weight ?? 0],
    literals: ['log', (_, { literals }) => literals],
  }),
  ...group('Named in the description', {
    path: ['flag', ({ named }) => named],
    proseName: ['relative', matched('name', 'prose')],
    symbolName: ['relative', matched('name', 'symbols')],
    proseInFolderName: ['relative', matched('folder', 'prose')],
    titleInFolderName: ['relative', matched('folder', 'title')],
    nameLength: ['log', ({ profile }, _, { query }) => (query.isDescribed ? profile.nameTerms.length : 0)],
  }),
  ...group('Near other leads', {
    linked: ['plain', (_, { linked }) => linked],
    beside: ['plain', (_, { beside }) => beside],
  }),
];
