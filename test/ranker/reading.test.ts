import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseSource } from '../../src/ranker/code/source-file';
import { findSuspects } from '../../src/ranker/code/suspects';
import { surveySinks } from '../../src/ranker/corpus/survey';
import { FAMILIES, familiesOf } from '../../src/ranker/families/families';
import { MODEL } from '../../src/ranker/scoring/model';
import { SIGNALS } from '../../src/ranker/scoring/signals';
import { createScanner } from '../../src/ranker/words/scanner';
import { identifierTerm, stemsOf } from '../../src/ranker/words/stem';
import { openRepository } from '../../src/repository/open';
import { findWeakness, membersOf } from '../../src/weakness/catalogue';
import { makeFolder } from '../support/folders';

test('ripgrep accepts the sinks of every family', async () => {
  const repository = await openRepository(makeFolder({ 'a.js': '\n' }));
  const everySink = { ...FAMILIES[0], sinks: FAMILIES.flatMap(({ sinks }) => sinks) };
  expect((await surveySinks(repository, ['a.js'], [everySink], {})).get(everySink)).toEqual(new Map());
});

test("a survey keeps to the bounds of a sink's repetitions", async () => {
  const repository = await openRepository(makeFolder({ 'near.js': 'run_a(x)\n', 'far.js': 'run_all(x)\nrun(x)\n' }));
  const family = { ...FAMILIES[0], sinks: [{ ...FAMILIES[0].sinks[0], pattern: /run\w{1,3}\(/ }] };
  const surveys = await surveySinks(repository, ['near.js', 'far.js'], [family], {});
  expect([...surveys.get(family).keys()]).toEqual(['near.js']);
});

test('every CWE that a family lists is in the catalogue', () => {
  expect(FAMILIES.flatMap(({ cwes }) => cwes).filter((number) => !findWeakness(`CWE-${number}`))).toEqual([]);
});

test('each of the Top 25, and the injection category, has a family', () => {
  const ids = [...membersOf('CWE-1425').map(({ id }) => id), 'CWE-1347'];
  expect(ids).toHaveLength(26);
  expect(ids.filter((id) => familiesOf(id).length === 0)).toEqual([]);
});

test('the shipped weights are for the signals that exist', () => {
  expect(Object.keys(MODEL.described.weights)).toEqual(SIGNALS.map(({ id }) => id));
});

test.each(['parseHTTPHeaders', 'MAX_CHUNK_SIZE', 'x509Verify', 'read_files'])(
  'code and prose agree on the words of %s',
  (name) => {
    const scanner = createScanner();
    const scanned = Array.from(scanner.scan(name));
    expect(scanned).toEqual([...stemsOf(name), identifierTerm(name)].map((term) => scanner.numberOf(term)));
  },
);

test('any text, in any language, keeps its offsets and gives lines that exist', () => {
  const pieces = [
    '"',
    "'",
    '`',
    '"""',
    '/*',
    '*/',
    '//',
    '#',
    '\\',
    '\n',
    '\r\n',
    '${',
    '}',
    '(',
    ')',
    'a',
    ' = ',
    'exec(',
    '<<~SQL',
    'é',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 60, size: 'max' }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, fc.constantFrom('js', 'py', 'java', 'kt', 'go', 'rs', 'php', 'rb', 'html'), (text, extension) => {
      const file = parseSource(`a.${extension}`, text);
      expect([file.code.length, file.bare.length]).toEqual([text.length, text.length]);
      for (const { line } of findSuspects(file, FAMILIES)) expect(line).toBeLessThan(text.split('\n').length);
    }),
    { seed: 1, numRuns: 200 },
  );
});
