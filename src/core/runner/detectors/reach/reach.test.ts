import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConfig } from '../../../registry/presets';
import { courseOf, TRACK } from '../../../testing/record';
import { createQueryWorld } from '../../engine/query-world';
import { courseQuestions } from '../../evaluation/check/course-questions';
import { seenStretch } from '../../evaluation/truth/sections';
import { builtInCatalogue } from '../../model/content';
import { buildShapeLibrary } from '../../model/shapes';
import { PLANTED_SHAPES, plantLevel } from '../../testing/planter';
import { reachDetector } from '.';

const SHAPES = buildShapeLibrary(builtInCatalogue());
const detect = (stretch, shapes = SHAPES) => reachDetector.detect(stretch, createQueryWorld(stretch, shapes).world);

async function stretchesOf(course, set = {}, scope = 'track') {
  const { parts } = await courseQuestions(courseOf(course), resolveConfig('default', set), SHAPES);
  return parts.map((question) => seenStretch(question, scope));
}

const flags = async (...given) => (await stretchesOf(...given)).some((stretch) => detect(stretch));

function block([left, right], [bottom, top], [near, far], rest = {}) {
  const position = [(left + right) / 2, (bottom + top) / 2, (near + far) / 2];
  return { position, size: [right - left, top - bottom, far - near], ...rest };
}

const ACROSS = [-11, 14];
const groundWithout = (from, to) => [
  { x: TRACK, z: [0, from] },
  { x: TRACK, z: [to, 200] },
];
const FAULTS = {
  pit: (length) => ({ ground: groundWithout(50, 50 + length) }),
  hurdle: (height) => ({ obstacles: [block(ACROSS, [0, height], [50, 50.05])] }),
  door: (width) => ({ obstacles: [block([-11, 7], [0, 4], [50, 51]), block([7 + width, 14], [0, 4], [50, 51])] }),
  overhang: (height) => ({ obstacles: [block(ACROSS, [height, 5], [50, 53])] }),
  lava: (length) => ({ obstacles: [block(ACROSS, [0, 0.05], [50, 50 + length], { hazard: true })] }),
};

// The sizes lie just outside those that docs/oracle.md gives as undecided, or are those of the body.
test.each([
  ['pit', 11.2, 11.7],
  ['hurdle', 1.8, 2],
  ['door', 1.03, 0.93],
  ['overhang', 1.85, 1.7],
  ['lava', 9, 12],
])('a %s of %d m is passed, and one of %d m is flagged', async (kind, open, closed) => {
  expect([await flags(FAULTS[kind](open)), await flags(FAULTS[kind](closed))]).toEqual([false, true]);
});

test.each(Object.entries(JSON.parse(readFileSync('fixtures/levels/answers.json', 'utf8'))))(
  '%s is %s',
  async (file, verdict) => {
    const course = JSON.parse(readFileSync(`fixtures/levels/${file}`, 'utf8'));
    expect(await flags(course)).toBe(verdict === 'impassable');
  },
);

test('it keeps to the scope, and follows the settings of the player', async () => {
  expect(await flags(FAULTS.door(2), {}, 'corridor')).toBe(true);
  expect(await flags(FAULTS.hurdle(1), { 'scanner.width': 0.9, 'scanner.clearance': 0.5 }, 'corridor')).toBe(true);
  expect(await flags(FAULTS.hurdle(3), { 'player.jumpSpeed': 14 })).toBe(false);
  expect(await flags(FAULTS.pit(9), { 'player.runSpeed': 10 })).toBe(true);
  expect(await flags(FAULTS.door(0.5), { 'player.radius': 0.2 })).toBe(false);
});

test('a player who must run and may touch nothing cannot take a tight slalom', async () => {
  const slalom = (gap) => ({
    obstacles: [block([-6, 14], [0, 6], [50, 50.5]), block([-11, 9], [0, 6], [50 + gap, 50.5 + gap])],
  });
  const strict = { 'player.mustRun': true, 'player.fatalContact': true };
  expect(await flags(slalom(3), strict)).toBe(true);
  expect(await flags(slalom(19), strict)).toBe(false);
  expect(await flags(slalom(3), { 'player.mustRun': true })).toBe(false);
  expect(await flags(slalom(3), { 'player.sideSpeed': 0 })).toBe(true);
});

test('a wall is passed by a leap from the stretch before', async () => {
  const wall = block(ACROSS, [0, 8], [85, 86]);
  const ramp = block(ACROSS, [0, 12], [20, 60], { shape: 'wedge' });
  const set = { 'player.damping': 0 };
  expect(await stretchesOf({ obstacles: [ramp, wall] }, set)).toHaveLength(2);
  expect(await flags({ obstacles: [ramp, wall] }, set)).toBe(false);
  expect(await flags({ obstacles: [wall] }, set)).toBe(true);
});

test.each([1, 2, 3])('planted level %i is passed, and its sealed twin is flagged', async (seed) => {
  const { config, open, sealed } = await plantLevel(seed);
  const isFlagged = async (course) =>
    (await courseQuestions(course, config, PLANTED_SHAPES)).parts.some((question) =>
      detect(seenStretch(question, 'track'), PLANTED_SHAPES),
    );
  expect([await isFlagged(open), await isFlagged(sealed)]).toEqual([false, true]);
});

test('nothing that stands on the ground lets the player past a wall higher than it and a jump together', async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const prop = fc.record({
    shape: fc.constantFrom('box', 'sphere', 'cone', 'wedge', 'oak', 'igloo'),
    position: fc.tuple(between(-9, 12), fc.constant(1), between(40, 60)),
    size: fc.tuple(between(0.1, 9), fc.constant(2), between(0.1, 9)),
    yaw: between(0, 360),
  });
  const property = fc.asyncProperty(fc.array(prop, { maxLength: 8 }), (props) =>
    flags({ obstacles: [...props, block(ACROSS, [0, 4.5], [58, 58.01])] }),
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test('it gives up on a stretch that is too large, however much of it there is', async () => {
  const [stretch] = await stretchesOf(FAULTS.hurdle(3));
  const shapesAsked = (count) => {
    const pebbles = Array.from({ length: count }, (_, i) => ({
      ...stretch.obstacles[0],
      shape: 'sphere',
      position: [-9 + (i % 100) / 5, 0, 49 - (i % 37) / 20],
      size: [0.1, 0.1, 0.1],
    }));
    const crowded = { ...stretch, obstacles: [...stretch.obstacles, ...pebbles] };
    const { world } = createQueryWorld(crowded, SHAPES);
    let asked = 0;
    expect(reachDetector.detect(crowded, { ...world, shape: (name) => ++asked && world.shape(name) })).toBe(true);
    return asked;
  };
  expect(shapesAsked(100)).toBeGreaterThan(50);
  expect(shapesAsked(20_000)).toBeLessThan(2000);
});
