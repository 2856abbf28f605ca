// A checked level as the window, the PDF and the CSV file show it.
import type { PlanChart } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import type { Figure } from '../../analysis/figure';
import { formatNumber, formatSpan, formatValue } from '../../analysis/format';
import { type Table, tableOf } from '../../analysis/table';
import { clamp } from '../../math/portable';
import { type DifficultySummary, summariseDifficulty } from '../difficulty/result';
import { jumpArc } from '../engine/player/hazards';
import type { CheckRequest } from '../evaluation/check/check-course';
import type { ScoredCheck } from '../evaluation/check/score-course';
import type { ScorersSummary } from '../evaluation/truth/answers/scoring';
import { type StretchResult, verdictOf } from '../evaluation/truth/stretch-result';
import { courseTrack } from '../model/course';
import type { PlayerSettings } from '../model/settings';
import { buildShapeLibrary, placeObject } from '../model/shapes';
import { corridorEdges } from '../oracle/question';
import { ORACLE_VERSION, type Ruling, SCOPES, type Scope, type Verdict } from '../oracle/verdict';
import { DIFFICULTY_COLUMNS, tightestOf } from './difficulty-views';
import { tileFigures } from './figures';
import { type PlanScene, scenePlan } from './scene-plan';
import { mergeScorers } from './scorer-views';

/** Metres in view beyond each end of a level. */
const END_MARGIN = 2;

export interface LevelResult extends CheckRequest {
  /** The one that `config` builds on. */
  preset: string;
  check: ScoredCheck;
  warnings: string[];
}

/** It has a result or an error, or neither if it has not been checked. */
export interface CheckedLevel {
  file: string;
  result: LevelResult | null;
  error: string | null;
}

/** Worst first. */
export const LEVEL_OUTCOMES = ['impassable', 'undecided', 'error', 'unchecked', 'passable'] as const;
export type LevelOutcome = Verdict | 'error' | 'unchecked';

export function levelOutcome({ result, error }: CheckedLevel, scope: Scope): LevelOutcome {
  return result?.check[scope] ?? (error === null ? 'unchecked' : 'error');
}

/** Such as `8 passable, 3 impassable, 0 undecided, 1 with an error`. */
export function outcomeCounts(levels: readonly CheckedLevel[], scope: Scope): string {
  const count = (outcome: LevelOutcome): number => levels.filter((one) => levelOutcome(one, scope) === outcome).length;
  const verdicts = (['passable', 'impassable', 'undecided'] as const).map(
    (one) => `${formatNumber(count(one))} ${one}`,
  );
  const others = Object.entries({ 'with an error': count('error'), 'not checked': count('unchecked') });
  return [...verdicts, ...others.flatMap(([text, n]) => (n > 0 ? `${formatNumber(n)} ${text}` : []))].join(', ');
}

export function describePlayer(player: PlayerSettings): string {
  const arc = jumpArc(player, 0);
  const [width, height, rise, reach] = [
    2 * player.radius,
    player.height,
    Math.max(...arc.map(({ y }) => y)),
    arc[arc.length - 1].z,
  ].map((metres) => formatValue(metres, 'm', 1));
  const rules = [
    player.mustRun && ' It cannot stop running.',
    player.fatalContact && ' Touching an obstacle ends the attempt, except with the feet on a floor.',
  ];
  return `The player is ${width} wide and ${height} tall, and runs at ${player.runSpeed} m/s. A plain running jump rises ${rise} and carries ${reach}.${rules.filter(Boolean).join('')}`;
}

export interface LevelScene extends PlanScene {
  /** From end to end, with a margin. */
  whole: Span;
}

export function levelScene({ course, catalogue, config }: CheckRequest): LevelScene {
  const shapes = buildShapeLibrary(catalogue);
  const { x, z } = courseTrack(course);
  return {
    ground: course.ground,
    solids: course.obstacles.flatMap((one, i) => placeObject({ ...one, id: String(i) }, shapes).solids),
    player: config.player,
    trackX: x,
    corridorX: corridorEdges(config.scanner),
    whole: [z[0] - END_MARGIN, z[1] + END_MARGIN],
  };
}

/** A span of at most `length` about `z`, within the level. */
export function spanAbout({ whole }: LevelScene, z: number, length: number): Span {
  const shown = Math.min(length, whole[1] - whole[0]);
  const from = clamp(z - shown / 2, whole[0], whole[1] - shown);
  return [from, from + shown];
}

export function levelPlan(scene: LevelScene, ruling: Ruling, along: Span): PlanChart {
  // A wide frame shows more than was asked for, most of all when the level is wide or tall.
  const extra = Math.max(0, 250 - (along[1] - along[0]) / 2);
  const drawn: Span = [Math.max(scene.whole[0], along[0] - extra), Math.min(scene.whole[1], along[1] + extra)];
  const title = `The level from above and from the side, at ${formatSpan(along, 'm', 0)}`;
  return scenePlan(scene, { title, along, drawn, ruling });
}

/** The user's metrics, as means over the level's tiles. */
export function levelMetrics({ measures, scorers }: ScoredCheck): Figure[] {
  return measures && scorers ? tileFigures(measures, scorers).slice(-Object.keys(scorers.metrics).length) : [];
}

/** The added detectors and metrics of any of the levels. */
export function levelScorers(levels: readonly CheckedLevel[]): ScorersSummary | null {
  return levels.map(({ result }) => result?.check.scorers ?? null).reduce(mergeScorers, null);
}

/** Null if it flags no stretch, but has not answered for all of them. */
function flagsLevel({ stretches }: ScoredCheck, name: string, scope: Scope): boolean | null {
  const flags = stretches.map((finding) => finding.flags[name]?.[scope]);
  return flags.includes(true) || (flags.includes(undefined) ? null : false);
}

/** Null with difficulty off, or without a passable stretch. */
export function levelDifficulty({ stretches }: ScoredCheck): DifficultySummary | null {
  return stretches.some(({ difficulty }) => difficulty) ? summariseDifficulty(stretches) : null;
}

/** A row for each stretch of each level. Null unless difficulty was measured. */
export function difficultyTable(levels: readonly CheckedLevel[]): Table | null {
  if (!levels.some(({ result }) => result?.config.difficulty.enabled)) return null;
  const rows = levels.flatMap(({ file, result }) => result?.check.stretches.map((one) => ({ ...one, file })) ?? []);
  return tableOf<StretchResult & { file: string }>('difficulty', () => rows, {
    file: ({ file }) => file,
    stretch: ({ stretch }) => stretch.id,
    zStart: ({ stretch }) => stretch.zStart,
    zEnd: ({ stretch }) => stretch.zEnd,
    track: (finding) => verdictOf(finding, 'track'),
    ...DIFFICULTY_COLUMNS,
  });
}

export function levelsTable(levels: readonly CheckedLevel[]): Table {
  const of =
    <Value>(read: (result: LevelResult) => Value) =>
    ({ result }: CheckedLevel): Value | null =>
      result && read(result);
  const stretchesThatAre = (verdict: Verdict) =>
    of(({ check }) => check.stretches.filter(({ rulings }) => rulings?.track.verdict === verdict).length);
  const { detectors = {}, metrics = {} } = levelScorers(levels) ?? {};
  const added = [
    ...Object.keys(detectors).flatMap((name) =>
      SCOPES.map((scope) => [
        `flags.${name}.${scope}`,
        of(({ check }) => (check.scorers?.detectors[name] ? flagsLevel(check, name, scope) : null)),
      ]),
    ),
    ...Object.keys(metrics).map((name) => [
      `measures.${name}`,
      of(({ check }) => check.measures?.[name]?.value ?? null),
    ]),
  ];
  return tableOf<CheckedLevel>('verdicts', () => levels, {
    file: ({ file }) => file,
    track: of(({ check }) => check.track),
    stoppedAt: of(({ check }) => check.rulings.track.stoppedAt),
    reason: of(({ check }) => check.rulings.track.reason),
    corridor: of(({ check }) => check.corridor),
    corridorStoppedAt: of(({ check }) => check.rulings.corridor.stoppedAt),
    corridorReason: of(({ check }) => check.rulings.corridor.reason),
    zStart: of(({ course }) => courseTrack(course).z[0]),
    zEnd: of(({ course }) => courseTrack(course).z[1]),
    stretches: of(({ check }) => check.stretches.length),
    impassableStretches: stretchesThatAre('impassable'),
    undecidedStretches: stretchesThatAre('undecided'),
    flaggedBy: of(({ check }) => check.flaggedBy.join(' ')),
    preset: of(({ preset }) => preset),
    oracleVersion: of(() => ORACLE_VERSION),
    warnings: of(({ warnings }) => warnings.join(' ')),
    error: ({ error }) => error,
    'difficulty.successRate': of(({ check }) => levelDifficulty(check)?.successRate.value ?? null),
    'difficulty.window': of(({ check }) => levelDifficulty(check)?.window.value ?? null),
    'difficulty.tightestWindow': of(({ check }) => tightestOf(check.stretches)?.difficulty?.window ?? null),
    'difficulty.unmeasured': of(({ check }) => levelDifficulty(check)?.unmeasured ?? null),
    ...Object.fromEntries(added),
  });
}
