// Runs the paper's five detectors and the entrants over the suite.
import type { Stretch } from '../../../types/content';
import { formatNumber } from '../analysis/format';
import { scanCourse } from '../runner/evaluation/check/scan-course';
import { type Cost, isFlag } from '../runner/evaluation/truth/answers/answer-line';
import { seenStretch } from '../runner/evaluation/truth/sections';
import { builtInCatalogue } from '../runner/model/content';
import { PAPER_DETECTORS } from '../runner/model/events';
import type { ParamValues, ScorerInfo } from '../runner/model/plug-in-info';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import type { Clock } from '../session/time';
import { paperCosts } from './paper-cost';
import { createCourseMaker, FAMILIES, type Family, seedsOf, TILES } from './suite';
import { storedVerdicts, type Verdicts } from './verdicts';

/** A detector other than the paper's. */
export interface Entrant {
  info: ScorerInfo;
  params: ParamValues;
  ask(stretch: Stretch): Promise<Cost & { value: boolean | number | null }>;
}

export interface JudgedStretch {
  family: string;
  seed: number;
  id: string;
  verdicts: Verdicts;
  /** By the name of each detector. */
  flags: Record<string, Record<Scope, boolean>>;
  /** Each entrant's time for both scopes. */
  micros: Record<string, number>;
}

/** Plain JSON. */
export interface BenchmarkRun {
  entrants: Omit<Entrant, 'ask'>[];
  km: number;
  stretches: JudgedStretch[];
  /** Of each detector, over the whole suite. */
  costs: Record<string, Cost>;
}

interface RunOptions {
  clock: Clock;
  onProgress?(progress: { label: string; fraction: number }): void;
  /** Fewer than the whole suite's, for tests. */
  families?: readonly Family[];
}

export async function runBenchmark(
  entrants: readonly Entrant[],
  { clock, onProgress, families = FAMILIES }: RunOptions,
): Promise<BenchmarkRun> {
  const names = [...PAPER_DETECTORS, ...entrants.map(({ info }) => info.name)];
  const run: BenchmarkRun = {
    entrants: entrants.map(({ info, params }) => ({ info, params })),
    km: 0,
    stretches: [],
    costs: Object.fromEntries(names.map((name) => [name, { micros: 0, rays: 0, boxes: 0 }])),
  };
  function addCost(name: string, cost: Cost, times = 1): void {
    for (const key of ['micros', 'rays', 'boxes'] as const) run.costs[name][key] += times * cost[key];
  }

  const makeCourse = createCourseMaker();
  const catalogue = builtInCatalogue();
  // The families take turns, so that progress is steady and a detector that fails on one of them fails early.
  const courses = families
    .flatMap((family) => seedsOf(family).map((seed, i) => ({ family, seed, turn: i / family.courses })))
    .sort((a, b) => a.turn - b.turn);
  for (const [done, { family, seed }] of courses.entries()) {
    onProgress?.({ label: `Course ${done + 1} of ${formatNumber(courses.length)}`, fraction: done / courses.length });
    const made = await makeCourse(family, seed);
    const { course, config, questions } = made;
    const verdicts = storedVerdicts(made);
    const scan = await scanCourse({ course, config, catalogue }, { clock });
    for (const [i, question] of questions.entries()) {
      const judged: JudgedStretch = {
        family: family.name,
        seed,
        id: question.stretch.id,
        verdicts: verdicts[i],
        flags: {},
        micros: {},
      };
      for (const name of PAPER_DETECTORS) {
        const isFlagged = scan.stretches[i].flaggedBy.includes(name);
        judged.flags[name] = { corridor: isFlagged, track: isFlagged };
      }
      for (const { info, ask } of entrants) {
        judged.flags[info.name] = { corridor: false, track: false };
        judged.micros[info.name] = 0;
        for (const scope of SCOPES) {
          const answer = await ask(seenStretch(question, scope));
          judged.flags[info.name][scope] = isFlag(answer.value);
          judged.micros[info.name] += answer.micros;
          addCost(info.name, answer);
        }
      }
      run.stretches.push(judged);
    }
    const km = (TILES * config.terrain.tileLength) / 1000;
    run.km += km;
    for (const [name, cost] of Object.entries(await paperCosts(made, clock))) addCost(name, cost, km);
  }
  run.stretches.sort((a, b) => a.seed - b.seed);
  return run;
}
