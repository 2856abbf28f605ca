// The difficulty of a session's or a level's stretches, as the window, the PDF, the terminal and CSV files show it.
import type { PlanChart } from '../../analysis/chart';
import { type Figure, figure } from '../../analysis/figure';
import { formatNumber, formatValue } from '../../analysis/format';
import type { Columns } from '../../analysis/table';
import { type Difficulty, type KeyChange, summariseDifficulty } from '../difficulty/result';
import type { StretchLayout } from '../evaluation/labels/item';
import { type Attempts, stretchFingerprint } from '../evaluation/truth/attempts';
import { type StretchResult, verdictOf } from '../evaluation/truth/stretch-result';
import type { Catalogue } from '../model/catalogue';
import type { Question } from '../oracle/question';
import type { VerdictOrPending } from '../oracle/verdict';
import { DIFFICULTY_DEFINITIONS as DEFINED, SUCCESS_RATE_KEY, WINDOW_KEY } from './difficulty-definitions';
import { countStretches } from './pdf/oracle-sections';
import { stretchPlan } from './stretch-plan';

/** A stretch's difficulty without its route, which is large. */
export interface DifficultyRow {
  id: string;
  zStart: number;
  zEnd: number;
  /** For the track. */
  verdict: VerdictOrPending;
  difficulty: Omit<Difficulty, 'run'> | null;
  /** Null if nobody has tried it. */
  people: Attempts | null;
}

export interface DifficultyView {
  /** Null for a level. */
  sessionId: string | null;
  /** In track order. Each has the fingerprint by which other sessions' attempts at it are found. */
  rows: (DifficultyRow & { fingerprint: string })[];
}

/** All that is needed to watch a stretch's route. */
export interface RouteView {
  layout: StretchLayout;
  catalogue: Catalogue;
  difficulty: Difficulty;
  plan: PlanChart;
}

type PeopleAt = ReadonlyMap<StretchResult, Attempts>;

export function difficultyRows(stretches: readonly StretchResult[], people?: PeopleAt): DifficultyRow[] {
  return stretches.map((finding) => {
    const { id, zStart, zEnd } = finding.stretch;
    const { run, ...figures } = finding.difficulty ?? {};
    const difficulty = finding.difficulty && (figures as DifficultyRow['difficulty']);
    return { id, zStart, zEnd, verdict: verdictOf(finding, 'track'), difficulty, people: people?.get(finding) ?? null };
  });
}

export function difficultyView(
  sessionId: string | null,
  stretches: readonly StretchResult[],
  people?: PeopleAt,
): DifficultyView {
  const rows = difficultyRows(stretches, people);
  return { sessionId, rows: rows.map((row, i) => ({ ...row, fingerprint: stretchFingerprint(stretches[i]) })) };
}

type Rated = Pick<DifficultyRow, 'difficulty'>;

export const rateOf = ({ difficulty }: Rated): number | null => difficulty?.successRate.value ?? null;
const windowOf = ({ difficulty }: Rated): number => difficulty?.window ?? Number.MAX_VALUE;

/** The lowest success rate first, then the narrowest window. Stretches without a rate come last. */
export function hardestFirst<Row extends Rated>(rows: readonly Row[]): Row[] {
  return rows.toSorted((a, b) => (rateOf(a) ?? 2) - (rateOf(b) ?? 2) || windowOf(a) - windowOf(b));
}

/** The stretch with the narrowest window; of equals, the hardest. Null if none needs a key change. */
export function tightestOf<Row extends Rated>(rows: readonly Row[]): Row | null {
  const narrowest = rows.reduce((min, row) => Math.min(min, windowOf(row)), Infinity);
  return hardestFirst(rows.filter((row) => row.difficulty?.tightest && windowOf(row) === narrowest))[0] ?? null;
}

export function rateText(row: Rated): string {
  return row.difficulty ? (rateOf(row) === null ? 'not measured' : formatValue(rateOf(row), '%', 1)) : '';
}

export function windowText(row: Rated): string {
  if (rateOf(row) === null) return '';
  return row.difficulty?.tightest ? formatValue(row.difficulty.window, 's', 2) : 'none';
}

/** Such as `jump`, `steer left` or `stop running`. */
function actionText({ key, action }: KeyChange): string {
  const texts = {
    jump: ['jump', 'jump'],
    run: ['run', 'stop running'],
    left: ['steer left', 'stop steering left'],
    right: ['steer right', 'stop steering right'],
  };
  return texts[key][action === 'press' ? 0 : 1];
}

/** Such as `jump at 41.2 m`. Empty if the stretch needs no key change. */
export function momentText({ difficulty }: Rated): string {
  const change = difficulty?.tightest;
  return change ? `${actionText(change)} at ${formatValue(change.position[2], 'm', 1)}` : '';
}

/** Such as `3 of 4`: the attempts that got through. */
export function peopleText({ people }: Pick<DifficultyRow, 'people'>): string {
  return people ? `${formatNumber(people.attempts - people.failures)} of ${formatNumber(people.attempts)}` : '';
}

export function difficultyFigures(stretches: readonly StretchResult[]): Figure[] {
  const { successRate, window, unmeasured } = summariseDifficulty(stretches);
  const tightest = tightestOf(stretches);
  return [
    figure(SUCCESS_RATE_KEY, DEFINED.meanSuccessRate, successRate.value, {
      interval: successRate.interval,
      basis: countStretches(successRate.total),
    }),
    figure(WINDOW_KEY, DEFINED.meanWindow, window.value, {
      interval: window.interval,
      basis: countStretches(window.total),
    }),
    figure('difficulty.tightest', DEFINED.tightestWindow, tightest?.difficulty?.window ?? null, {
      basis: tightest ? momentText(tightest) : '',
    }),
    ...(unmeasured > 0 ? [figure('difficulty.unmeasured', DEFINED.unmeasured, unmeasured)] : []),
  ];
}

/** The stretch with its route, and a line at the tightest key change. */
export function routePlan(question: Question, difficulty: Difficulty): PlanChart {
  const ruling = { verdict: 'passable' as const, witness: difficulty.run, steps: 0, stoppedAt: null, reason: null };
  const { tightest } = difficulty;
  const plan = stretchPlan(question, ruling, []);
  if (!tightest) return plan;
  const [value, label] = [tightest.position[2], `${windowText({ difficulty })} to ${actionText(tightest)}`];
  return { ...plan, along: [Math.min(plan.along[0], value - 2), plan.along[1]], marker: { value, label, tone: 'ink' } };
}

/** Null unless the stretch was measured. */
export function routeView(
  { difficulty, theme }: StretchResult,
  question: Question,
  catalogue: Catalogue,
): RouteView | null {
  if (!difficulty?.run) return null;
  const { stretch, approach, player, corridorX } = question;
  const layout = { session: '', stretch, approach, theme, player, corridorX };
  return { layout, catalogue, difficulty, plan: routePlan(question, difficulty) };
}

/** They are empty with difficulty off, so that files of several sessions can be joined. */
export const DIFFICULTY_COLUMNS: Columns<Rated> = {
  'difficulty.successRate': rateOf,
  'difficulty.successRateLow': ({ difficulty }) => difficulty?.successRate.interval?.[0] ?? null,
  'difficulty.successRateHigh': ({ difficulty }) => difficulty?.successRate.interval?.[1] ?? null,
  'difficulty.window': ({ difficulty }) => difficulty?.window ?? null,
  'difficulty.keyChanges': ({ difficulty }) => difficulty?.keyChanges ?? null,
  'difficulty.tightestAt': ({ difficulty }) => difficulty?.tightest?.position[2] ?? null,
  'difficulty.reason': ({ difficulty }) => difficulty?.reason ?? null,
};
