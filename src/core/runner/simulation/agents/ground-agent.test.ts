import { expect, test } from 'vitest';
import { resolveConfig } from '../../../registry/presets';
import { courseOf, recordSession, TRACK } from '../../../testing/record';
import { bakeCourse } from '../../testing/bake-course';
import { launchGroundAgent } from './ground-agent';

const box = (x, z, width, height, depth) => ({ position: [x, height / 2, z], size: [width, height, depth] });
const LONG = [{ x: TRACK, z: [0, 700] }];
const KEEP = { 'aerial.removal': 'none', 'player.runSpeed': 40 };
const deadEnds = ({ ofType }) => ofType('blockage').flatMap(({ pathEnd }) => (pathEnd ? [Math.round(pathEnd[2])] : []));

test.each([
  ['its target lies inside a boulder', { obstacles: [box(0, 302, 12, 4, 12), box(0, 450, 12, 4, 30)] }, {}],
  ['its target lies beyond the baked window', {}, { 'navigation.ahead': 120 }],
  [
    'the way is a long zigzag',
    { obstacles: Array.from({ length: 30 }, (_, i) => box(i % 2 ? 4 : -1, 350 + 4 * i, 18, 3, 1)) },
    {},
  ],
  ['a step is low enough to climb', { obstacles: [box(1, 400, 30, 0.3, 20)] }, {}],
  ['the way is over two steps', { obstacles: [box(1, 400, 30, 0.35, 20), box(1, 400, 30, 0.7, 10)] }, {}],
])('there is no dead end when %s', async (_, course, set) => {
  const session = await recordSession({ course: courseOf({ ground: LONG, ...course }), set: { ...KEEP, ...set } });
  expect(deadEnds(session)).toEqual([]);
  expect(session.column('groundZ').at(-1)).toBeGreaterThan(695);
});

test('each wall gets one record, before the start or after it, and the record blames the wall', async () => {
  const obstacles = [50, 58, 400, 408, 696].map((z) => box(1, z + 1, 30, 3, 0.5));
  const session = await recordSession({ course: courseOf({ ground: LONG, obstacles }), set: KEEP });
  expect(deadEnds(session)).toEqual([50, 58, 400, 408, 696]);
  expect(session.ofType('blockage').find((record) => record.pathEnd).culprits).toMatchObject([{ object: 't0-0' }]);
});

test('a pit longer than the baked window gets one record, and the agent goes on beyond it', async () => {
  const ground = [
    [0, 400],
    [2000, 2500],
  ].map((z) => ({ x: TRACK, z }));
  const session = await recordSession({
    course: courseOf({ ground, obstacles: [box(1, 2051, 30, 3, 0.5)] }),
    set: KEEP,
  });
  expect(deadEnds(session)).toEqual([399, 2050]);
});

test('it warps 100 m ahead when overtaken, and misses no dead end on the way', async () => {
  const course = courseOf({ ground: LONG, obstacles: [box(1, 61, 30, 0.8, 0.5)] });
  const session = await recordSession({ course, set: { ...KEEP, 'ground.lookAhead': 0, 'aerial.enabled': false } });
  expect(deadEnds(session)).toEqual([60]);
  const warp = session.ofType('agent-move').findLast(({ tick }) => tick === 1);
  expect(warp.cause).toBe('warp');
  expect(warp.to[2] - session.column('playerZ')[1]).toBeCloseTo(100, 2);
});

test('left off the navmesh, it recovers after stuckTime, and not again before the cooldown', async () => {
  const ground = [{ x: TRACK, z: [0, 100] }];
  const meshWith = (obstacles) => bakeCourse(courseOf({ ground, obstacles }));
  const moves = [];
  let tick = 0;
  const settings = { ...resolveConfig('default').ground, lookAhead: 30, cooldown: 3 };
  const agent = launchGroundAgent(
    settings,
    await meshWith([]),
    { position: [0, 0, 2], speed: 0 },
    {
      deadEnd: () => moves.push('dead end'),
      moved: (cause, from, to) => moves.push([tick, cause, to[2] > from[2]]),
    },
  );
  const player = { position: [0, 0, 30], speed: 0 };
  // A block lands on the agent, and another on the place it recovers to.
  const [first, second] = [await meshWith([box(0, 32, 12, 3, 3)]), await meshWith([box(0, 34, 16, 3, 7)])];
  for (tick = 1; tick <= 400; tick++) agent.step(tick, moves.length === 0 ? first : second, player);
  expect(moves).toEqual([
    [50, 'recovery', true],
    [200, 'recovery', true],
  ]);
  expect(agent.position[2]).toBeCloseTo(60);
});
