import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import answers from '../../../../../fixtures/course-answers.json';
import { resolveConfig } from '../../../registry/presets';
import { clock, courseOf, TRACK } from '../../../testing/record';
import { builtInCatalogue } from '../../model/content';
import { checkCourse } from './check-course';

const example = (name) => JSON.parse(readFileSync(`resources/courses/${name}.json`, 'utf8'));
const wall = (z, height = 3) => ({ position: [1.61, height / 2, z], size: [21.5, height, 1] });
const ground = (...spans) => spans.map((z) => ({ x: TRACK, z }));

function check(file, preset = 'default', set = {}) {
  return checkCourse(
    { course: courseOf(file), config: resolveConfig(preset, set), catalogue: builtInCatalogue() },
    clock,
  );
}

function moved(file, metres) {
  return {
    ground: file.ground.map(({ x, z }) => ({ x, z: z.map((end) => end + metres) })),
    obstacles: file.obstacles.map(({ position: [x, y, z], ...rest }) => ({ ...rest, position: [x, y, z + metres] })),
  };
}

describe('checking a course', { timeout: 60_000 }, () => {
  it.each(Object.entries(answers))('gives the known answer for %s, near and 500 km out', async (name, answer) => {
    const checked = await check(example(name));
    expect(checked).toMatchObject(answer);
    expect(checked.stretches.map(({ flaggedBy }) => flaggedBy)).toEqual(name === 'empty' ? [] : [answer.flaggedBy]);
    expect(await check(moved(example(name), 500_000)), '500 km out').toMatchObject(answer);
  });

  it.each([
    ['thin-pane', -5000],
    ['short-pit', -120],
  ])('gives the same for %s moved by %d m', async (name, metres) => {
    expect(await check(moved(example(name), metres))).toMatchObject(answers[name]);
  });

  it('uses every detector and the oracle, and removes nothing, whatever the settings say', async () => {
    expect(await check(example('wall'), 'paper', { 'ground.enabled': false })).toMatchObject(answers.wall);
  });

  it.each([
    ['at the very start', { ground: ground([30, 90]), obstacles: [wall(30.5)] }],
    ['at the very end', { ground: ground([30, 90]), obstacles: [wall(89.5)] }],
    ['on a course no longer than itself', { ground: ground([2, 3]), obstacles: [wall(2.5)] }],
  ])('finds a wall %s', async (_, file) => {
    expect(await check(file)).toMatchObject({ ...answers.wall, stretches: [{ flaggedBy: answers.wall.flaggedBy }] });
  });

  it('passes a very short course with nothing on it', async () => {
    expect(await check({ ground: ground([0, 0.5]) })).toMatchObject({ ...answers.empty, stretches: [] });
  });

  it('goes on beyond a pit that is longer than the baked window, to the end of a long course', async () => {
    const { stretches } = await check({
      ground: ground([0, 100], [1100, 6000]),
      obstacles: [wall(1200.5, 0.6), wall(5900.5)],
    });
    expect(stretches.map(({ stretch, flaggedBy, rulings }) => [stretch.id, flaggedBy, rulings.track.verdict])).toEqual([
      ['s100', ['ground-navmesh'], 'impassable'],
      ['s1200', answers.hurdle.flaggedBy, 'passable'],
      ['s5900', answers.wall.flaggedBy, 'impassable'],
    ]);
  });
});
