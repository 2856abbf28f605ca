import { describe, expect, test } from 'vitest';
import { courseOf, headerOf, recordSession } from '../../testing/record';
import { builtInCatalogue } from '../model/content';
import { blockage, DISPLAY, frames, reduce, scan, tile } from './testing/logs';

const header = headerOf({ set: { 'terrain.tileLength': 20 } });
const [forest, desert] = builtInCatalogue().themes;
const [oak, log] = forest.prefabs.map((prefab) => prefab.name);
const cactus = desert.prefabs[0].name;

const chunk = (firstTick, tickMicros, distance) => ({
  type: 'chunk',
  tick: firstTick + tickMicros.length - 1,
  firstTick,
  distance,
  poses: { playerX: [0], playerY: [0], keys: [0], playerZ: [distance], aerialZ: [50], groundZ: [70] },
  timing: { tickMicros },
  digest: `digest-${distance}`,
});

// Segment      0  1 | 2   3 | 4   5 | 6
// ground       .  . | ro  o | .   n | o      r rays, o overlap, n navmesh
// aerial       .  . | o   . | r
const events = [
  tile(0, forest.name, []),
  tile(1, forest.name, [oak, oak, log, log]),
  tile(2, desert.name, [cactus, cactus]),
  tile(3, desert.name, []),
  ...[[], [], ['rays', 'overlap'], ['overlap'], [], [], ['overlap']].map((methods, i) =>
    scan('ground', i, methods, 10 * i),
  ),
  blockage(1, 'ground-overlap', 2, ['1.0', '1.1']),
  blockage(2, 'ground-navmesh', 5, [], { warningSeconds: null, theme: desert.name }),
  ...[[], [], ['overlap'], [], ['rays']].map((methods, i) => scan('aerial', i, methods, 100)),
  blockage(3, 'aerial-overlap', 2, ['1.0']),
  { type: 'removal', tick: 0, blockage: 3, objects: ['1.0'] },
  { type: 'removal', tick: 0, blockage: 3, objects: ['1.0', '2.0'] },
  { type: 'contact', tick: 0, object: '1.1', position: [0, 0, 25] },
  { type: 'stall', tick: 150, cause: 'no-progress', from: [0, 0, 25], secondsLost: 3 },
  { type: 'stall', tick: 300, cause: 'skip-key', from: [0, 0, 45], secondsLost: 1.5 },
  { type: 'bake', tick: 0, requestedTick: 0, zStart: 0, zEnd: 80, cost: { chunks: 4 }, timing: { micros: 900 } },
  chunk(0, [0, 30, 10, 20], 40),
];

describe('a log worked out by hand', () => {
  const results = reduce({ header, events });
  const summary = results.summary();

  test('has its counts, without the lead-in tile or a second removal of one object', () => {
    expect(summary).toMatchObject({
      tiles: 3,
      objectsPlaced: 6,
      objectsRemoved: 2,
      aerial: { segments: 5, blocked: 2, rays: 500, maxRaysPerSegment: 100, perKm: { rays: 10_000, micros: 1000 } },
      ground: { segments: 7, blocked: 3, rays: 210, maxRaysPerSegment: 60, perSegment: { rays: 30, boxes: 1 } },
      player: { contacts: 1, falls: 0, stalls: 1, skips: 1, secondsLost: 4.5 },
      bakes: { count: 1, perKm: { count: 25, micros: 22_500 } },
      tickCost: { count: 3, mean: 20, p50: 20, max: 30 },
      frameTime: null,
      oracle: { stretches: 1, corridor: { pending: 1 } },
      scenery: { placements: 0, entropy: null },
    });
  });

  test('has its metrics', () => {
    expect(summary.metrics).toEqual({
      blockRate: { aerial: 2 / 5, ground: 3 / 7 },
      removalRate: 1 / 4, // the aerial agent has finished tile 1 only
      spawnYield: 6 / 15,
      objectsPerTile: 2,
      prefabEntropy: expect.closeTo(((4 / 6) * Math.log(2)) / Math.log(forest.prefabs.length), 12),
      agentJaccard: 1 / 3, // segment 6 was scanned by one agent only
      coverageOverlap: 5 / 7,
    });
  });

  test('counts a navmesh record for its detector alone', () => {
    expect(summary.detectors['ground-navmesh']).toMatchObject({ records: 1, blockRate: { count: 1, total: 7 } });
    expect(summary.themes[desert.name].blockRate).toMatchObject({
      ground: { count: 1, total: 3 },
      aerial: { count: 1, total: 1 },
    });
  });

  test('compares two detectors on the segments that both could see', () => {
    const pair = (a, b) => summary.detectorPairs.find((one) => one.a === a && one.b === b).jaccard;
    expect(summary.detectorPairs).toHaveLength(10);
    expect(pair('ground-rays', 'ground-overlap')).toMatchObject({ count: 1, total: 3 });
    expect(pair('aerial-overlap', 'ground-overlap')).toMatchObject({ count: 1, total: 2 });
    expect(pair('aerial-rays', 'ground-navmesh')).toMatchObject({ count: 0, total: 1 });
  });

  test('is interrupted at its last chunk until its end arrives', () => {
    expect(summary).toMatchObject({
      status: 'interrupted',
      endReason: null,
      distance: 40,
      seconds: 0.06,
      digest: 'digest-40',
    });
    const ended = reduce({
      header,
      events: [...events, { type: 'end', tick: 3, reason: 'stopped', distance: 40, digest: 'd' }],
    });
    expect(ended.summary()).toMatchObject({ status: 'complete', endReason: 'stopped', digest: 'd' });
  });

  test("shows the summary's own values on the dashboard", () => {
    const { metrics, details, timing } = results.dashboard();
    for (const { key, value } of [...metrics, ...details, ...timing.figures])
      expect(summary).toHaveProperty(key, value);
    expect(results.dashboard({ intervals: true }).metrics[0]).toMatchObject({
      text: '40.0%',
      interval: '2.8–91.2%',
      basis: '2 of 5 corridor segments',
    });
  });

  test('joins a later removal to an earlier record, without changing the event', () => {
    expect(results.records().rows[0].culprits.map((culprit) => culprit.removed)).toEqual([true, false]);
    expect(events.find((event) => event.id === 1).culprits[0].removed).toBe(false);
  });

  test.each([
    [{ descending: true, limit: 2 }, [3, 2]],
    [{ descending: true, offset: 2 }, [1]],
    [{ descending: true, offset: 9 }, []],
    [{ sort: 'distance', descending: true }, [2, 1, 3]],
    [{ sort: 'warning' }, [1, 3, 2]],
    [{ sort: 'warning', descending: true }, [1, 3, 2]],
    [{ sort: 'constructor' }, [1, 2, 3]],
    [{ filter: ' GROUND  removed ' }, [1]],
    [{ filter: 'navmesh' }, [2]],
  ])('lists records for %j', (query, ids) => {
    expect(results.records(query).rows.map((row) => row.id)).toEqual(ids);
  });
});

test('a log with only a header has undefined figures, never zero or NaN', () => {
  const results = reduce({ header: { ...header, display: DISPLAY }, events: [] });
  const summary = results.summary();
  const { blockRate, ...others } = summary.metrics;
  expect(new Set(Object.values({ ...blockRate, ...others }))).toEqual(new Set([null]));
  expect(summary).toMatchObject({
    digest: null,
    tickCost: null,
    frameTime: { averageFps: null, onePercentLowFps: null },
  });
  for (const data of [summary, results.dashboard(), results.report()])
    expect(JSON.parse(JSON.stringify(data))).toEqual(data);
});

describe('frame time', () => {
  const frameTime = (refreshHz, ...logged) =>
    reduce({ header: { ...header, display: { ...DISPLAY, refreshHz } }, events: logged }).summary().frameTime;

  test('counts measured frames only, and takes the 1% low from the slowest', () => {
    const leftOut = frames([900, 900, 900], { state: ['warm-up', 'paused', 'hidden'] });
    const measured = frames([...Array(147).fill(16), 20, 40, 60]);
    expect(frameTime(60, leftOut, measured)).toMatchObject({
      frames: 150,
      leftOut: 3,
      averageFps: expect.closeTo(150 / 2.472, 9),
      onePercentLowFps: 20, // 1% of 150 rounds up to the frames of 40 and 60 ms
      interval: { p50: 16, p95: 16, p99: 40, max: 60 },
      work: { mean: 3.75 },
      gpu: null,
    });
  });

  test('calls an interval late only half a refresh period past the budget, but holds work to the budget itself', () => {
    const logged = frames([17, 21, 25, 25.1, 41, 42], { drawing: [14.92, 14.93, 2, 2, 31.58, 31.59] });
    expect(frameTime(60, logged)).toMatchObject({
      lateIntervals: { over60: { count: 3 }, over30: { count: 1 } },
      workOverBudget: { over60: { count: 3 }, over30: { count: 1 } },
    });
    expect(frameTime(120, logged).lateIntervals).toMatchObject({ over60: { count: 5 }, over30: { count: 2 } });
  });

  test('gives the overhead with the dashboards shown and hidden', () => {
    const shown = frames([20, 20, 900], { dashboards: [1, 3, 50], state: ['measured', 'measured', 'paused'] });
    const hidden = frames([10], { dashboards: [0.5], dashboardsShown: [false] });
    expect(frameTime(60, shown, hidden).overhead).toEqual({
      all: { frames: 3, ms: 1.5, share: expect.closeTo(0.09, 9), shareOfTime: 0.09 },
      shown: { frames: 2, ms: 2, share: expect.closeTo(0.12, 9), shareOfTime: 0.1 },
      hidden: { frames: 1, ms: 0.5, share: expect.closeTo(0.03, 9), shareOfTime: 0.05 },
    });
    expect(frameTime(60, shown).overhead.hidden).toBeNull();
  });

  test('is not mentioned for a headless session', () => {
    const results = reduce({ header, events });
    expect(JSON.stringify([results.dashboard(), results.report()])).not.toMatch(/frame ?time/i);
  });
});

test('a played session that was cut short gets a command that can run unattended for as long', () => {
  const played = headerOf({ distance: 900, set: { 'player.driver': 'keyboard', 'spawner.density': 40 } });
  const [caveat, command] = reduce({ header: played, events })
    .report()
    .sections.find(({ title }) => title === 'Repeating this run').blocks;
  expect(caveat.text).toContain('will not give the same digest');
  expect(command.text).toBe('outrider run --preset default --seed 1 --duration 0.06 \\\n  --set spawner.density=40');
});

test("the command names the scenario where it is not the preset's, and quotes a name that reads as a number", () => {
  const train = headerOf({ distance: 900, set: { scenario: 'train' } });
  Object.assign(train.config, { route: { ...train.config.route, startArea: '1984' } });
  const [, command] = reduce({ header: train, events: [] })
    .report()
    .sections.find(({ title }) => title === 'Repeating this run').blocks;
  expect(command.text.split(' \\\n  ')).toEqual([
    'outrider run --preset default --seed 1 --distance 900',
    '--set scenario=train',
    `--set 'route.startArea="1984"'`,
  ]);
});

test('a tile is measured, and finished, only as far as its course goes', async () => {
  // The corridor is 2 m wide. One box covers its right half, from x = 0 to 2, and the other stands well clear of it.
  const course = courseOf({
    ground: [{ x: [-10, 10], z: [20, 80] }],
    obstacles: [1, -7].map((x, i) => ({ position: [x, 1, 45 + 10 * i], size: [2, 2, 2] })),
  });
  const results = reduce(await recordSession({ course, set: { 'scanner.width': 2 }, stopAt: 1 }));
  expect(results.summary().estimates.removalRate).toMatchObject({ count: 1, total: 2 });
  const { columns, rows } = results.tables().find(({ name }) => name === 'tiles');
  const tiles = [...rows()].map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
  expect(tiles).toMatchObject([{ narrowestOpening: 10, corridorIntrusion: 0.5 }]);
});

test('merged marks on a long track carry the share of it that they cover', () => {
  const scans = Array.from({ length: 1000 }, (_, i) => scan('aerial', 10 * i, ['overlap']));
  const [{ marks }] = reduce({ header, events: scans }).dashboard().charts.track.lanes;
  expect(marks.length).toBeLessThan(500);
  expect(marks.reduce((metres, { span, share }) => metres + share * (span[1] - span[0]), 0)).toBeCloseTo(10_000, 6);
});

test('the dashboard of a long session is no larger than that of a short one', () => {
  const sizeAfter = (tiles) => {
    const log = Array.from({ length: tiles }, (_, i) => [
      tile(i, i % 2 ? forest.name : desert.name, []),
      scan('aerial', 2 * i, ['overlap'], 100),
      scan('aerial', 2 * i + 1),
    ]);
    return JSON.stringify(reduce({ header, events: log.flat() }).dashboard()).length;
  };
  expect(sizeAfter(240 * 32)).toBeLessThan(1.3 * sizeAfter(240));
});
