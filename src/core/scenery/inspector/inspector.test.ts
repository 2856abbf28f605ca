import { expect, test } from 'vitest';
import { summariseItems, summariseScenery } from '../results/summary';
import { inspect, startRide } from '../testing/ride';
import { areaRow, boxMesh, itemRow, tablesOf } from '../testing/sample-tables';
import { MAX_LISTED } from './findings';

// Objects 0 to 2 are huts, 4 m long from their pivot on. Object 3 is a post.
const tables = tablesOf({
  items: [
    itemRow('hut', { copies: 3, probability: 3, delay: [1, 2], meshes: [boxMesh('hut', 2, 4, 2)] }),
    itemRow('post', { copies: 1, probability: 0 }),
  ],
  areas: [areaRow('here'), areaRow('there', { overrides: [{ items: { post: 1 } }] })],
});
const area = (tick, name, trigger) => ({
  type: 'scenery-area',
  tick,
  travel: tick,
  area: name,
  sides: ['left', 'right'],
  seconds: 0,
  trigger,
});
const opening = [
  { type: 'scenery-pace', tick: 0, travel: 0, odometers: [0, 0, 0], factors: [1, 1, 1] },
  area(0, 'here', 'fill'),
];
/** At a metre a tick. */
const at = (tick, ...moves) => ({
  type: 'scenery',
  tick,
  travel: tick,
  moves: moves.map(([kind, ...rest]) => [kind, 0, ...rest]),
});
const place = (lane, object, position, across = 0) => [
  ['pick', lane, object],
  ['enter', lane, object, position, across],
];
const kindsIn = (...events) => inspect(tables, [...opening, ...events]).findings.listed.map(({ kind }) => kind);

test.each([
  ['objects that only touch', [], [at(0, ...place(1, 0, 50)), at(50, ...place(1, 1, 54))]],
  ['an overlap of 1 cm', ['overlap'], [at(0, ...place(1, 0, 50)), at(50, ...place(1, 1, 53.99))]],
  ['a hut before a post on the right', [], [at(0, ...place(1, 3, 50)), at(50, ...place(1, 0, 53))]],
  [
    'the same on the left, where the hut is turned round',
    ['overlap'],
    [at(0, ...place(-1, 3, 50)), at(50, ...place(-1, 0, 53))],
  ],
  ['an object against the margin', [], [at(0, ...place(1, 0, 50, 3))]],
  ['an object in the margin', ['misfit'], [at(0, ...place(1, 0, 50, -3.01))]],
  ['an unwanted lane', ['misfit'], [at(0, ...place(0, 0, 50))]],
  ['a pick one tick early', ['cooldown'], [at(0, ['pick', 1, 0]), at(49, ['pick', 1, 1])]],
  ['picks in two lanes at once', [], [at(0, ['pick', 1, 0], ['pick', -1, 1])]],
  ['an object picked twice', ['pool'], [at(0, ['pick', 1, 0], ['pick', -1, 0])]],
  ['an entry without a pick', ['pool'], [at(0, ['enter', 1, 0, 50, 0])]],
  ['an exit on time', [], [at(0, ...place(1, 0, 50)), at(104, ['exit', 1, 0])]],
  ['an early exit', ['pool'], [at(0, ...place(1, 0, 50)), at(103, ['exit', 1, 0])]],
  ['an object that does not exist', ['pool'], [at(0, ['pick', 1, 4])]],
  ['a type that has run out', ['starved'], [...[0, 1, 2].map((i) => at(50 * i, ['pick', 1, i])), at(200, ['dry', 1])]],
  ['a false report that a lane ran out', [], [at(0, ['dry', 1])]],
])('%s gives %j', (_, kinds, events) => {
  expect(kindsIn(...events)).toEqual(kinds);
});

test('mix, entropy, repeats, occupancy and the time to show match a log worked by hand', () => {
  const inspector = inspect(tables, [
    ...opening,
    at(0, ...place(1, 0, 50)),
    area(50, 'there', 'button'),
    at(50, ...place(1, 1, 100)),
    at(100, ...place(1, 3, 162)),
    at(150),
    at(200),
  ]);
  // Requested: 1 + 3/4 + 3/4 huts and 1/2 post, against 2 and 1. The post's near end, at 160 m, is reached at tick 160.
  expect(summariseScenery(inspector)).toMatchObject({
    placements: 3,
    mixError: expect.closeTo(0.5 / 3, 9),
    entropy: expect.closeTo(0.9183, 4),
    repeatDistance: 50,
    secondsToShow: 2.2,
    peakOccupancy: 1,
  });
  expect(summariseItems(inspector).map((item) => item.meanInUse)).toEqual([1.75, 0.5]);
});

test('too few copies cause starved picks and no other finding', () => {
  const scarce = tablesOf({ items: [itemRow('rare', { copies: 2 }), itemRow('common')] });
  const { go, events } = startRide(scarce);
  go(50, 500);
  const inspector = inspect(scarce, events);
  expect(inspector.totals.starvedPicks).toBeGreaterThan(100);
  expect(inspector.findings.listed).toMatchObject([{ kind: 'starved', item: 'rare' }]);
});

test('findings beyond the limit are counted, not kept, and the rest can be searched', () => {
  const faults = Array.from({ length: MAX_LISTED + 5 }, () => ['exit', 1, 0]);
  const { findings } = inspect(tables, [...opening, at(0, ...faults, ...place(-1, 1, 50, 9))]);
  expect([findings.counts.pool, findings.listed.length]).toEqual([MAX_LISTED + 5, MAX_LISTED + 1]);
  expect(findings.page({ filter: 'MISFIT left' }).total).toBe(1);
  expect(findings.page({ sort: 'lane', limit: 1 }).rows[0].kind).toBe('misfit');
});

test('the inspector imports nothing of placement', () => {
  const sources = Object.values(
    import.meta.glob(['./*.ts', '!./*.test.ts'], { eager: true, query: '?raw', import: 'default' }),
  );
  expect(sources.length).toBeGreaterThan(3);
  for (const source of sources) expect(source).not.toMatch(/from '.*(placement|area-mix|parallax|playback)/);
});
