import { expect, test } from 'vitest';
import { courseOf, recordSession, TRACK } from '../../../testing/record';
import { KEY } from '../../model/events';

const ALONE = { 'aerial.enabled': false, 'ground.enabled': false };
const keys = (held) => [{ type: 'keys', keys: held }];
const across = (z, height, depth = 1) => ({ position: [1.61, height / 2, z], size: [24, height, depth] });
const pit = (from, to, end = 200) => [
  { x: TRACK, z: [0, from] },
  { x: TRACK, z: [to, end] },
];

function drive(driver, { set, ground, obstacles, ...options }) {
  return recordSession({
    course: courseOf({ ground, obstacles }),
    set: { ...ALONE, 'player.driver': driver, ...set },
    ...options,
  });
}

test('W runs, D steers right, and releasing W brakes by a fifth each tick', async () => {
  const inputs = { 1: keys(KEY.run), 11: keys(KEY.run | KEY.right), 21: keys(0) };
  const { column } = await drive('keyboard', { inputs, stopAt: 30 });
  expect(column('speed')[10]).toBeCloseTo(20, 2);
  expect(column('playerX')[30]).toBeCloseTo(10 * 12 * 0.02, 2);
  // Damping divides by 1 + 2 · 0.02 as well.
  expect(column('speed')[25] / column('speed')[24]).toBeCloseTo(0.8 / 1.04, 2);
});

test('a jump peaks near 1.37 m, gains the boost, and cannot be repeated while it rises', async () => {
  const { column } = await drive('keyboard', {
    inputs: { 1: keys(KEY.run), 10: keys(KEY.run | KEY.jump), 30: keys(KEY.run) },
    stopAt: 80,
  });
  expect(Math.max(...column('playerY'))).toBeCloseTo(1.37, 1.7);
  expect(column('speed')[10]).toBeCloseTo(24, 2);
  expect(column('playerY')[80]).toBeCloseTo(0, 2);
});

test.each([8, 15, 76, 200])('at %d m/s neither tile seams nor origin shifts bump or slow the player', async (speed) => {
  const set = { ...ALONE, 'spawner.density': 0, 'player.runSpeed': speed, 'player.driver': 'straight' };
  const { column, ofType } = await recordSession({ distance: 800, set });
  expect(ofType('origin')).toHaveLength(3);
  expect(Math.max(...column('playerY').map(Math.abs))).toBeLessThanOrEqual(0.002);
  expect(
    Math.max(
      ...column('speed')
        .slice(1)
        .map((value) => Math.abs(value - speed)),
    ),
  ).toBeLessThan(0.01);
});

test.each([8, 20, 76])('at %d m/s a change in the width of the ground does not bump the player', async (speed) => {
  const ground = Array.from({ length: 20 }, (_, i) => ({
    x: [-2 - (i % 3), 2 + (i % 4)],
    z: [10.1 * i, 10.1 * (i + 1)],
  }));
  const { column } = await drive('straight', { ground, set: { 'player.runSpeed': speed } });
  expect(Math.max(...column('playerY').map(Math.abs))).toBeLessThanOrEqual(0.002);
  expect(
    Math.max(
      ...column('speed')
        .slice(1)
        .map((value) => Math.abs(value - speed)),
    ),
  ).toBeLessThan(0.01);
});

test('500 km out the player runs exactly as fast', async () => {
  const { column, end } = await drive('straight', { ground: [{ x: TRACK, z: [500_000, 500_400] }] });
  expect(end).toMatchObject({ reason: 'course-end', distance: expect.closeTo(396, -0.1) });
  expect(
    Math.max(
      ...column('speed')
        .slice(1)
        .map((value) => Math.abs(value - 20)),
    ),
  ).toBeLessThan(0.01);
});

test.each([8, 20, 76])('at %d m/s the player fits through a door of 1.05 m and not one of 0.95 m', async (speed) => {
  const stallsAt = async (width) => {
    const obstacles = [-1, 1].map((side) => ({ position: [side * (width / 2 + 7), 1.5, 30], size: [14, 3, 1] }));
    return (await drive('straight', { obstacles, duration: 8, set: { 'player.runSpeed': speed } })).ofType('stall')
      .length;
  };
  expect([await stallsAt(1.05), await stallsAt(0.95)]).toEqual([0, 1]);
});

test('passing close to an obstacle is not a contact', async () => {
  const { ofType } = await drive('straight', { obstacles: [{ position: [1.7, 1.5, 30], size: [2, 3, 5] }] });
  expect(ofType('contact')).toEqual([]);
});

test('a kerb does not throw the player over a wall', async () => {
  const { column, ofType } = await drive('straight', { obstacles: [across(95, 0.3), across(105, 3)] });
  expect(Math.max(...column('playerY'))).toBeLessThan(0.7);
  expect(ofType('stall').at(-1).from[2]).toBeCloseTo(104, 1);
});

test.each([20, 77, 200])('at %d m/s a thin pane stops the player, who is moved past it after 3 s', async (speed) => {
  const { ofType, column } = await drive('straight', {
    obstacles: [across(105.25, 3, 0.1)],
    set: { 'player.runSpeed': speed },
  });
  const [[contact], [stall]] = [ofType('contact'), ofType('stall')];
  expect(contact).toMatchObject({ object: 't1-0', prefab: 'box' });
  expect(stall).toMatchObject({ cause: 'no-progress', secondsLost: expect.closeTo(3, 1) });
  expect(stall.from[2]).toBeLessThan(105);
  expect(stall.to[2]).toBeGreaterThan(105.8);
  expect(column('speed')[stall.tick]).toBe(0);
});

test('a played game respawns 20 m back, and ends on the fall after the last respawn', async () => {
  const { ofType, end } = await drive('keyboard', {
    ground: pit(60, 90),
    inputs: { 1: keys(KEY.run) },
    set: { 'player.respawns': 2 },
  });
  expect(ofType('fall').map((fall) => fall.respawnsLeft)).toEqual([1, 0, 0]);
  expect(ofType('fall')[0].respawnAt[2]).toBeCloseTo(40, -0.1);
  expect(ofType('fall')[2].respawnAt).toBeNull();
  expect(end.reason).toBe('out-of-respawns');
});

test('an unattended player that falls twice is moved past the pit, however long', async () => {
  const { ofType, end } = await drive('straight', { ground: pit(60, 2500, 2600), set: { 'player.respawns': 0 } });
  expect(ofType('fall')).toHaveLength(2);
  expect(ofType('stall')).toMatchObject([{ cause: 'repeated-fall', to: [0, 0, expect.closeTo(2501, -0.1)] }]);
  expect(end.reason).toBe('course-end');
});

test.each([0.05, 0.15, 0.271, 0.35, 0.8])('one stall takes the player past a pane %d m thick', async (depth) => {
  const { ofType, end } = await drive('straight', { obstacles: [across(30, 3, depth)], duration: 20 });
  expect([ofType('stall').length, end.reason]).toEqual([1, 'course-end']);
});

test('a respawn before a wall that was skipped does not trap an unattended player', async () => {
  const { end } = await drive('straight', { ground: pit(60, 90), obstacles: [across(50, 3)], duration: 60 });
  expect(end.reason).toBe('course-end');
});

test('an unattended player that is thrown back and off the track is moved past what threw it', async () => {
  const set = { ...ALONE, 'spawner.density': 30, 'player.runSpeed': 200, 'player.driver': 'straight' };
  const { ofType, end } = await recordSession({ seed: 5, set, distance: 600, duration: 60 });
  const [[fall], [stall]] = [ofType('fall'), ofType('stall')];
  expect(stall.from[2]).toBeLessThan(fall.from[2]);
  expect(stall.to[2]).toBeGreaterThan(fall.from[2]);
  expect(end.reason).toBe('distance');
});

test('a keyboard player is moved past an obstacle only by the skip key', async () => {
  const { ofType } = await drive('keyboard', {
    obstacles: [across(20, 3)],
    inputs: { 1: keys(KEY.run), 400: [{ type: 'skip' }] },
  });
  expect(ofType('stall')).toMatchObject([{ tick: 400, cause: 'skip-key' }]);
});

test.each([
  ['steers round a boulder', { obstacles: [{ shape: 'sphere', position: [0, 1, 100], size: [5, 4, 5] }] }],
  ['jumps a hurdle', { obstacles: [across(100, 0.8, 0.6)] }],
  ['jumps a pit', { ground: pit(100, 106) }],
  [
    'finds a door at the side',
    {
      obstacles: [
        { position: [-2, 1.5, 100], size: [16, 3, 1] },
        { position: [11, 1.5, 100], size: [6.5, 3, 1] },
      ],
    },
  ],
  ['takes a bridge', { ground: [...pit(80, 130), { x: [5, 7], z: [80, 130] }] }],
  [
    'weaves a slalom',
    { obstacles: [60, 70, 80, 90].map((z, i) => ({ position: [i % 2 ? 7 : -5, 1.5, z], size: [14, 3, 1] })) },
  ],
])('the autopilot %s', async (_, course) => {
  const { ofType, end } = await drive('autopilot', course);
  expect([...ofType('contact'), ...ofType('fall'), ...ofType('stall')]).toEqual([]);
  expect(end.reason).toBe('course-end');
});
