import { expect, test } from 'vitest';
import { scenarioNamed } from '../../registry/scenarios';
import { createResults } from '../../registry/sessions';
import { createEventParser, toLine } from '../../session/log';
import { verifySession } from '../../session/verify';
import { headerOf, recordSession, services } from '../../testing/record';

const setting = (key, value) => ({ type: 'setting', key, value });
const ride = (plan) => recordSession({ preset: 'train', ...plan });

function summaryOf({ header, events }) {
  const results = createResults(header);
  for (const event of events) results.apply(event);
  return results.summary();
}

const journey = await ride({
  duration: 40,
  set: { 'route.trigger': 'button' },
  inputs: {
    100: [{ type: 'choose-area', area: 'city', side: 'left' }],
    200: [setting('train.running', false)],
    800: [setting('train.running', true), setting('train.speed', 123), setting('scenery.distanceEffect', 1)],
  },
});

test('the train stops and restarts smoothly, and logs no moves while stopped', () => {
  const speed = journey.column('speed');
  expect([speed[199], speed[700], speed.at(-1)]).toEqual([50, 0, 123]);
  expect(Math.max(...speed.slice(1).map((value, i) => Math.abs(value - speed[i])))).toBeCloseTo(10 / 50, 2);
  expect(journey.ofType('scenery').filter(({ tick }) => tick > 700 && tick < 800)).toEqual([]);
});

test('a change on one side leaves the other as it was', () => {
  const { items } = journey.header.content.scenery;
  const itemOf = items.flatMap((item) =>
    item.meshes.flatMap((mesh) => Array(mesh.copies ?? item.copies).fill(item.name)),
  );
  const moves = journey.ofType('scenery').flatMap((event) => event.moves);
  const towers = moves.filter(([kind, , , object]) => kind === 'enter' && itemOf[object] === 'tower');
  expect(new Set(towers.map(([, , lane]) => Math.sign(lane)))).toEqual(new Set([-1]));
});

test("its log is read back and verified, and its digest is the scenery's", async () => {
  const parse = createEventParser(scenarioNamed(journey.header.scenario), 'log');
  const events = journey.events.map((event, i) => parse(toLine(event), i + 2));
  expect(await verifySession(scenarioNamed(journey.header.scenario), journey.header, events, services)).toMatchObject({
    outcome: 'match',
    digest: journey.end.sceneryDigest,
  });
  events.findLast((event) => event.moves?.length).moves.pop();
  expect(await verifySession(scenarioNamed(journey.header.scenario), journey.header, events, services)).toMatchObject({
    outcome: 'mismatch',
  });
});

test('playback from a keyframe matches playback from the start, and does not change the keyframe', () => {
  const [whole, resumed] = [0, 1].map(() => scenarioNamed('train').createPlayback(journey.header));
  const from = journey.events.findIndex(({ type }) => type === 'keyframe');
  const before = toLine(journey.events[from]);
  for (const event of journey.events) whole.apply(event);
  resumed.restore(journey.events[from].state);
  for (const event of journey.events.slice(from)) resumed.apply(event);
  expect(resumed.snapshot()).toEqual(whole.snapshot());
  expect(toLine(journey.events[from])).toBe(before);
});

test("the summary has the runner's keys as null", () => {
  expect(summaryOf(journey)).toMatchObject({
    ...{
      tiles: null,
      objectsPlaced: null,
      objectsRemoved: null,
      aerial: null,
      ground: null,
      metrics: null,
      oracle: null,
    },
    scenery: {
      poolSize: 4540,
      lanes: 19,
      overlaps: 0,
      misfits: 0,
      cooldownViolations: 0,
      poolFaults: 0,
      starvedPicks: 0,
    },
  });
});

test.each([
  [{ 'route.trigger': 'distance', 'route.distance': 100 }, 'distance'],
  [{ 'route.trigger': 'time', 'route.duration': 2 }, 'time'],
])('the route goes from the fill area to the start area, and on by %j', async (set, trigger) => {
  const { ofType } = await ride({
    duration: 5,
    set: { ...set, 'route.areas': ['city', 'coast'], 'route.fillArea': 'forest' },
  });
  expect(
    ofType('scenery-area').map((event) => [event.area, event.trigger, event.sides.length, Math.round(event.tick / 50)]),
  ).toEqual([
    ['forest', 'fill', 2, 0],
    ['city', 'start', 2, 0],
    ['coast', trigger, 1, 2],
    ['city', trigger, 2, 4],
  ]);
});

test("an area's own speed is blended in", async () => {
  const { column } = await ride({ duration: 14, set: { 'route.fillArea': 'city', 'route.areas': ['station'] } });
  const speed = column('speed');
  expect([speed[0], speed.at(-1)]).toEqual([50, 25]);
  expect(speed[150]).toBeGreaterThan(37.5);
});

test('an unattended train that starts stopped ends by itself, with its lanes filled', async () => {
  const session = await ride({ distance: 2000, set: { 'train.running': false } });
  expect(session.end).toMatchObject({ reason: 'never-left', distance: 0 });
  expect(summaryOf(session).scenery.placements).toBeGreaterThan(100);
});

test('a route through an unknown area is refused', () => {
  expect(() => headerOf({ preset: 'train', set: { 'route.areas': ['citty'] } })).toThrow(
    /route.areas.*"citty".*Did you mean "city"/,
  );
});

test('a runner session has the same digest with scenery on and off, and its areas follow the themes', async () => {
  const run = (enabled) =>
    recordSession({ distance: 150, set: { 'scenery.enabled': enabled, 'terrain.themeLength': 192 } });
  const [on, off] = [await run(true), await run(false)];
  const digests = ({ ofType, end }) => [...ofType('chunk'), end].map((event) => event.digest);
  expect(digests(on)).toEqual(digests(off));
  expect([on.end.sceneryDigest.length, off.end.sceneryDigest]).toEqual([64, undefined]);
  expect(summaryOf(off).scenery).toBeNull();
  expect(summaryOf(on).scenery).toMatchObject({ poolSize: 4540, lanes: 19, overlaps: 0, starvedPicks: 0 });
  const latest = on.ofType('scenery-area').at(-1);
  // The lanes reach 950 m ahead, and the player moved on in the tick of the change.
  const tile = on.ofType('tile').findLast(({ tick, zStart }) => tick <= latest.tick && zStart <= latest.travel + 951);
  expect([latest.trigger, latest.area]).toEqual(['theme', tile.theme]);
}, 60_000);
