import { beforeAll, describe, expect, it } from 'vitest';
import { courseOf, recordSession, services, TRACK } from '../../../testing/record';
import { PAPER_DETECTORS } from '../../model/events';
import { reduce } from '../../report/testing/logs';
import { ORACLE_JOB } from './ground-truth';
import { GAP_NAME } from './oracle-summary';
import { scoreDetectors } from './scoreboard';

const box = (name, x, z, size) => ({ name, position: [x, size[1] / 2, z], size });

//                      flagged by              corridor     track
// wall       at  55    all five                impassable   impassable
// boulder    at 105    rays and overlap        impassable   passable
// graze      at 155    overlap                 passable     passable
// hurdle     at 205    all five                passable     passable
// bystander  at 255    none                    passable     passable
// short pit  at 300    navmesh                 passable     passable
// long pit   at 350    navmesh                 impassable   impassable
const COURSE = courseOf({
  ground: [
    [0, 300],
    [303, 350],
    [380, 500],
  ].map((z) => ({ x: TRACK, z })),
  obstacles: [
    box('wall', 1.61, 55, [21.5, 4, 1]),
    box('boulder', 0, 105, [4, 4, 2]),
    box('graze', 2, 155, [2.2, 4, 2]),
    box('hurdle', 1.61, 205, [21.5, 0.7, 0.5]),
    box('bystander', 8, 255, [2, 2, 2]),
  ],
});

/** The sessions differ in their agents alone, so the oracle is asked each question once. */
const answers = new Map();

async function judged(set = {}, rest = {}) {
  const results = reduce(await recordSession({ course: COURSE, set, ...rest }));
  for (const request of results.analysis.pending()) {
    const key = `${request.question.stretch.id} ${request.without}`;
    if (!answers.has(key)) answers.set(key, await services.offload(ORACLE_JOB, request));
    results.analysis.file.take(answers.get(key));
  }
  return results;
}

const cells = (score) => [score.truePositives, score.falsePositives, score.falseNegatives, score.trueNegatives];

function rowsOf(results, name) {
  const { columns, rows } = results.tables().find((table) => table.name === name);
  return [...rows()].map((row) => Object.fromEntries(columns.map((column, i) => [column, row[i]])));
}

describe('a course worked out by hand', { timeout: 60_000 }, () => {
  let results: ReturnType<typeof reduce>;
  let scoreboard: ReturnType<typeof results.summary>;

  beforeAll(async () => {
    results = await judged();
    scoreboard = results.summary().scoreboard;
  }, 60_000);

  it('has its verdicts', () => {
    expect(results.summary().oracle).toMatchObject({
      stretches: 7,
      corridor: { passable: 4, impassable: 3, undecided: 0, pending: 0 },
      track: { passable: 5, impassable: 2, undecided: 0, pending: 0 },
    });
    expect(scoreboard.lengths).toEqual({ min: 0.5, median: 2, mean: 5.786, p95: 30, max: 30 });
  });

  it.each([
    ['aerial-rays', [2, 1, 1, 3], [1, 2, 1, 3]],
    ['aerial-overlap', [2, 2, 1, 2], [1, 3, 1, 2]],
    ['ground-rays', [2, 1, 1, 3], [1, 2, 1, 3]],
    ['ground-overlap', [2, 2, 1, 2], [1, 3, 1, 2]],
    ['ground-navmesh', [2, 2, 1, 2], [2, 2, 0, 3]],
    ['aerial', [2, 2, 1, 2], [1, 3, 1, 2]],
    ['ground', [3, 3, 0, 1], [2, 4, 0, 1]],
    ['any', [3, 3, 0, 1], [2, 4, 0, 1]],
  ])('has the confusion counts of %s', (name, corridor, track) => {
    expect([cells(scoreboard.corridor.detectors[name]), cells(scoreboard.track.detectors[name])]).toEqual([
      corridor,
      track,
    ]);
  });

  it('has its rates, with Wilson’s intervals', () => {
    expect(scoreboard.track.detectors['aerial-rays']).toMatchObject({
      precision: { value: 1 / 3, interval: [expect.closeTo(0.0177, 4), expect.closeTo(0.8747, 4)] },
      recall: { value: 1 / 2, interval: [expect.closeTo(0.0267, 4), expect.closeTo(0.9733, 4)] },
      falsePositiveRate: { value: 2 / 5 },
      falseAlarmShare: { value: 2 / 3 },
      falseAlarmsPerKm: 4,
    });
  });

  it('blames the prefabs', () => {
    const blames = (scope) => scoreboard[scope].prefabs.map(Object.values);
    expect(blames('corridor')).toEqual([
      [GAP_NAME, 2, 1, 1],
      ['wall', 1, 1, 0],
      ['boulder', 1, 1, 0],
      ['graze', 1, 0, 1],
      ['hurdle', 1, 0, 1],
    ]);
    expect(blames('track')).toContainEqual(['boulder', 1, 0, 1]);
  });

  it('gives each record its stretch’s verdicts, in the list, the CSV files and the report', () => {
    const { rows } = results.records({ filter: 'boulder' });
    expect(rows.map(({ stretch }) => stretch)).toEqual(
      new Array(2).fill({ id: 's104', corridor: 'impassable', track: 'passable' }),
    );
    expect(rowsOf(results, 'blockages')[rows[0].id - 1]).toMatchObject({
      stretch: 's104',
      corridor: 'impassable',
      track: 'passable',
    });
    expect(rowsOf(results, 'stretches')[1]).toMatchObject({
      stretch: 's104',
      records: rows.map(({ id }) => id).join(' '),
      corridorAfterRemoval: 'passable',
    });
    expect(rowsOf(results, 'scoreboard').findLast(({ detector }) => detector === 'any')).toMatchObject({
      scope: 'track',
      detector: 'any',
      precision: 2 / 6,
      recallHigh: 1,
    });
    const { lead, sections } = results.report();
    expect(lead.find(({ kind }) => kind === 'verdict').text).toContain(
      'Of 7 stretches, the oracle found 3 impassable in the corridor and 2 across the whole track. In the corridor, 3 of the 6 flagged were false alarms.',
    );
    const listed = sections.find(({ title }) => title === 'Blockage records').blocks[0].rows[rows[0].id - 1];
    expect(listed).toContain('impassable, passable');
  });

  it('says what each removal policy took and left', async () => {
    const reached = { stretches: 7, trueBlockages: 3, undecided: 0, closed: 0 };
    expect(scoreboard.removal).toEqual([
      { ...reached, policy: 'all-culprits', objectsRemoved: 4, removedNeedlessly: 2, opened: 2, reachedPlayer: 1 },
    ]);
    const minimal = await judged({ 'aerial.removal': 'minimal', 'ground.enabled': false });
    expect(minimal.summary().scoreboard.removal).toEqual([
      { ...reached, policy: 'minimal', objectsRemoved: 2, removedNeedlessly: 0, opened: 2, reachedPlayer: 1 },
    ]);
  });

  it('lists what every detector missed, and excludes what was not reached', async () => {
    const set = { 'aerial.removal': 'none', 'ground.enabled': false };
    const { corridor, removal } = (await judged(set)).summary().scoreboard;
    expect(corridor.missed).toEqual([{ id: 's350', zStart: 350, zEnd: 380, prefabs: [GAP_NAME] }]);
    expect(corridor.detectors.ground).toMatchObject({ unseen: 7, precision: { value: null }, falseAlarmsPerKm: null });
    expect(removal).toMatchObject([{ policy: 'none', objectsRemoved: 0, reachedPlayer: 3 }]);
    const early = (await judged(set, { stopAt: 5 })).summary().scoreboard;
    expect(early.corridor).toMatchObject({ missed: [], detectors: { any: { unseen: 3, falseNegatives: 0 } } });
  });
});

describe('the oracle in a session', () => {
  it('is null when off, and leaves the digest alone', async () => {
    const [on, off] = await Promise.all(
      [true, false].map(async (enabled) =>
        reduce(await recordSession({ set: { 'oracle.enabled': enabled, 'ground.enabled': false }, stopAt: 60 })),
      ),
    );
    expect(off.summary()).toMatchObject({ oracle: null, scoreboard: null, digest: on.summary().digest });
    expect(on.summary().oracle.corridor.pending).toBe(on.summary().oracle.stretches);
    expect(rowsOf(off, 'stretches')).toHaveLength(on.summary().oracle.stretches);
  });

  it('asks about each stretch with the settings in force when it became final', async () => {
    const inputs = { 100: [{ type: 'setting', key: 'player.runSpeed', value: 35 }] };
    const recorded = await recordSession({
      set: { 'aerial.removal': 'none', 'ground.enabled': false },
      inputs,
      stopAt: 250,
    });
    const before = reduce({ ...recorded, events: recorded.events.filter(({ tick }) => tick < 100) }).analysis.pending();
    const speeds = reduce(recorded)
      .analysis.pending()
      .map(({ question }) => question.player.runSpeed);
    expect(speeds.length).toBeGreaterThan(before.length);
    expect(speeds).toEqual(speeds.map((_, i) => (i < before.length ? 20 : 35)));
  });
});

describe('scores against another source of truth', () => {
  const whole = Object.fromEntries(PAPER_DETECTORS.map((detector) => [detector, 'whole']));
  const items = (count, flaggedBy, truth, sight = {}) =>
    new Array(count).fill({ flaggedBy, sight: { ...whole, ...sight }, truth });
  const score = (...groups) =>
    scoreDetectors(groups.flat(), ({ truth }) => truth, 'corridor', {
      scannedKm: { aerial: 2, ground: 2 },
      detectorKm: {},
    });

  it('weights a sample, and leaves out what lies outside it', () => {
    const { any } = score(
      items(6, ['aerial-rays'], { verdict: 'blocked' }),
      items(4, ['aerial-rays'], { verdict: 'passable' }),
      items(2, [], { verdict: 'blocked', weight: 5 }),
      items(8, [], { verdict: 'passable', weight: 5 }),
      items(40, [], undefined),
    );
    expect(cells(any)).toEqual([6, 4, 2, 8]);
    expect(any).toMatchObject({
      recall: { value: 6 / 16, method: 'mover' },
      falsePositiveRate: { value: 4 / 44 },
      falseAlarmsPerKm: 2,
    });
    expect(any.recall.interval[0]).toBeLessThan(6 / 16);
    expect(any.recall.interval[1]).toBeGreaterThan(6 / 16);
  });

  it('gives recall a wide interval when a small sample of the unflagged holds no miss', () => {
    const { any } = score(
      items(30, ['aerial-rays'], { verdict: 'blocked' }),
      items(10, [], { verdict: 'passable', weight: 20 }),
    );
    // 0 of 10 allows 34.5% of the 200 unflagged to be blocked, and 30 ÷ (30 + 69) is 0.30.
    expect(any.recall).toMatchObject({ value: 1, interval: [expect.closeTo(0.3, 2), 1] });
    expect(any.precision).toMatchObject({ method: 'wilson', interval: [expect.closeTo(0.8587, 4), 1] });
  });

  it('excludes the undecided and what was seen only after a removal, unless another member flagged it whole', () => {
    const late = { 'ground-rays': 'after-removal' };
    const board = score(
      items(1, ['aerial-rays'], { verdict: 'unknown' }),
      items(2, ['aerial-rays'], { verdict: 'blocked' }, late),
      items(4, ['ground-rays'], { verdict: 'blocked' }, late),
    );
    expect(board['ground-rays']).toMatchObject({ undecided: 1, afterRemoval: 6, recall: { value: null } });
    expect(board.any).toMatchObject({ undecided: 1, afterRemoval: 4, truePositives: 2, falseNegatives: 0 });
  });
});
