import type { Repository } from '../repository/types';
import { evidenceOf } from './evidence';
import { createExaminer } from './examiner';
import { leadOf, lookedForIn } from './lead';
import { queryOf } from './query';
import { assess } from './scoring/assessment';
import { choose } from './scoring/choice';
import { MODEL } from './scoring/model';
import type { Ranker } from './types';

export function createRanker(repository: Repository): Ranker {
  const examiner = createExaminer(repository);
  return {
    async prepare(checks, signal) {
      await examiner.prepare(
        checks.map((check) => queryOf(check, MODEL.commonWords)),
        signal,
      );
    },
    async rank(check, signal) {
      const examination = await examiner.examine(queryOf(check, MODEL.commonWords), signal);
      const scorer = examination.query.isDescribed ? MODEL.described : MODEL.weakness;
      const { picks, answerSize } = choose(assess(examination), scorer);
      const leads = picks.flatMap((pick, index) => {
        const file = examination.shortlist.find(({ profile }) => profile.path === pick.file.path);
        return file ? leadOf(file, pick, index + 1, scorer) : [];
      });
      return { leads, answerSize, lookedFor: lookedForIn(examination) };
    },
    evidenceIn(check, path) {
      const reading = examiner.read(queryOf(check, MODEL.commonWords), path);
      return reading ? evidenceOf(reading) : [];
    },
  };
}
