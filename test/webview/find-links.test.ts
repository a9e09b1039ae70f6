import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Sighting } from '../../src/trace/step';
import { findLinks, resolverFor } from '../../webview/steps/find-links';

const nearby = ['src/a.js', 'src/x/index.js', 'src/y/index.js', 'docs/my notes.md', 'app/[id]/page-2-old.tsx'].map(
  (path): Sighting => ({ path, how: 'matched', lines: [[3, 5]] }),
);
const resolve = resolverFor(new Set(['lib/b.js', 'a.js', 'build']), nearby);
const linksIn = (line: string, only?: Sighting) =>
  findLinks(line, resolve, only).flatMap(({ text, target }) => (target ? [[text, target.path, target.line]] : []));

it.each([
  ['src/a.js:12:let x', [['src/a.js:12', 'src/a.js', 12]]],
  ['src/a.js:12', [['src/a.js', 'src/a.js', undefined]]],
  ['src/a.js:12:', [['src/a.js:12', 'src/a.js', 12]]],
  ['./src/a.js-11-context', [['./src/a.js-11', 'src/a.js', 11]]],
  ['/workspace/repo/lib/b.js', [['/workspace/repo/lib/b.js', 'lib/b.js', undefined]]],
  ['docs/my notes.md:3:text', [['docs/my notes.md:3', 'docs/my notes.md', 3]]],
  ['app/[id]/page-2-old.tsx:7:x', [['app/[id]/page-2-old.tsx:7', 'app/[id]/page-2-old.tsx', 7]]],
  [
    'I will read `lib/b.js:4`, then src/a.js.',
    [
      ['lib/b.js:4', 'lib/b.js', 4],
      ['src/a.js', 'src/a.js', undefined],
    ],
  ],
  ['-rw-r--r-- 1 user user 120 Jan 1 a.js', [['a.js', 'src/a.js', undefined]]],
  [
    'src/a.js:52 calls lib/b.js',
    [
      ['src/a.js:52', 'src/a.js', 52],
      ['lib/b.js', 'lib/b.js', undefined],
    ],
  ],
  ['docs/my notes.md:text', [['docs/my notes.md', 'docs/my notes.md', undefined]]],
  ['the build runs first', []],
  ['└── build', [['build', 'build', undefined]]],
  ['index.js is in two folders', []],
  ['/etc/passwd ../lib/b.js src/made-up.js', []],
])('links %s', (line, links) => {
  expect(linksIn(line)).toEqual(links);
});

it('links a bare line number only when that line of the one file was shown', () => {
  expect(linksIn('     4\tcode', nearby[0])).toEqual([['4', 'src/a.js', 4]]);
  expect(linksIn('404: not found', nearby[0])).toEqual([]);
});

it('never changes the text', () => {
  const piece = fc.oneof(fc.constantFrom('src/a.js', 'lib/b.js', ':', '-', '4', ' ', '.', './', '\t'), fc.string());
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const line = pieces.join('');
      expect(
        findLinks(line, resolve, nearby[0])
          .map(({ text }) => text)
          .join(''),
      ).toBe(line);
    }),
  );
});
