// Sessions with raised floors, hazards and the runner rules.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { courseOf, recordSession, TRACK } from '../../testing/record';
import { KEY } from '../model/events';

const ALONE = { 'aerial.enabled': false, 'ground.enabled': false };
const RULES = { 'player.mustRun': true, 'player.fatalContact': true };
const across = (z, top, depth, rest = {}) => ({
  position: [1.5, top / 2, z + depth / 2],
  size: [25, top, depth],
  ...rest,
});
const lava = (z, depth) => across(z, 0.05, depth, { hazard: true });
const groundless = JSON.parse(
  readFileSync(new URL('../../../../fixtures/platforming/course.json', import.meta.url), 'utf8'),
);

async function drive(driver, { set, ground, obstacles, ...options }) {
  const course = courseOf({ ground, obstacles });
  const run = await recordSession({
    course,
    set: { ...ALONE, 'player.driver': driver, ...set },
    duration: 40,
    ...options,
  });
  return { ...run, mishaps: ['contact', 'fall', 'stall'].flatMap(run.ofType) };
}

test('a floor of boxes is no contact', async () => {
  const ground = [
    { x: TRACK, z: [0, 40] },
    { x: TRACK, z: [80, 130] },
  ];
  const obstacles = Array.from({ length: 20 }, (_, i) => ({ position: [1.5, -0.5, 41 + 2 * i], size: [21, 1, 2] }));
  const { mishaps, end } = await drive('straight', { ground, obstacles });
  expect([mishaps, end.reason]).toEqual([[], 'course-end']);
});

test.each([10, 20, 30])('a ramp of %d m and its deck are no contact, even a fatal one', async (length) => {
  const obstacles = [across(30, 4, length, { shape: 'wedge' }), across(30 + length, 4, 20)];
  const { mishaps, column } = await drive('straight', { obstacles, set: RULES });
  expect(mishaps).toEqual([]);
  expect(Math.max(...column('playerY'))).toBeCloseTo(4, 0);
});

test.each([
  ['hazard', lava(50, 15), {}],
  ['fatal-contact', across(50, 3, 15), RULES],
])('a %s ends the attempt, and the second takes the player past it', async (cause, obstacle, set) => {
  const { ofType, end } = await drive('straight', { obstacles: [obstacle], set });
  const hit = { cause, object: 't0-0', position: [expect.anything(), expect.anything(), expect.closeTo(50, -0.3)] };
  expect(ofType('fall')).toMatchObject([{ hit, respawnAt: [0, 0, expect.closeTo(30, -0.5)] }, { hit }]);
  const [{ to }] = ofType('stall');
  expect(to[2] > 65.5 || (cause === 'fatal-contact' && to[1] === 3)).toBe(true);
  expect(end.reason).toBe('course-end');
});

test('a player that must run does so with no key held, and the log shows the key', async () => {
  const { column } = await drive('keyboard', { set: RULES, stopAt: 20 });
  expect([column('keys')[20], column('speed')[20]]).toEqual([KEY.run, expect.closeTo(20, 2)]);
});

test('without ground, the player starts and respawns on the first floor, even one below y = 0', async () => {
  const { column, ofType } = await drive('straight', { ground: [], obstacles: groundless.obstacles });
  expect(column('playerY')[0]).toBeCloseTo(-2, 2);
  expect(ofType('fall')[0]).toMatchObject({ hit: { cause: 'hazard' } });
  expect(ofType('fall')[0].respawnAt[1]).toBeLessThan(-1);
});

test('a course with nothing to stand on is refused', () => {
  expect(() => courseOf({ ground: [], obstacles: [lava(0, 5)] })).toThrow(/nothing to stand on/);
});

test('cracks from 32-bit rounding are closed when a course is read, and real gaps are kept', () => {
  const tile = (i) => ({ x: [-3, 3], z: [Math.fround(2.4 * i), Math.fround(2.4 * i) + Math.fround(2.4)] });
  const { ground } = courseOf({
    ground: [...Array.from({ length: 50 }, (_, i) => tile(i)), { x: [-3, 3], z: [120.01, 130] }],
  });
  expect(ground.slice(1).filter(({ z }, i) => z[0] !== ground[i].z[1])).toEqual([{ x: [-3, 3], z: [120.01, 130] }]);
});

const gate = (z, x) => [-1, 1].map((side) => ({ position: [x + 11 * side, 3, z], size: [20, 6, 0.5] }));

test.each([
  ['climbs steps', { obstacles: [across(40, 1, 10), across(50, 2, 10), across(60, 3, 20)] }],
  [
    'finds a ramp at the side',
    { obstacles: [{ shape: 'wedge', position: [7, 2, 54], size: [4, 4, 12] }, across(60, 4, 20)] },
  ],
  ['jumps lava', { obstacles: [lava(60, 6)] }],
  ['runs a slalom under both rules', { obstacles: [...gate(60, -3), ...gate(80, 5), ...gate(100, -3)], set: RULES }],
  ['crosses a level without ground', { ground: [], obstacles: groundless.obstacles }],
])('the autopilot %s', async (_, course) => {
  const { mishaps, end } = await drive('autopilot', course);
  expect([mishaps, end.reason]).toEqual([[], 'course-end']);
});

test('the autopilot crosses the platforming preset', async () => {
  const { ofType, end } = await recordSession({ preset: 'platforming', distance: 800, duration: 90, set: ALONE });
  expect([ofType('fall'), ofType('stall'), end.reason]).toEqual([[], [], 'distance']);
});

test.each([
  [true, 1],
  [false, 0],
])('the navmesh ends at a low slab only if it is a hazard (%s)', async (hazard, deadEnds) => {
  const obstacles = [across(60, 0.05, 3, { hazard })];
  const { ofType } = await drive('straight', { obstacles, set: { 'ground.enabled': true }, duration: 1 });
  expect(ofType('blockage').filter(({ pathEnd }) => pathEnd)).toHaveLength(deadEnds);
});

test('without ground, the navmesh leads up the ramp, and ends at the lava and the gap', async () => {
  const course = { ground: [], obstacles: groundless.obstacles, set: { 'ground.enabled': true }, duration: 1 };
  const ends = (await drive('straight', course)).ofType('blockage').flatMap(({ pathEnd }) => pathEnd?.[2] ?? []);
  expect(ends.slice(0, 2)).toEqual([expect.closeTo(40, -0.3), expect.closeTo(49.5, -0.3)]);
});
