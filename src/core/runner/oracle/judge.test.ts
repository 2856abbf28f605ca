import { expect, test } from 'vitest';
import { courseOf, recordSession, TRACK } from '../../testing/record';
import { questionsOf } from '../testing/generate';
import { arenaFor, startingPlaces } from './arena';
import { judgeScope, judgeStretch } from './judge';
import { createSearch } from './search';

const box = (x, z, width, height, depth = 1, more = {}) => ({
  position: [x, height / 2, z],
  size: [width, height, depth],
  ...more,
});
const across = (z, height, depth) => box(1.6, z, 24, height, depth);
const roof = (underside, z = 105, depth = 3) => ({ position: [1.6, underside + 2, z], size: [24, 4, depth] });
const door = (x, width, z = 105) => [-1, 1].map((side) => box(x + side * (width / 2 + 12), z, 24, 4));
const pit = (length, from = 100) =>
  [
    [0, from],
    [from + length, 300],
  ].map((z) => ({ x: TRACK, z }));

async function rulingsOn(course, set) {
  const questions = await questionsOf({ course: courseOf(course), set });
  expect(questions).toHaveLength(1);
  return judgeStretch(questions[0]);
}

const [YES, NO] = ['passable', 'impassable'];

test.each([
  ['a hurdle that needs a second jump from just above the ground', { obstacles: [across(105, 1.6)] }, {}, YES, YES],
  ['a wall of 2.4 m', { obstacles: [across(105, 2.4)] }, {}, NO, NO],
  ['that wall with a step before it', { obstacles: [across(101, 1.2, 3), across(105, 2.4)] }, {}, YES, YES],
  ['that wall with a step to one side only', { obstacles: [box(7, 102, 3, 1.2, 3), across(105, 2.4)] }, {}, NO, YES],
  ['that wall, for a higher jump', { obstacles: [across(105, 2.4)] }, { 'player.jumpSpeed': 11 }, YES, YES],
  ['a hurdle, for a player that cannot jump', { obstacles: [across(105, 1)] }, { 'player.jumpSpeed': 0 }, NO, NO],
  ['a hurdle under a roof', { obstacles: [across(105, 1), roof(2.3)] }, {}, NO, NO],
  ['a roof of 1.6 m', { obstacles: [roof(1.6)] }, {}, NO, NO],
  ['that roof, for a shorter player', { obstacles: [roof(1.6)] }, { 'player.height': 1.4 }, YES, YES],
  ['a door of 1.1 m', { obstacles: door(0.3, 1.1) }, {}, YES, YES],
  ['a door of 0.9 m', { obstacles: door(0.3, 0.9) }, {}, NO, NO],
  ['that door, for a thinner player', { obstacles: door(0.3, 0.9) }, { 'player.radius': 0.3 }, YES, YES],
  [
    'two doors far to each side, which need a stop between',
    { obstacles: [...door(-7, 1.4), ...door(10, 1.4, 108)] },
    {},
    NO,
    YES,
  ],
  [
    'those doors, for a player that cannot steer',
    { obstacles: [...door(-7, 1.4), ...door(10, 1.4, 108)] },
    { 'player.sideSpeed': 0 },
    NO,
    'undecided',
  ],
  [
    'a long dead end beside the way on',
    { obstacles: [box(5, 115, 0.5, 4, 30), box(-3, 130, 16, 4), box(10, 100, 7, 4)] },
    {},
    NO,
    YES,
  ],
  ['a slanted wall', { obstacles: [box(1.6, 105, 40, 4, 1, { yaw: 35 })] }, {}, NO, NO],
  ['a round pillar', { obstacles: [box(0, 105, 3, 4, 3, { shape: 'cylinder' })] }, {}, NO, YES],
  ['a pit of 10 m', { ground: pit(10) }, {}, YES, YES],
  ['a pit of 13 m', { ground: pit(13) }, {}, NO, NO],
  ['a pit of 10 m, for a slow player', { ground: pit(10) }, { 'player.runSpeed': 8 }, NO, NO],
  ['a pit of 20 m, for a fast player', { ground: pit(20) }, { 'player.runSpeed': 76 }, YES, YES],
  ['a pit of 18 m with a stepping stone', { ground: [...pit(18), { x: [-1, 1], z: [108, 110] }] }, {}, YES, YES],
  ['a pit of 30 m with a bridge at the side', { ground: [...pit(30), { x: [8, 9], z: [100, 130] }] }, {}, NO, YES],
  [
    'a pit of 50 km',
    {
      ground: [
        [0, 100],
        [50_100, 50_200],
      ].map((z) => ({ x: TRACK, z })),
    },
    {},
    NO,
    NO,
  ],
  [
    'ground that lies beside the corridor',
    { ground: [{ x: [4, 12], z: [0, 200] }], obstacles: [box(6, 105, 1, 1)] },
    {},
    NO,
    YES,
  ],
  ['a corridor narrower than the body', { obstacles: [box(6, 105, 1, 1)] }, { 'scanner.width': 0.9 }, NO, YES],
  ['a wall at the very start', { obstacles: [across(0.5, 4)] }, {}, NO, NO],
  ['a pebble at the very end', { obstacles: [box(0, 200, 1, 0.3)] }, {}, YES, YES],
])('%s', async (_, course, set, corridor, track) => {
  const [question] = await questionsOf({ course: courseOf(course), set });
  const budget = track === 'undecided' ? 3000 : undefined;
  const verdicts = [
    await judgeScope(question, 'corridor', { budget }),
    await judgeScope(question, 'track', { budget }),
  ];
  expect(verdicts.map(({ verdict }) => verdict)).toEqual([corridor, track]);
});

test('a search that runs out of budget is undecided, never impassable', async () => {
  const [question] = await questionsOf({ course: courseOf({ obstacles: [across(105, 1.7)] }) });
  expect(await judgeScope(question, 'corridor', { budget: 0 })).toMatchObject({
    verdict: 'undecided',
    stoppedAt: expect.closeTo(103.8, -0.5),
    reason: expect.stringContaining('No attempt got beyond z = 10'),
  });
  const isOutOfTime = () => true;
  expect(await judgeScope(question, 'corridor', { isOutOfTime })).toMatchObject({
    verdict: 'undecided',
    reason: 'The time limit was reached.',
  });
  expect((await judgeScope(question, 'corridor')).verdict).toBe('passable');
});

test('the search never forces the player through a door that is far narrower than itself', async () => {
  for (let i = 0; i < 20; i++) {
    const [question] = await questionsOf({ course: courseOf({ obstacles: door(0.03 * i - 0.3, 0.6, 105 + i / 7) }) });
    const arena = arenaFor(question, 'corridor');
    const search = await createSearch(arena, startingPlaces(arena, arena.entrances[0]));
    expect(await search.run(3000), `door ${i}`).toBeNull();
    search.dispose();
  }
});

test('a stretch gets the same witness 500 km out', async () => {
  const keysAt = async (z) => {
    const course = {
      ground: [{ x: TRACK, z: [z, z + 200] }],
      obstacles: [across(z + 101, 1.2, 3), across(z + 105, 2.4)],
    };
    return (await rulingsOn(course)).corridor.witness.keys;
  };
  expect(await keysAt(500_000)).toEqual(await keysAt(0));
});

test("a witness's keys carry the player of a real session along the witness's path", async () => {
  const obstacles = [across(105, 1)];
  const { witness } = (await rulingsOn({ obstacles })).corridor;
  let tick = 1;
  const inputs = {};
  for (const [keys, ticks] of witness.keys) {
    inputs[tick] = [{ type: 'keys', keys }];
    tick += ticks;
  }
  // A session starts 2 m into its ground.
  const course = courseOf({ obstacles, ground: [{ x: TRACK, z: [witness.start[2] - 2, 200] }] });
  const set = { 'player.driver': 'keyboard', 'aerial.removal': 'none', 'scanner.centerX': witness.start[0] };
  const { column } = await recordSession({ course, set, inputs, stopAt: tick - 1 });
  const [xs, ys, zs] = ['playerX', 'playerY', 'playerZ'].map((name) => column(name).slice(1));
  const path = zs.flatMap((z, i) => [xs[i], ys[i], z]);
  expect(path).toEqual(witness.path.map((value) => expect.closeTo(value, 1.5)));
});

test('a turned mesa with narrow ledges closes the corridor: merged flights do not lift each other up it', async () => {
  const mesa = (await questionsOf({ preset: 'dense', seed: 1 }, 7)).find(({ stretch }) => stretch.id === 's521');
  expect((await judgeScope(mesa, 'corridor')).verdict).toBe('impassable');
});
