import { createHash } from 'node:crypto';
import { beforeAll, describe, expect, test } from 'vitest';
import { toLatex } from '../analysis/latex';
import { measureCoverage } from '../analysis/testing/coverage-cases';
import { judgeStretch } from '../runner/oracle/judge';
import { SCOPES } from '../runner/oracle/verdict';
import { clock } from '../testing/record';
import { flagsCsv, scoresCsv } from './csv';
import { differenceTable, rankingTable } from './display';
import { f1Of, type Leaderboard, leaderboardOf } from './leaderboard';
import { type BenchmarkRun, runBenchmark } from './run';
import { createCourseMaker, FAMILIES, SUITE_NAME, seedsOf } from './suite';
import { STORED_COURSES, storedVerdicts } from './verdicts';

const makeCourse = createCourseMaker();
const familyNamed = (name) => FAMILIES.find((family) => family.name === name);

describe('the suite', () => {
  test('is the content that was judged, with 2,000 decided stretches and a tenth impassable in each scope', async () => {
    const verdicts = [];
    for (const family of FAMILIES) {
      for (const seed of seedsOf(family)) verdicts.push(...storedVerdicts(await makeCourse(family, seed)));
    }
    for (const scope of SCOPES) {
      const count = (verdict) => verdicts.filter((one) => one[scope] === verdict).length;
      expect(count('passable') + count('impassable') + count('undecided')).toBe(verdicts.length);
      expect(count('passable') + count('impassable')).toBeGreaterThanOrEqual(2000);
      expect(count('impassable')).toBeGreaterThan(verdicts.length / 10);
    }
  });

  test('keeps its content for as long as it keeps its name', () => {
    const digests = Object.values(STORED_COURSES).map(({ digest }) => digest);
    const released = { 'outrider-1': '4c2e79006979bd1e' };
    expect(createHash('sha256').update(digests.join()).digest('hex').slice(0, 16)).toBe(released[SUITE_NAME]);
  });

  test('refuses verdicts for other content, or for another player', async () => {
    const [family] = FAMILIES;
    for (const set of [{ 'spawner.zJitter': 4.99 }, { 'player.jumpSpeed': 7.1 }]) {
      const made = await makeCourse({ ...family, set }, seedsOf(family)[0]);
      expect(() => storedVerdicts(made)).toThrow('its verdicts do not apply');
    }
  });

  test.each(FAMILIES)('has the verdicts of the oracle on a sample of $name', async (family) => {
    const made = await makeCourse(family, seedsOf(family)[0]);
    const verdicts = storedVerdicts(made);
    for (const verdict of ['passable', 'impassable']) {
      const i = verdicts.findIndex(({ corridor, track }) => corridor === verdict && track !== 'undecided');
      const { corridor, track } = await judgeStretch(made.questions[i]);
      expect({ corridor: corridor.verdict, track: track.verdict }).toEqual(verdicts[i]);
    }
  });
});

describe('a run on one course', () => {
  const family = { ...familyNamed('borderline'), courses: 1 };
  const stored = STORED_COURSES[`borderline-${seedsOf(family)[0]}`];
  const count = (scope, letter) => [...stored[scope]].filter((one) => one === letter).length;
  const entrant = (name, answer) => ({
    info: { name, params: {} },
    params: {},
    ask: async (stretch) => ({ value: answer(stretch), micros: 96, rays: 3, boxes: 0 }),
  });
  let run: BenchmarkRun;
  let board: Leaderboard;

  beforeAll(async () => {
    const entrants = [entrant('always', () => 0.5), entrant('on_track', ({ scope }) => scope === 'track' || 0.49)];
    run = await runBenchmark(entrants, { clock, families: [family] });
    board = leaderboardOf(run);
  });

  test('scores each scope against its own verdicts', () => {
    const { always, on_track } = board.detectors;
    const [blocked, open] = [count('corridor', 'i'), count('corridor', 'p')];
    expect(always.corridor).toMatchObject({
      precision: { value: blocked / (blocked + open), count: blocked },
      recall: { value: 1 },
      f1: { value: expect.closeTo((2 * blocked) / (2 * blocked + open), 9) },
      undecided: count('corridor', 'u'),
      worstCase: { precision: blocked / stored.corridor.length, recall: 1 },
    });
    expect(on_track.corridor).toMatchObject({ precision: { value: null }, recall: { value: 0 }, trueNegatives: open });
    expect(on_track.track.truePositives).toBe(count('track', 'i'));
    expect(board.differences.at(-1)).toMatchObject({
      a: 'always',
      b: 'on_track',
      corridor: { recall: { value: -1 } },
      track: { recall: { value: 0 } },
    });
  });

  test("counts both scopes' cost, and every ray of the paper's method", () => {
    const calls = 2 * stored.track.length;
    expect(board.detectors.always).toMatchObject({ microsPerKm: (96 * calls) / 1.92, p99Micros: 192 });
    expect(board.detectors.always.raysPerKm).toBeCloseTo((3 * calls) / 1.92, 2);
    // A kilometre has 100 segments of 21 rows, and a row takes from 30 to 44 rays.
    expect(board.detectors['aerial-rays'].raysPerKm).toBeGreaterThanOrEqual(63_000);
    expect(board.detectors['aerial-rays'].raysPerKm).toBeLessThanOrEqual(92_400);
    expect(board.detectors['aerial-overlap'].boxesPerKm).toBe(100);
  });

  test("finds that the paper's box sees every hurdle and no pit", async () => {
    const { questions } = await makeCourse(family, seedsOf(family)[0]);
    const pits = run.stretches.filter((_, i) => questions[i].stretch.hasGap);
    const hurdles = run.stretches.filter((_, i) => questions[i].stretch.objects[0]?.name === 'fault-hurdle');
    expect(new Set(pits.map(({ flags }) => flags['aerial-overlap'].track))).toEqual(new Set([false]));
    expect(new Set(hurdles.map(({ flags }) => flags['aerial-overlap'].track))).toEqual(new Set([true]));
  });

  test('has tables that agree with its flags', () => {
    const records = ({ columns, rows }) =>
      [...rows()].map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));
    const flags = records(flagsCsv(board, run.stretches));
    for (const { detector, scope, falsePositives } of records(scoresCsv(board))) {
      const alarms = flags.filter((row) => row[scope] === 'passable' && row[`flags.${detector}.${scope}`]);
      expect(falsePositives).toBe(alarms.length);
    }
    expect(rankingTable(board, 'corridor').rows.at(-1).slice(0, 2)).toEqual(['on_track', 'undefined']);
    expect(toLatex(differenceTable(board, 'corridor'))).toContain(
      String.raw`on\_track $-$ always & undefined & $-$100.0`,
    );
  });
});

test.each([
  [30, 0.2, 0.3],
  [300, 0.29, 0.003],
  [2000, 0.1, 0.4],
])("F1's interval covers with %i stretches", (size, hitChance, errorChance) => {
  function simulate(random) {
    const draws = Array.from({ length: size }, () => random());
    return f1Of(draws.filter((draw) => draw < hitChance).length, draws.filter((draw) => draw > 1 - errorChance).length);
  }
  const truth = (2 * hitChance) / (2 * hitChance + errorChance);
  expect(measureCoverage({ name: 'F1', truth, size, simulate }, 500).covered).toBeGreaterThan(0.93);
});
