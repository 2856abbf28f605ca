import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { roundToMilli } from '../../core/math/portable';
import { PRESETS, resolveConfig } from '../../core/registry/presets';
import { SCENARIOS, scenarioNamed } from '../../core/registry/scenarios';
import { createResults } from '../../core/registry/sessions';
import { toLine } from '../../core/session/log';
import { createReplay, WINDOWS_KEPT } from '../../core/session/replay/replay';
import { advanceTo, startSession } from '../../core/session/session';
import { KEYFRAME_TICKS } from '../../core/session/time';
import { headerOf, services } from '../../core/testing/record';
import { besideLog, logIn } from '../storage/session-folder';
import { REPLAY_TASKS } from '../tasks/replay';
import { scratchFolder } from '../testing/scratch';
import { INDEX_FILE, openReplay } from './open-replay';
import { readWindow } from './read-window';
import { openResultsCursor } from './results-cursor';
import { windowedHeader, withFrames } from './testing/windowed';

const LAST_TICK = 2 * KEYFRAME_TICKS + 77;
const EDGES = [0, 1, 50, 51, LAST_TICK, ...[1, 2].flatMap((n) => [-1, 0, 1].map((d) => n * KEYFRAME_TICKS + d))];
const anyTick = fc.oneof(fc.integer({ min: 0, max: LAST_TICK }), fc.constantFrom(...EDGES));
const asJson = (value) => JSON.parse(JSON.stringify(value));

/** Runs a real session, and notes what the live one would have drawn after every tick. */
async function play(plan, inputs = {}) {
  const header = headerOf(plan);
  const { poseColumns } = scenarioNamed(header.scenario);
  const events = [];
  const live = [];
  const session = await startSession(scenarioNamed(header.scenario), header, services, (event) =>
    events.push(asJson(event)),
  );
  let text = '';
  for (let tick = 0; tick <= LAST_TICK; tick++) {
    for (const input of inputs[tick] ?? []) session.input(input);
    await advanceTo(session, tick);
    const { pose } = session.simulation;
    if (tick === 0 || events.at(-1)?.tick === tick) text = JSON.stringify(session.playback.snapshot());
    live.push({ text, pose: asJson(Object.fromEntries(poseColumns.map((name) => [name, roundToMilli(pose[name])]))) });
  }
  session.stop('stopped');
  session.dispose();
  return { header, events, live };
}

function writeLog({ header, events }, edit = (text) => text) {
  const log = logIn(scratchFolder());
  writeFileSync(log, edit([header, ...events].map(toLine).join('')));
  return log;
}

async function replayOf(log) {
  const { header, index } = await openReplay(log, { mayCache: true });
  return createReplay(scenarioNamed(header.scenario), header, index, async (span) =>
    asJson(await readWindow(log, span)),
  );
}

async function expectLive(replay, live, tick) {
  const { playback, pose, previous } = await replay.seek(tick);
  expect(asJson(playback.snapshot())).toEqual(JSON.parse(live[tick].text));
  expect([previous, pose]).toEqual([live[Math.max(0, tick - 1)].pose, live[tick].pose]);
}

const setting = (key, value) => ({ type: 'setting', key, value });
const runner = await play(
  { preset: 'faults', seed: 4, set: { 'spawner.density': 60 } },
  {
    700: [setting('aerial.removal', 'none')],
    [KEYFRAME_TICKS]: [setting('player.runSpeed', 14)],
    2200: [{ type: 'skip' }],
  },
);
const ticksOf = (...types) => [...new Set(runner.events.filter((e) => types.includes(e.type)).map((e) => e.tick))];

describe('a seek', () => {
  test.for(SCENARIOS.map(({ name }) => name))(
    'gives the live state of any tick of the %s, in any order',
    async (name) => {
      const preset = [...PRESETS.keys()].find((candidate) => resolveConfig(candidate, {}).scenario === name);
      const session = name === 'runner' ? runner : await play({ preset });
      const replay = await replayOf(writeLog(session));
      expect(replay.lastTick).toBe(LAST_TICK);
      await fc.assert(
        fc.asyncProperty(fc.array(anyTick, { minLength: 1, maxLength: 6 }), async (ticks) => {
          for (const tick of ticks) await expectLive(replay, session.live, tick);
        }),
        { seed: 4, numRuns: 50, examples: [[EDGES], [EDGES.toReversed()]] },
      );
    },
  );

  test('gives the live state in a log cut at any byte, as far as its last whole chunk', async () => {
    const least = readFileSync(writeLog(runner), 'utf8').indexOf('"firstTick":51');
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 0, max: 999 }), async (share) => {
        const log = writeLog(runner, (text) => text.slice(0, least + ((text.length - least) * share) / 1000));
        const chunks = readFileSync(log, 'utf8').match(/^\{"type":"chunk".*\}\n/gm);
        const replay = await replayOf(log);
        expect(replay.lastTick).toBe(JSON.parse(chunks.at(-1)).tick);
        await expectLive(replay, runner.live, replay.lastTick);
      }),
      { seed: 4, numRuns: 8 },
    );
  });

  test('reaches the keyframe of a log that stops there', async () => {
    const events = runner.events.slice(0, runner.events.findIndex(({ type }) => type === 'keyframe') + 1);
    const replay = await replayOf(writeLog({ ...runner, events }));
    expect(replay.lastTick).toBe(KEYFRAME_TICKS);
    await expectLive(replay, runner.live, KEYFRAME_TICKS);
  });

  test('counts bytes, not letters, and minds frames and Windows line endings', async () => {
    const header = { ...windowedHeader(runner.header), preset: 'étude №1' };
    const log = writeLog({ header, events: withFrames(runner.events) }, (text) => text.replaceAll('\n', '\r\n'));
    const replay = await replayOf(log);
    for (const tick of EDGES) await expectLive(replay, runner.live, tick);
  });

  test('to a distance finds the first tick at or past it', async () => {
    const replay = await replayOf(writeLog(runner));
    await fc.assert(
      fc.asyncProperty(fc.double({ min: -5, max: 1000, noNaN: true }), fc.nat(700), async (odd, whole) => {
        for (const metres of [odd, whole]) {
          const first = runner.live.findIndex(({ pose }) => pose.playerZ >= metres);
          expect(await replay.tickAt(metres)).toBe(first < 0 ? LAST_TICK : first);
        }
      }),
      { seed: 4 },
    );
  });

  test('keeps only the windows used last, and asks again for one that failed', async () => {
    const spans = Array.from({ length: 20 }, (_, i) => ({
      firstTick: 10 * i,
      lastTick: 10 * i + 10,
      offset: 0,
      line: 2,
    }));
    let isBroken = false;
    const replay = createReplay(
      scenarioNamed(runner.header.scenario),
      runner.header,
      { spans },
      async ({ firstTick }) => {
        if (isBroken) throw new Error('unplugged');
        return { firstTick, keyframe: null, events: [], poses: {} };
      },
    );
    for (const { lastTick } of spans) await replay.seek(lastTick);
    expect(spans.filter(({ lastTick }) => replay.peek(lastTick))).toEqual(spans.slice(-WINDOWS_KEPT));
    isBroken = true;
    await expect(replay.seek(5)).rejects.toThrow('unplugged');
    isBroken = false;
    expect(await replay.seek(4.25)).toMatchObject({ tick: 5, alpha: 0.25 });
  });
});

describe('the index', () => {
  test('marks the ticks of each kind of event', async () => {
    const { marks, counts } = (await openReplay(writeLog(runner), { mayCache: false })).index;
    const expected = {
      blockages: ticksOf('blockage'),
      removals: ticksOf('removal'),
      stalls: ticksOf('stall', 'fall'),
      bakes: ticksOf('bake'),
    };
    expect(Object.values(expected).every((ticks) => ticks.length > 0)).toBe(true);
    expect(marks).toMatchObject(expected);
    expect(counts.blockages).toBe(runner.events.filter(({ type }) => type === 'blockage').length);
  });

  test('marks measured frames that are late or overworked, and ticks slower than real time', async () => {
    const events = withFrames(asJson(runner.events));
    const frames = events.filter(({ type }) => type === 'frames')[4];
    frames.interval.splice(0, 2, 26, 40); // both at tick 201
    frames.interval[12] = 24.9; // within half a refresh of the budget
    Object.assign(frames.drawing, { 30: 90, 42: 90 });
    frames.state[42] = 'paused';
    const { index } = await openReplay(writeLog({ header: windowedHeader(runner.header), events }), {
      mayCache: false,
    });
    expect(index.marks.slow).toEqual([201, 226]);
    expect(index.slowMs).toEqual([
      40,
      expect.closeTo(90 + frames.physics[30] + frames.scans[30] + frames.dashboards[30]),
    ]);

    for (const { timing } of events.filter(({ type }) => type === 'chunk')) timing.tickMicros.fill(20_000);
    events.filter(({ type }) => type === 'chunk')[1].timing.tickMicros[2] = 31_500;
    const headless = await openReplay(writeLog({ ...runner, events }), { mayCache: false });
    expect([headless.index.marks.slow, headless.index.slowMs]).toEqual([[53], [31.5]]);
  });

  test('is cached, and made again when it is damaged or the log has grown', async () => {
    const cut = runner.events.findIndex(({ tick }) => tick > 1000);
    const log = writeLog({ ...runner, events: runner.events.slice(0, cut) });
    const cache = besideLog(log, INDEX_FILE);
    const open = () => openReplay(log, { mayCache: true });
    await openReplay(log, { mayCache: false });
    expect(existsSync(cache)).toBe(false);

    const first = asJson(await open());
    const text = readFileSync(cache, 'utf8');
    writeFileSync(cache, text.replace('"hasEnd":false', '"hasEnd":true'));
    expect(await open()).toEqual({ ...first, index: { ...first.index, hasEnd: true } });
    for (const damaged of [
      text.slice(0, 500),
      'null',
      text.replace('"spans"', '"spams"'),
      text.replace('"bakes":[', '"cakes":['),
    ]) {
      writeFileSync(cache, damaged);
      expect(asJson(await open())).toEqual(first);
    }
    appendFileSync(log, runner.events.slice(cut).map(toLine).join(''));
    expect((await open()).index.spans.map(({ lastTick }) => lastTick)).toEqual([1500, 3000, LAST_TICK]);
  });

  test('has no span for a log without poses, and a window of a shortened log is refused', async () => {
    const log = writeLog(runner);
    const { index } = await openReplay(log, { mayCache: false });
    writeFileSync(log, [runner.header, runner.events[0]].map(toLine).join(''));
    expect((await openReplay(log, { mayCache: false })).index.spans).toEqual([]);
    await expect(readWindow(log, index.spans[1])).rejects.toThrow('has changed: found no poses for tick 3000');
  });
});

test('the dashboards and records of any tick, in any order, are those of the log up to it', async () => {
  const log = writeLog(runner);
  const viewOf = (results) => [results.dashboard({ intervals: false }), results.records({ descending: true })];
  function expected(tick) {
    const results = createResults(runner.header);
    for (const event of runner.events) if (event.tick <= tick) results.apply(event);
    return viewOf(results);
  }
  const cursor = await openResultsCursor(log);
  await fc.assert(
    fc.asyncProperty(fc.oneof(anyTick, fc.constantFrom(...ticksOf('blockage'))), async (tick) => {
      expect(viewOf(await cursor(tick))).toEqual(expected(tick));
    }),
    { seed: 4, numRuns: 12 },
  );
  const ticks = [0, 1500, 3000];
  expect(await REPLAY_TASKS.checkpoints({ log, ticks })).toEqual(
    ticks.map((tick) => ({ tick, dashboard: expected(tick)[0] })),
  );
});

test('witnesses are found for the stretches asked about, and the dashboards then have their verdicts', async () => {
  const log = writeLog({ ...runner, events: runner.events.filter(({ tick }) => tick <= 300) });
  const cursor = await openResultsCursor(log);
  const verdicts = async () => (await cursor(LAST_TICK)).summary().oracle.track;
  const { pending } = await verdicts();
  const found = await REPLAY_TASKS.witnesses({ log, from: 100, to: 200 }, () => {});
  expect(found.every(({ zStart, zEnd }) => zEnd >= 100 && zStart <= 200)).toBe(true);
  expect(found.some(({ rulings, zEnd }) => rulings.track.witness?.path.at(-1) > zEnd)).toBe(true);
  expect((await verdicts()).pending).toBe(0);
  expect(pending).toBeGreaterThan(found.length);
});
