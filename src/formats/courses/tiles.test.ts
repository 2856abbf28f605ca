import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConfig } from '../../core/registry/presets';
import { courseQuestions } from '../../core/runner/evaluation/check/course-questions';
import { builtInCatalogue } from '../../core/runner/model/content';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import { judgeScope } from '../../core/runner/oracle/judge';
import { isCourseInFolder, readCourse } from '../course-file';
import { bytes } from '../testing/models';
import { readLegend } from './tile-legend';

const catalogue = builtInCatalogue();
const read = async (text, legend) =>
  (await readCourse(typeof text === 'string' ? bytes(text) : text, 'a.txt', { catalogue, legend })).course;

const LEVEL = '--SS--E-\n------[]\nXXX--XXX\n';
const wall = (height) => `${'----------#----------\n'.repeat(height)}${'X'.repeat(21)}`;
const pit = (width) => `${'X'.repeat(8)}${'-'.repeat(width)}${'X'.repeat(8)}`;

// By the arc, a jump rises 17² ÷ (2 × 32) = 4.5 m, and covers 9 × 2 × 17 ÷ 32 = 9.6 m.
test.each([
  ['a wall of 4', 'passable', wall(4)],
  ['a wall of 6', 'impassable', wall(6)],
  ['a pit of 9', 'passable', pit(9)],
  ['a pit of 20', 'impassable', pit(20)],
  ['a wall of 6 after the F', 'passable', wall(6).replace(/-----#(?=-+\nX)/, 'F----#')],
])('%s is %s', async (_, verdict, text) => {
  const course = await read(text);
  const { whole } = await courseQuestions(course, resolveConfig(course.preset), buildShapeLibrary(catalogue));
  expect((await judgeScope(whole, 'track')).verdict).toBe(verdict);
});

test('the boxes cover exactly the solid tiles, with no seam along a row', async () => {
  const row = fc.string({ unit: fc.constantFrom('-', 'X', 'S'), minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(fc.array(row, { maxLength: 4 }), async (upper) => {
    const lines = [...upper, 'XXXXXX'];
    const { obstacles } = await read(lines.join('\n'));
    for (const [y, line] of lines.toReversed().entries()) {
      const crossing = obstacles.filter(({ position, size }) => Math.abs(position[1] - y - 0.5) < size[1] / 2);
      const found = crossing.map(({ position, size }) => [position[2] - size[2] / 2, size[2]]);
      expect(found.sort()).toEqual([...line.matchAll(/[XS]+/g)].map((run) => [run.index, run[0].length]));
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test.each([
  ['the lowest floor and the last column', 'X-------\nXXXXXXXX', [0, 1, 1.5], 7],
  ['M and F', '--M--F--\n--------\n--S-----\nXXXXXXXX', [0, 2, 2.5], 5],
])('the ends are %s', async (_, text, start, z) => {
  expect(await read(text)).toMatchObject({ start, goal: { z } });
});

test.each([
  ['CRLF and a byte-order mark', `\uFEFF${LEVEL.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${LEVEL}`, 'utf16le')],
  ['trailing spaces and blank lines', `\n${LEVEL.replaceAll('\n', '  \n')}\n\n`],
])('tile text with %s reads the same', async (_, text) => {
  expect(await read(text)).toEqual(await read(LEVEL));
});

test('each kind of tile that cannot be judged gets one warning', async () => {
  expect((await read('E-g-E-%%\n-1\nXXXXXXX-')).warnings).toEqual([
    'Tiles that move were left out: 2 "E" and 1 "g".',
    'Invisible blocks were left out: 1 "1".',
    expect.stringContaining('Jump-through platforms were made solid'),
    expect.stringContaining('Line 2 has 2 tiles'),
  ]);
});

test("a legend's tags give solids, hazards and enemies", async () => {
  const tiles = {
    '.': ['passable'],
    '#': ['solid'],
    '^': ['solid', 'damaging'],
    B: ['cannon', 'solid', 'hazard'],
    M: ['enemy'],
  };
  const { obstacles, start } = await read('...M..\n##^^B#', readLegend(bytes({ tiles }), 'legend.json'));
  expect(obstacles.map(({ hazard, size }) => [hazard, size[2]])).toEqual([
    [undefined, 2],
    [true, 2],
    [undefined, 2],
  ]);
  expect(start).toEqual([0, 1, 0.5]);
});

test.each([
  [LEVEL.replace('[', 'Z'), 'a.txt, line 2, column 7: found "Z"'],
  ['M--M\nXXXX', 'line 1, column 4: found a second "M"'],
  ['-M--\nX-XX', 'line 1, column 2: found no floor under the start'],
  ['F--M\nXXXX', 'expected the goal to its right'],
  ['--------\n------XX', 'nowhere to stand in the first 5 columns'],
  [`${LEVEL}\n${LEVEL}`, 'line 4: found a blank line'],
  ['', 'an empty file'],
  ['X'.repeat(100_001), 'expected at most 100,000 in a line'],
])('bad tile text is refused (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a table saved as .txt is still read as one', async () => {
  const table = Buffer.from('\uFEFFx\ty\tz\twidth\theight\tdepth\r\n0\t1\t40\t4\t2\t1\r\n', 'utf16le');
  expect((await read(table)).obstacles).toMatchObject([{ position: [0, 1, 40] }]);
});

test.each([
  ['a level', LEVEL, true],
  ['a level with a typo', LEVEL.replace('[', 'Z'), true],
  ['a level in another legend', '..........\n....^^....\nWWWWWWWWWW', true],
  ['notes', 'Levels\n------\nThese were made on Tuesday.\n', false],
  ['seeds', '1234567890\n2345678901\n3456789012\n', false],
  ['nothing', '', false],
])('a folder scan of %s', async (_, text, isTaken) => {
  expect(await isCourseInFolder('a.txt', async () => bytes(text))).toBe(isTaken);
});

test('a folder scan passes over a legend, but not over other JSON', async () => {
  const isTaken = (json) => isCourseInFolder('a.json', async () => bytes(json));
  expect([await isTaken({ tiles: { X: ['solid'] } }), await isTaken({ ground: 3 })]).toEqual([false, true]);
});
