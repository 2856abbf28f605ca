import { expect, test } from 'vitest';
import { resolveConfig } from '../../registry/presets';
import { TRACK } from '../../testing/record';
import { courseQuestions } from '../evaluation/check/course-questions';
import { KEY } from '../model/events';
import { buildShapeLibrary } from '../model/shapes';
import { arenaFor } from './arena';
import { createFlood } from './flood';
import { createTrial } from './trial';

/** A wall of 24 × 4 × 1 m with three rows of pointed studs, 10 cm deep. */
function studdedWall() {
  const vertices = [-12, 12].flatMap((x) => [0, 4].flatMap((y) => [x, y, -0.5, x, y, 0.5]));
  const quads = [0, 1, 3, 2, 4, 6, 7, 5, 0, 2, 6, 4, 1, 5, 7, 3, 2, 3, 7, 6, 0, 4, 5, 1];
  const indices = [0, 4, 8, 12, 16, 20].flatMap((first) => [0, 1, 2, 0, 2, 3].map((i) => quads[first + i]));
  for (let x = -11; x < 12; x += 2) {
    for (const y of [0.7, 2, 3.3]) {
      const first = vertices.length / 3;
      vertices.push(x - 0.3, y - 0.1, -0.5, x + 0.3, y - 0.1, -0.5, x + 0.3, y + 0.1, -0.5, x - 0.3, y + 0.1, -0.5);
      vertices.push(x, y, -0.6);
      indices.push(...[0, 1, 2, 3].flatMap((i) => [first + i, first + 4, first + ((i + 1) % 4)]));
    }
  }
  return { vertices, indices };
}

const prefab = (name, mesh) => ({ name, parts: [], model: { collider: 'mesh', meshes: [mesh], hulls: [] } });
const SHEET = { vertices: [-1, 0, -1, 1, 0, -1, 1, 0, 1, -1, 0, 1], indices: [0, 2, 1, 0, 3, 2] };
const SHAPES = buildShapeLibrary({ themes: [{ prefabs: [prefab('studs', studdedWall()), prefab('sheet', SHEET)] }] });

/** Obstacles are given by their extents, and span the track unless `x` is given. */
function solid(z, y, { x = [-11, 14], ...more } = {}) {
  const [position, size] = [[x, y, z].map(([a, b]) => (a + b) / 2), [x, y, z].map(([a, b]) => b - a)];
  return { name: 'solid', shape: 'box', yaw: 0, position, size, ...more };
}
const wall = (height, more, z = 100) => solid([z, z + 1], [0, height], more);
const door = (x, width, z = 100) => [wall(6, { x: [-11, x - width / 2] }, z), wall(6, { x: [x + width / 2, 14] }, z)];
const lava = (length, y, more) => solid([100, 100 + length], y, { hazard: true, ...more });
const floors = (...spans) => spans.map((z) => ({ x: TRACK, z }));
const pit = (length) => floors([0, 100], [100 + length, 200 + length]);

async function arenaOf({ obstacles = [], ground = floors([0, 200]), player = {} }) {
  const config = resolveConfig('default', { player });
  return arenaFor((await courseQuestions({ name: 'test', ground, obstacles }, config, SHAPES)).whole, 'track');
}

async function flood(level, nearZ = 99.5, effort = 'thorough') {
  const arena = await arenaOf(level);
  const result = createFlood(arena)(nearZ - arena.zOffset, effort);
  return result.outcome === 'blocked' ? { ...result, z: result.z + arena.zOffset } : result;
}

const RUNNER = { mustRun: true, fatalContact: true };
const slalom = (gap) => [...door(-7, 2), ...door(10, 2, 100 + gap)];
const props = ['cone', 'sphere', 'wedge', 'sheet'].map((shape, i) =>
  solid([60 + 5 * i, 63 + 5 * i], [0, 2], { x: [i, i + 3], shape, yaw: 20, pitch: 10 }),
);

test.each([
  ['a wall of 1.85 m', 'open', { obstacles: [wall(1.85)] }],
  ['a wall of 1.96 m', 'blocked', { obstacles: [wall(1.96)] }],
  ['a bar from 1.66 to 1.96 m', 'blocked', { obstacles: [solid([100, 100.3], [1.66, 1.96])] }],
  ['a wall of 2.6 m after a step', 'open', { obstacles: [wall(1, {}, 96), wall(2.6)] }],
  ['a wall of 3.2 m after a step', 'blocked', { obstacles: [wall(1, {}, 96), wall(3.2)] }],
  [
    'a wall of 2.6 m after a step that is a hazard',
    'blocked',
    { obstacles: [wall(1, { hazard: true }, 96), wall(2.6)] },
  ],
  ['a wall of 2.3 m after a cone, a ball, a wedge and a mesh', 'blocked', { obstacles: [...props, wall(2.3)] }],
  ['a wall of 4 m with studs', 'blocked', { obstacles: [wall(4, { shape: 'studs', x: [-10.4, 13.6] })] }],
  ['a wall of 3 km under low gravity', 'blocked', { obstacles: [wall(3000)], player: { gravity: 0.5, jumpSpeed: 50 } }],
  ['a slanted wall', 'blocked', { obstacles: [wall(2.4, { x: [-20, 23], yaw: 35 })] }],
  ['a ramp of 30° to a height of 6 m', 'open', { obstacles: [solid([100, 110], [0, 6], { shape: 'wedge' })] }],
  ['that ramp, facing away', 'blocked', { obstacles: [solid([100, 110], [0, 6], { shape: 'wedge', yaw: 180 })] }],
  ['a slope of 70° to a height of 4 m', 'blocked', { obstacles: [solid([100, 101.4], [0, 4], { shape: 'wedge' })] }],
  [
    'a wall of 4 m beside a steep slope that faces sideways',
    'open',
    { obstacles: [wall(4), solid([90, 101], [-1, 5], { x: [0, 1], roll: 15 })] },
  ],
  ['a door of 1 m', 'open', { obstacles: door(0.37, 1) }],
  ['a door of 0.94 m', 'blocked', { obstacles: door(0.37, 0.94) }],
  ['a roof of 1.74 m', 'blocked', { obstacles: [solid([100, 103], [1.74, 6])] }],
  ['a roof that sinks at 5° to 1.74 m', 'open', { obstacles: [solid([100, 108], [2.08, 6.08], { pitch: -5 })] }],
  ['a pit of 11.35 m', 'open', { ground: pit(11.35) }],
  ['a pit of 11.6 m', 'blocked', { ground: pit(11.6) }],
  ['a pit of 50 km', 'blocked', { ground: pit(50_000) }],
  [
    'a pit of 20 m with a floor 3 m down',
    'open',
    { ground: pit(20), obstacles: [solid([100, 120], [-4, -3]), solid([115, 120], [-4, -1.5])] },
  ],
  ['lava of 9 m', 'open', { obstacles: [lava(9, [0, 0.05])] }],
  ['lava of 13 m', 'blocked', { obstacles: [lava(13, [0, 0.05])] }],
  ['that lava, flush with the floor', 'blocked', { obstacles: [lava(13, [-0.05, 0])] }],
  ['that lava, as two triangles', 'blocked', { obstacles: [lava(13, [0, 0.02], { shape: 'sheet' })] }],
  ['that lava, under the floor', 'open', { obstacles: [lava(13, [-0.1, -0.05])] }],
  ['a tight slalom at a walk', 'open', { obstacles: slalom(3) }],
  ['a tight slalom for a runner', 'blocked', { obstacles: slalom(3), player: RUNNER }],
  ['a tight slalom for a runner who can stop at a wall', 'open', { obstacles: slalom(3), player: { mustRun: true } }],
  ['a loose slalom for a runner', 'open', { obstacles: slalom(30), player: RUNNER }],
  ['that slalom without steering', 'blocked', { obstacles: slalom(30), player: { sideSpeed: 0, fatalContact: true } }],
  [
    'islands without ground',
    'open',
    { ground: [], obstacles: [solid([60, 100], [2, 3]), solid([110, 150], [-4, -3])] },
  ],
  [
    'islands too far apart',
    'blocked',
    { ground: [], obstacles: [solid([60, 100], [2, 3]), solid([114, 150], [-4, -3])] },
  ],
])('%s is %s', async (_, outcome, level) => {
  expect((await flood(level)).outcome).toBe(outcome);
});

test.each([
  ['a wall of 1.85 m', { obstacles: [wall(1.85)] }, 93.72],
  ['a pit of 11.35 m', { ground: pit(11.35) }, 99.999],
  ['a roof that sinks at 5° to 1.74 m', { obstacles: [solid([100, 108], [2.08, 6.08], { pitch: -5 })] }, 60],
])('the real player gets past %s, so the flood must leave it open', async (_, level, takeOffZ) => {
  const arena = await arenaOf(level);
  const trial = await createTrial(arena, [0, 0, takeOffZ - arena.zOffset]);
  trial.resume({ position: [0, 0.299, takeOffZ - arena.zOffset], velocity: [0, -1, 0], jumping: true });
  for (let tick = 0; tick < 300; tick++) trial.press(tick === 0 ? KEY.run | KEY.jump : KEY.run);
  expect(trial.player.position[2] + arena.zOffset).toBeGreaterThan(120);
  trial.dispose();
});

test('it reports where the player last stands, not how far it can fly', async () => {
  expect((await flood({ ground: pit(13) })).z).toBeCloseTo(100, 1);
  expect((await flood({ obstacles: [wall(3)] })).z).toBeCloseTo(99.5, 0);
});

test('a window is entered by a leap from a deck that lies before it', async () => {
  const stairs = [1, 2, 3, 4].map((height) => solid([50 + 8 * height, 93], [0, height]));
  expect((await flood({ obstacles: [...stairs, wall(4)] })).outcome).toBe('open');
});

test('only a thorough flood finds a wall far from where the search is stuck', async () => {
  expect((await flood({ obstacles: [wall(3)] }, 20, 'quick')).outcome).toBe('open');
  expect((await flood({ obstacles: [wall(3)] }, 20, 'thorough')).outcome).toBe('blocked');
});

test('a player that may arrive at any height gets over any wall within its leap', async () => {
  const [{ stretch }] = (
    await courseQuestions({ ground: floors([0, 200]), obstacles: [wall(50)] }, resolveConfig('default'), SHAPES)
  ).parts;
  const question = { stretch, approach: [], player: resolveConfig('default').player, shapes: SHAPES };
  const outcomes = [false, true].map(
    (isApproachPartial) => createFlood(arenaFor({ ...question, isApproachPartial }, 'track'))(0, 'thorough').outcome,
  );
  expect(outcomes).toEqual(['blocked', 'open']);
});

test('it gives up on too much detail, checks in meanwhile, and remembers the result', async () => {
  const balls = Array.from({ length: 600 }, (_, i) =>
    solid([100 + (i % 30) / 10, 101 + (i % 30) / 10], [0, 1], { x: [i / 30 - 9, i / 30 - 8], shape: 'sphere' }),
  );
  const arena = await arenaOf({ obstacles: balls });
  let checks = 0;
  const run = createFlood(arena, () => checks++);
  expect(run(100 - arena.zOffset, 'quick')).toEqual({ outcome: 'too-large' });
  expect(checks).toBeGreaterThan(100);
  checks = 0;
  expect(run(100 - arena.zOffset, 'quick')).toEqual({ outcome: 'too-large' });
  expect(checks).toBe(1);
});
