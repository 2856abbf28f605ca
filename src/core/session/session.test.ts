import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveConfig } from '../registry/presets';
import { scenarioNamed } from '../registry/scenarios';
import { KEY } from '../runner/model/events';
import { headerOf, recordSession, services } from '../testing/record';
import { parseAssignment } from './config';
import { createEventParser, parseHeader, toLine } from './log';
import { verifySession } from './verify';

const setting = (key, value) => ({ type: 'setting', key, value });
const PLAYED = {
  seed: 3,
  set: { 'player.driver': 'keyboard' },
  stopAt: 1620,
  inputs: {
    3: [{ type: 'keys', keys: KEY.run }],
    50: [{ type: 'keys', keys: KEY.run | KEY.left | KEY.jump }, setting('player.runSpeed', 33)],
    51: [{ type: 'keys', keys: KEY.run }, setting('spawner.density', 80)],
    700: [{ type: 'skip' }],
    900: [setting('player.driver', 'autopilot')],
  },
};
const played = await recordSession(PLAYED);

function readBack(lines) {
  const header = parseHeader(lines[0], 'session.jsonl', scenarioNamed);
  const parse = createEventParser(scenarioNamed(header.scenario), 'session.jsonl');
  return { header, events: lines.slice(1).map((line, i) => parse(line, i + 2)) };
}
const playedLines = () => [played.header, ...played.events].map(toLine);

test('the digest follows the seed and the inputs, and not the method', async () => {
  const digestOf = async (plan) => (await recordSession({ duration: 2, ...plan })).end.digest;
  const digest = await digestOf({});
  expect(await digestOf({ preset: 'paper' })).toBe(digest);
  expect(await digestOf({ seed: 2 })).not.toBe(digest);
  expect(await digestOf({ inputs: { 9: [setting('player.sideSpeed', 3)] } })).not.toBe(digest);
});

test('a log read back is what was written, with a chunk each second and a keyframe every thirty', () => {
  const { header, events } = readBack(playedLines());
  expect([header, ...events]).toEqual([played.header, ...played.events]);
  expect(played.ofType('chunk').map(({ tick }) => tick)).toEqual([
    ...Array.from({ length: 32 }, (_, s) => 50 * s + 50),
    1620,
  ]);
  expect(played.ofType('keyframe').map(({ tick }) => tick)).toEqual([1500]);
});

test('playback from a keyframe reaches the same state as playback from the start', () => {
  const { header, events } = readBack(playedLines());
  const [whole, resumed] = [0, 1].map(() => scenarioNamed('runner').createPlayback(header));
  const keyframe = events.findIndex(({ type }) => type === 'keyframe');
  for (const event of events) whole.apply(event);
  resumed.restore(events[keyframe].state);
  for (const event of events.slice(keyframe)) resumed.apply(event);
  expect(resumed.snapshot()).toEqual(whole.snapshot());
});

test('verify accepts a played session with slider changes, whole or cut anywhere', async () => {
  const { header, events } = readBack(playedLines());
  expect(await verifySession(scenarioNamed(header.scenario), header, events, services)).toEqual({
    outcome: 'match',
    ticks: 1620,
    digest: played.end.digest,
    complete: true,
  });
  await fc.assert(
    fc.asyncProperty(fc.nat(250), async (length) => {
      const ticks = events.slice(0, length).findLast(({ type }) => type === 'chunk')?.tick ?? 0;
      expect(
        await verifySession(scenarioNamed(header.scenario), header, events.slice(0, length), services),
      ).toMatchObject({
        outcome: 'match',
        ticks,
        complete: false,
      });
    }),
    { seed: 1, numRuns: 4 },
  );
});

test.each([0, 50, 73])('verify accepts a session stopped at tick %d', async (stopAt) => {
  const { header, events } = await recordSession({ stopAt });
  expect(await verifySession(scenarioNamed(header.scenario), header, events, services)).toMatchObject({
    outcome: 'match',
    ticks: stopAt,
    complete: true,
  });
});

const find = (events, type, tick = 0) => events.find((event) => event.type === type && event.tick >= tick);
const firstScanTick = find(played.events, 'scan', 1).tick;

test.each([
  ['a pose', 77, /playerX is 9 in the log/, ({ events }) => find(events, 'chunk', 100).poses.playerX.splice(26, 1, 9)],
  ['a key press', 3, /speed|player/, ({ events }) => Object.assign(find(events, 'keys'), { keys: 0 })],
  ['a slider', 50, /player|speed/, ({ events }) => Object.assign(find(events, 'setting'), { value: 34 })],
  [
    'a slider, to a setting that cannot change',
    50,
    /cannot change/,
    ({ events }) => Object.assign(find(events, 'setting'), { key: 'player.jumpSpeed' }),
  ],
  [
    'a ray count',
    firstScanTick,
    /cost.rays is 5/,
    ({ events }) => Object.assign(find(events, 'scan', 1).cost, { rays: 5 }),
  ],
  [
    'a dropped event',
    firstScanTick,
    /simulation has a scan/,
    ({ events }) => events.splice(events.indexOf(find(events, 'scan', 1)), 1),
  ],
  ['the seed', 0, /tile event/, ({ header }) => Object.assign(header, { seed: 4 })],
  ['the last digest', 1620, /digest/, ({ events }) => Object.assign(events.at(-1), { digest: 'abc' })],
  ['the reason for ending', 1620, /reason/, ({ events }) => Object.assign(events.at(-1), { reason: 'distance' })],
])('verify names the first tick that differs after altering %s', async (_, tick, message, alter) => {
  const log = readBack(playedLines());
  alter(log);
  expect(await verifySession(scenarioNamed(log.header.scenario), log.header, log.events, services)).toEqual({
    outcome: 'mismatch',
    tick,
    message: expect.stringMatching(message),
  });
});

test('a log of an earlier simulation version verifies if it still matches, and is otherwise no mismatch', async () => {
  const { header, events } = readBack(playedLines());
  const verify = () => verifySession(scenarioNamed('runner'), { ...header, simulationVersion: 1 }, events, services);
  expect(await verify()).toMatchObject({ outcome: 'match', digest: played.end.digest });
  events.find(({ type }) => type === 'chunk').poses.playerZ[9] += 0.001;
  expect(await verify()).toMatchObject({ outcome: 'other-version', logged: 1 });
});

test('verify tells another simulation version from a mismatch', async () => {
  const header = { ...played.header, simulationVersion: 99 };
  expect(await verifySession(scenarioNamed(header.scenario), header, played.events, services)).toMatchObject({
    outcome: 'other-version',
    logged: 99,
  });
});

test.each([
  [/line 5 is damaged: found "{\\"type/, (lines) => lines.splice(4, 1, '{"type":"ti')],
  [
    /line 3 at index: found "one", expected/,
    (lines) => lines.splice(2, 1, lines[2].replace('"index":1', '"index":"one"')),
  ],
  [/found event type "dance"/, (lines) => lines.splice(4, 0, '{"type":"dance","tick":0}')],
  [
    /found poses from tick 101, expected tick 51/,
    (lines) =>
      lines.splice(
        lines.findIndex((line) => line.includes('"firstTick":51,')),
        1,
      ),
  ],
  [/no event type, expected one header and then only events/, (lines) => lines.push(...lines)],
  [/expected nothing after the end/, (lines) => lines.push(lines.at(-1))],
  [/version 2, from a newer Outrider/, (lines) => lines.splice(0, 1, lines[0].replace('"version":1', '"version":2'))],
])('a damaged log is refused: %s', (message, damage) => {
  const lines = playedLines();
  damage(lines);
  expect(() => readBack(lines)).toThrow(message);
});

test.each([
  ['spawner.densty=5', /Unknown setting "spawner.densty". Did you mean "spawner.density"\?/],
  ['density=5', /Did you mean "spawner.density"\?/],
  ['spawner.densty={}', /Unknown setting "spawner.densty"/],
  ['spawner.density=101', /spawner.density: found 101, expected a number from 0 to 100 %/],
  ['spawner.density={"a":1}', /spawner.density/],
  ['spawner.bands=1.5', /expected a whole number/],
  ['spawner.xRange=[9,-9]', /expected \[low, high\]/],
  ['player.driver=robot', /found "robot", expected one of autopilot, straight, keyboard/],
  ['player.height=0.5', /expected at least twice player.radius/],
  ['terrain.themes=["moon-base"]', /terrain.themes: found "moon-base"/],
  ['spawner.density', /expected KEY=VALUE/],
])('--set %s is refused with the cause', (assignment, message) => {
  expect(() => headerOf({ set: Object.fromEntries([parseAssignment(assignment)]) })).toThrow(message);
});

test('later settings win, and looking past the baked window earns a warning', () => {
  const config = resolveConfig(
    'released-build',
    { player: { runSpeed: 30 } },
    { 'player.runSpeed': 40, 'ground.lookAhead': 700 },
  );
  expect(config).toMatchObject({ player: { runSpeed: 40, sideSpeed: 5 }, scanner: { strategy: 'exhaustive' } });
  const runner = scenarioNamed('runner');
  expect(runner.review(config, runner.defaultContent())).toEqual([
    expect.stringMatching(/ground.lookAhead \(700 m\) lies outside the baked window/),
  ]);
  expect(runner.review(resolveConfig('default'), runner.defaultContent())).toEqual([]);
});
