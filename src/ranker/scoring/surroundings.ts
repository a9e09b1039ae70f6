import { moduleNameOf } from '../corpus/candidates';
import { scoreOf } from '../corpus/matcher';
import type { Examination, Examined } from '../examiner';
import { identifierTerm } from '../words/stem';
import { softmax, sum } from './arithmetic';

/** What the other files say about one file. */
export interface Surroundings {
  folderFiles: number;
  /** The folder's mean match with the weakness, and with the description. */
  folderSubject: number;
  folderProse: number;
  /** How widely the names that it defines are used. */
  usage: number;
  /** The first pass's belief in the files that it uses or is used by, and in those beside it. */
  linked: number;
  beside: number;
  /** Its quoted strings, each shared out among the files that hold it. */
  literals: number;
}

const FIRST_SCORE_SHARPNESS = 1.5;

/** In the order of the shortlist. */
export function surroundingsOf(examination: Examination): Surroundings[] {
  const { skimmed, shortlist, corpus } = examination;
  const folders = new Map(shortlist.map(({ profile }) => [profile.folder, { files: 0, subject: 0, prose: 0 }]));
  for (const { profile, match } of skimmed) {
    const folder = folders.get(profile.folder);
    if (!folder) continue;
    folder.files++;
    folder.subject += scoreOf(match, 'text', 'subject');
    folder.prose += scoreOf(match, 'text', 'prose');
  }
  const names = shortlist.map((file) => namesDefinedBy(file, examination));
  const definers = indexesByValue(names);
  const holders = indexesByValue(shortlist.map(({ literals }) => literals.map(({ text }) => text)));
  const beliefs = softmax(shortlist.map(({ firstScore }) => FIRST_SCORE_SHARPNESS * firstScore));
  const links = linksBetween(examination, definers);

  return shortlist.map(({ profile, literals }, index) => {
    const { files = 0, subject = 0, prose = 0 } = folders.get(profile.folder) ?? {};
    const siblings = beliefs.filter(
      (_, other) => other !== index && shortlist[other]?.profile.folder === profile.folder,
    );
    const uses = (name: number): number => Math.log(corpus.filesWith[name] || 1) / (definers.get(name)?.length ?? 1);
    return {
      folderFiles: files,
      folderSubject: subject / (files + 1),
      folderProse: prose / (files + 1),
      usage: sum(names[index]?.map(uses) ?? []),
      linked: sum(beliefs.map((belief, other) => belief * Math.min(1, links[index]?.[other] ?? 0))),
      beside: sum(siblings) / Math.sqrt(1 + siblings.length),
      literals: sum(literals.map(({ text }) => 1 / (holders.get(text)?.length ?? 1))),
    };
  });
}

/** The module's name, and the functions whose names have several words and so are likely to be its own. */
function namesDefinedBy({ profile, document }: Examined, { scanner }: Examination): number[] {
  const module = scanner.numberOf(identifierTerm(moduleNameOf(profile.path)));
  const { compoundNames } = document;
  return module === undefined ? compoundNames : [module, ...compoundNames.filter((name) => name !== module)];
}

/** Two files are linked when one uses a name that the other defines, and more so when few others use it. */
function linksBetween(
  { shortlist, corpus, scanner }: Examination,
  definers: ReadonlyMap<number, number[]>,
): number[][] {
  // Asking the map about every word of every file would take most of the time.
  const isDefined = new Uint8Array(scanner.termCount());
  for (const name of definers.keys()) isDefined[name] = 1;
  const uses = shortlist.map(({ profile: { postings } }, user) => {
    const strengths = shortlist.map(() => 0);
    for (let index = 0; index < postings.length; index += 2) {
      const name = postings[index] ?? 0;
      const owners = isDefined[name] === 1 ? definers.get(name) : undefined;
      if (!owners || owners.includes(user)) continue;
      const strength = 1 / owners.length / Math.max(1, (corpus.filesWith[name] ?? 0) - 1);
      for (const owner of owners) strengths[owner] = (strengths[owner] ?? 0) + strength;
    }
    return strengths;
  });
  return uses.map((strengths, user) => strengths.map((strength, owner) => strength + (uses[owner]?.[user] ?? 0)));
}

function indexesByValue<Value>(lists: readonly (readonly Value[])[]): Map<Value, number[]> {
  const indexes = new Map<Value, number[]>();
  lists.forEach((values, index) => {
    for (const value of values) if (!indexes.get(value)?.push(index)) indexes.set(value, [index]);
  });
  return indexes;
}
