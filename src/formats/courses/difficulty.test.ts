import { expect, test } from 'vitest';
import { resolveConfig } from '../../core/registry/presets';
import { checkCourse } from '../../core/runner/evaluation/check/check-course';
import { builtInCatalogue } from '../../core/runner/model/content';
import { clock } from '../../core/testing/record';
import { readCourse } from '../course-file';
import { glbOf, levelOf } from '../testing/models';

async function windowsOf(bytes, fileName, preset, settings = {}) {
  const opened = await readCourse(bytes, fileName, { catalogue: builtInCatalogue() });
  const config = resolveConfig(preset, { 'difficulty.enabled': true, ...settings });
  const { stretches } = await checkCourse({ ...opened, config }, clock);
  return stretches.map(({ difficulty }) => difficulty?.window);
}

test('a pit of 8 m in a glTF level has the window that it has in a course', { timeout: 120_000 }, async () => {
  const floor = (from, to) => ({ name: 'floor', at: [0, -0.5, -(from + to) / 2], size: [6, 1, to - from] });
  const markers = [
    { name: 'start', at: [0, 1, -5] },
    { name: 'goal', at: [0, 1, -65] },
  ];
  const level = await glbOf(levelOf([floor(0, 30), floor(38, 70), ...markers]));
  expect(await windowsOf(level, 'a.glb', 'level', { 'player.mustRun': true })).toEqual([expect.closeTo(0.16, 1.3)]);
});

test('each tile of a pit takes the time to run a metre from its window', { timeout: 120_000 }, async () => {
  const windowFor = async (tiles) => {
    const floor = `${'X'.repeat(15)}${'-'.repeat(tiles)}`.padEnd(40, 'X');
    const text = `${'-'.repeat(40)}\n${'-'.repeat(40)}\n${floor}\n`;
    return (await windowsOf(new TextEncoder().encode(text), 'a.txt', 'platformer'))[0];
  };
  expect((await windowFor(4)) - (await windowFor(7))).toBeCloseTo(3 / 9, 1.3);
});
