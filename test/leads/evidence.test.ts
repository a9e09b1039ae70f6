import { describe, expect, it } from 'vitest';
import { reanchor } from '../../src/leads/anchor';
import { chooseEvidence, evidenceAt } from '../../src/leads/evidence';

const LINES = [
  "import db from './db';",
  '// queries',
  'function run(id) {',
  '  log(id);',
  '  db.query(`x ${id}`);',
  '}',
];
const sink = evidenceAt(LINES, 5, 'builds a query');

describe("evidence for the model's file", () => {
  it('leads with a line that the model saw and the ranker matched, and names the step', () => {
    const seen = [
      { sample: 0, step: 2, how: 'read' as const, lines: [[1, 6]] as [number, number][] },
      { sample: 0, step: 3, how: 'matched' as const, lines: [[4, 4]] as [number, number][] },
    ];
    expect(chooseEvidence(LINES, seen, [sink]).map(({ line, shownAt }) => [line, shownAt?.step])).toEqual([
      [5, 2],
      [4, 3],
      [3, 2],
    ]);
  });

  it('puts code that a search matched before imports that it matched', () => {
    const seen = [
      {
        sample: 0,
        step: 1,
        how: 'matched' as const,
        lines: [
          [1, 1],
          [5, 5],
        ] as [number, number][],
      },
    ];
    expect(chooseEvidence(LINES, seen, []).map(({ line }) => line)).toEqual([5, 1]);
  });

  it("puts the ranker's line before imports and comments that a search matched", () => {
    const lines: [number, number][] = [
      [1, 1],
      [2, 2],
    ];
    const seen = [{ sample: 0, step: 1, how: 'matched' as const, lines }];
    expect(chooseEvidence(LINES, seen, [sink]).map(({ line }) => line)).toEqual([5, 1, 2]);
  });

  it("uses the ranker's line for a file that the model never opened", () => {
    expect(chooseEvidence(LINES, [], [sink])).toEqual([sink]);
  });

  it('says so when no line stands out', () => {
    expect(chooseEvidence(LINES, [], [])).toMatchObject([
      { line: 3, why: expect.stringContaining('no line stands out') },
    ]);
  });
});

describe('evidence after an edit', () => {
  it('follows its line down, and through a reformatting', () => {
    expect(reanchor(sink, ['', '', ...LINES])).toBe(7);
    expect(reanchor(sink, LINES.with(4, '\tdb.query( `x ${id}` );'))).toBe(5);
  });

  it('stays with its neighbours when an equal line is added nearer', () => {
    expect(reanchor(sink, ['a', 'b', 'c', 'd', LINES[4]!, 'e', ...LINES])).toBe(11);
  });

  it('is gone when the line is mended', () => {
    expect(reanchor(sink, LINES.with(4, "  db.query('x $1', [id]);"))).toBeUndefined();
  });

  it('does not jump to a short line that merely looks the same', () => {
    expect(reanchor(evidenceAt(LINES, 4, ''), ['log(id);', 'a', 'b', 'c'])).toBeUndefined();
  });
});
