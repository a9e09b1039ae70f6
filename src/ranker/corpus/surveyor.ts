import type { Repository } from '../../repository/types';
import type { Family } from '../families/family';
import { mergeSurveys, surveySinks, type Survey } from './survey';

interface Surveyor {
  /** Searches for the families that nobody has asked for yet. */
  begin: (families: readonly Family[], signal?: AbortSignal) => Promise<unknown>;
  surveyOf: (families: readonly Family[], signal?: AbortSignal) => Promise<Survey>;
}

/** With many more, ripgrep's automaton grows too large and the pass gets slower. */
const FAMILIES_IN_A_PASS = 16;

/** Searches for each family once. */
export function createSurveyor(repository: Repository, paths: readonly string[]): Surveyor {
  /** Undefined when the run that began the pass was cancelled, or met a fault. */
  const surveys = new Map<Family, Promise<Survey | undefined>>();

  function begin(families: readonly Family[], signal?: AbortSignal): Promise<unknown> {
    const missing = [...new Set(families)].filter((family) => !surveys.has(family));
    let latest: Promise<unknown> = Promise.resolve();
    for (let start = 0; start < missing.length; start += FAMILIES_IN_A_PASS) {
      const group = missing.slice(start, start + FAMILIES_IN_A_PASS);
      // The later passes run beside the checks that the first one serves.
      const pass = latest.then(() => surveySinks(repository, paths, group, { signal, oneThread: start > 0 }));
      for (const family of group) {
        const forget = (): undefined => void surveys.delete(family);
        surveys.set(
          family,
          pass.then((found) => found.get(family), forget),
        );
      }
      latest = pass;
    }
    return latest;
  }

  async function surveyOf(families: readonly Family[], signal?: AbortSignal): Promise<Survey> {
    await begin(families, signal);
    const found = await Promise.all(families.map(async (family) => surveys.get(family)));
    return found.every((survey) => survey !== undefined) ? mergeSurveys(found) : surveyOf(families, signal);
  }

  return { begin, surveyOf };
}
