// Turns a goal as it was typed into one that can be searched for, or refuses it before anything runs.
import { z } from 'zod';
import { formatNumber } from '../analysis/format';
import type { MeasureInfo } from '../analysis/measure';
import { InputError, quote, suggestion } from '../input-error';
import { settingsOf } from '../registry/scenarios';
import { checkSetting, flattenOverrides, readSetting } from '../session/config';
import { type Config, listSettings, type SettingGroups } from '../session/settings';
import { checkPlan, MAX_RUNS } from '../sweep/check';
import { firstCell, sessionOf } from '../sweep/grid';
import { measuresOf } from '../sweep/measures';
import type { SweepPlan } from '../sweep/plan';
import {
  type Constraint,
  constraintText,
  defaultStep,
  type Goal,
  holds,
  MAX_RANGES,
  measuresIn,
  parseConstraint,
  parseRange,
  parseTarget,
  parseTolerance,
  type Range,
  stepsIn,
  type Target,
} from './goal';
import { latticeOf } from './lattice';
import { maxRuns } from './search';

const MAX_STEPS = 1_000_000;
const DIFFICULTY_SWITCH = 'difficulty.enabled';

export const typedGoalSchema = z.strictObject({
  ranges: z.array(z.string()),
  target: z.string(),
  constraints: z.array(z.string()),
  tolerance: z.string().nullable(),
});

export type TypedGoal = z.infer<typeof typedGoalSchema>;

export interface CheckedTuning {
  /** What every trial shares. It varies nothing. */
  plan: SweepPlan;
  goal: Goal;
  warnings: string[];
}

export function typedGoalOf({ ranges, target, constraints, tolerance }: Goal): TypedGoal {
  return {
    ranges: ranges.map(({ key, low, high, step }) => `${key}=${low}:${high}:${step}`),
    target: `${target.measure}=${target.value}`,
    constraints: constraints.map(constraintText),
    tolerance: tolerance === null ? null : String(tolerance),
  };
}

export function isDifficulty(measure: string): boolean {
  return measure.startsWith('difficulty.');
}

function checkRange(text: string, target: Target, groups: SettingGroups): Range {
  const typed = parseRange(text);
  const { key, low, high } = typed;
  const { control, expected } = listSettings(groups).get(key) ?? checkSetting(groups, key, low);
  if (control.kind !== 'number') {
    throw new InputError(`Range: found ${key}, which takes ${expected}, expected a setting that is one number.`);
  }
  for (const end of [low, high]) checkSetting(groups, key, end);
  const range = { ...typed, step: typed.step ?? defaultStep(typed, target, control.integer === true) };
  if (control.integer && !Number.isInteger(range.step)) {
    throw new InputError(`Range of ${key}: found a step of ${range.step}, expected a whole number.`);
  }
  if (stepsIn(range) <= MAX_STEPS) return range;
  throw new InputError(
    `Range of ${key}: found a step of ${range.step}, expected at most ${formatNumber(MAX_STEPS)} steps.`,
  );
}

function checkRanges(texts: readonly string[], target: Target, groups: SettingGroups): Range[] {
  if (texts.length === 0 || texts.length > MAX_RANGES) {
    throw new InputError(
      `Found ${texts.length} settings to vary, expected 1 to ${MAX_RANGES}, such as spawner.density=0:100.`,
    );
  }
  const ranges = texts.map((text) => checkRange(text, target, groups));
  const repeated = ranges.find(({ key }, i) => ranges.findIndex((other) => other.key === key) < i);
  if (repeated) throw new InputError(`Range: found ${repeated.key} twice, expected it once.`);
  return ranges;
}

/** The settings that must be on for the measure to have a value. */
function switchesOf({ key, tone }: MeasureInfo): string[] {
  return [
    ...(/^(oracle|scoreboard|difficulty)\./.test(key) ? ['oracle.enabled'] : []),
    ...(isDifficulty(key) ? [DIFFICULTY_SWITCH] : []),
    ...(tone === 'aerial' || tone === 'ground' ? [`${tone}.enabled`] : []),
  ];
}

function checkMeasure(subject: string, { measure: key, value }: Target, plan: SweepPlan, config: Config): void {
  const measures = measuresOf(plan);
  const measure = measures.find((one) => one.key === key);
  if (!measure) {
    const keys = measures.map((one) => one.key);
    const hint = suggestion(keys.find((known) => known.endsWith(`.${key}`)) ?? key, keys);
    throw new InputError(`${subject}: found ${quote(key)}, expected a measure of a sweep's cells.csv.${hint}`);
  }
  const off = switchesOf(measure).find((setting) => readSetting(config, setting) === false);
  if (off) throw new InputError(`${subject}: found ${key}, which has no value while ${off} is false.`);
  // Spawn yield is a percentage too, but can exceed 100%.
  const max = key === 'metrics.spawnYield' ? Infinity : 1;
  if (measure.definition.unit === '%' && typeof value === 'number' && (value < 0 || value > max)) {
    throw new InputError(`${subject}: found ${value} for ${key}, expected a share from 0 to 1, such as 0.8 or 80%.`);
  }
}

function isShare(plan: SweepPlan, measure: string): boolean {
  return measuresOf(plan).some(({ key, definition }) => key === measure && definition.unit === '%');
}

function checkConsistent(target: Target, constraints: readonly Constraint[], plan: SweepPlan): void {
  for (const one of constraints) {
    const isBelow = one.relation.startsWith('<');
    const refuse = (other: string): InputError =>
      new InputError(`Constraint: found ${constraintText(one)}, which cannot hold together with ${other}.`);
    if (one.measure === target.measure && typeof target.value === 'number' && !holds(one, target.value)) {
      throw refuse(`the target ${target.value}`);
    }
    if (isBelow && !holds(one, 0) && isShare(plan, one.measure)) throw refuse('a share of 0 or more');
    const opposite = constraints.find(
      (other) =>
        isBelow &&
        other.measure === one.measure &&
        other.relation.startsWith('>') &&
        !(holds(one, other.value) && holds(other, one.value)),
    );
    if (opposite) throw refuse(constraintText(opposite));
  }
}

/** `base` gives the settings, content, seeds and limits. A measure of difficulty switches that on, unless `base` says. */
export function checkTuning(base: SweepPlan, typed: TypedGoal): CheckedTuning {
  if (base.rendered) throw new InputError('Found a rendered plan, expected a headless one to tune.');
  const [target, constraints] = [parseTarget(typed.target), typed.constraints.map(parseConstraint)];
  const tolerance = typed.tolerance === null ? null : parseTolerance(typed.tolerance);
  if (tolerance !== null && typeof target.value !== 'number') {
    throw new InputError(`Tolerance: found one with the target ${target.value}, expected it only with a value.`);
  }
  const { started, ...shared } = { ...base, conditions: [], vary: {}, charts: [] };
  const session = (plan: SweepPlan): ReturnType<typeof sessionOf> =>
    sessionOf(plan, { cell: firstCell(plan), seed: 1 });
  const ranges = checkRanges(typed.ranges, target, settingsOf(session(shared)));
  const fixed = flattenOverrides(base.settings).filter(([key]) => !ranges.some((range) => range.key === key));
  const needsDifficulty = measuresOf(shared).some(
    ({ key }) => isDifficulty(key) && measuresIn({ target, constraints }).includes(key),
  );
  const settings = { ...(needsDifficulty && { [DIFFICULTY_SWITCH]: true }), ...Object.fromEntries(fixed) };
  const plan = { ...shared, settings };
  checkMeasure('Target', target, plan, session(plan).config);
  for (const constraint of constraints) checkMeasure('Constraint', constraint, plan, session(plan).config);
  checkConsistent(target, constraints, plan);

  // A share of 0 or 1 means never or always, which nothing near it meets.
  const isExact = (target.value === 0 || target.value === 1) && isShare(plan, target.measure);
  const goal = { ranges, target, constraints, tolerance: tolerance ?? (isExact ? 0 : null), seeds: plan.seeds };
  if (maxRuns(goal) > MAX_RUNS) {
    const [found, max] = [maxRuns(goal), MAX_RUNS].map((runs) => formatNumber(runs));
    throw new InputError(
      `The search is too large: found up to ${found} runs, expected at most ${max}. Use fewer seeds.`,
    );
  }
  const ends = [0, 1].map((end) => latticeOf(ranges).settingsAt(ranges.map(() => end)));
  const vary = Object.fromEntries(ranges.map(({ key }) => [key, ends.map((end) => end[key])]));
  return { plan, goal, warnings: checkPlan({ ...plan, vary, seeds: Math.min(2, plan.seeds) }).warnings };
}
