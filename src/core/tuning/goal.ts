// What a tuning looks for: the ranges to search, the target, and the constraints.
import { z } from 'zod';
import { InputError, quote } from '../input-error';
import { parseNumber } from '../parse-number';
import { MAX_SEEDS } from '../sweep/plan';

export const MAX_RANGES = 6;
/** Without a step of the user's, a range has at most this many. A value needs more, since a measure may be steep there. */
const MAX_STEPS = { value: 1000, extreme: 200 };

const rangeSchema = z.strictObject({ key: z.string(), low: z.number(), high: z.number(), step: z.number().positive() });

const targetSchema = z.strictObject({ measure: z.string(), value: z.union([z.number(), z.enum(['max', 'min'])]) });

const constraintSchema = z.strictObject({
  measure: z.string(),
  relation: z.enum(['<=', '>=', '<', '>']),
  value: z.number(),
});

export const goalSchema = z.strictObject({
  ranges: z.array(rangeSchema).min(1).max(MAX_RANGES),
  target: targetSchema,
  constraints: z.array(constraintSchema),
  tolerance: z.number().nonnegative().nullable().describe("How near to the target's value is near enough."),
  seeds: z.int().min(1).max(MAX_SEEDS),
});

export type Range = z.infer<typeof rangeSchema>;
export type Target = z.infer<typeof targetSchema>;
export type Constraint = z.infer<typeof constraintSchema>;
export type Goal = z.infer<typeof goalSchema>;

/** A range as it was typed, which may leave the step open. */
export type TypedRange = Omit<Range, 'step'> & { step: number | null };

/** `80%` is 0.8. NaN if it is no number. */
function parseAmount(text: string): number {
  const percent = /^(.*)%\s*$/.exec(text);
  return percent ? Number((parseNumber(percent[1]) / 100).toPrecision(12)) : parseNumber(text);
}

export function parseRange(text: string): TypedRange {
  const [, key, numbers = ''] = /^\s*([^=]*[^=\s])\s*=(.*)$/.exec(text) ?? [];
  const [low, high, step = null, ...rest] = numbers.split(':').map(parseNumber);
  const refuse = (expected: string): InputError => new InputError(`Range: found ${quote(text)}, expected ${expected}.`);
  if (!key || rest.length > 0 || ![low, high, step ?? 1].every(Number.isFinite)) {
    throw refuse('KEY=LOW:HIGH or KEY=LOW:HIGH:STEP, such as spawner.density=0:100');
  }
  if (low >= high) throw refuse('the low end first, and below the high end');
  if (step !== null && !(step > 0 && stepsIn({ key, low, high, step }) >= 1)) {
    throw refuse('a step above 0 that fits between the ends');
  }
  return { key, low, high, step };
}

export function parseTarget(text: string): Target {
  const [, measure, typed = ''] = /^\s*([^=<>]*[^=<>\s])\s*=(.*)$/.exec(text) ?? [];
  const word = typed.trim().toLowerCase();
  const value = word === 'max' || word === 'min' ? word : parseAmount(typed);
  if (measure && (typeof value === 'string' || Number.isFinite(value))) return { measure, value };
  throw new InputError(
    `Target: found ${quote(text)}, expected MEASURE=VALUE, MEASURE=max or MEASURE=min, such as metrics.objectsPerTile=12.`,
  );
}

export function parseConstraint(text: string): Constraint {
  const plain = text.replace('≤', '<=').replace('≥', '>=');
  const [, measure, relation, typed = ''] = /^\s*([^=<>]*[^=<>\s])\s*([<>]=?)(.*)$/.exec(plain) ?? [];
  const value = parseAmount(typed);
  if (measure && Number.isFinite(value)) return { measure, relation: relation as Constraint['relation'], value };
  throw new InputError(
    `Constraint: found ${quote(text)}, expected MEASURE<=VALUE or MEASURE>=VALUE, such as oracle.track.impassableShare<=0.`,
  );
}

export function parseTolerance(text: string): number {
  const value = parseAmount(text);
  if (value >= 0 && Number.isFinite(value)) return value;
  throw new InputError(`Tolerance: found ${quote(text)}, expected a number from 0 up, in the measure's unit.`);
}

/** The smallest of 1, 2 and 5 times a power of ten that is fine enough. */
export function defaultStep({ low, high }: TypedRange, target: Target, isInteger: boolean): number {
  const least = (high - low) / MAX_STEPS[typeof target.value === 'number' ? 'value' : 'extreme'];
  const exponent = least.toExponential().split('e')[1];
  const steps = [1, 2, 5, 10].map((digit) => Number(`${digit}e${exponent}`));
  return Math.max(steps.find((step) => step >= least * (1 - 1e-9)) as number, isInteger ? 1 : 0);
}

/** As in a sweep, a range includes its high end only if a step lands on it. */
export function stepsIn({ low, high, step }: Range): number {
  return Math.floor((high - low) / step + 1e-9);
}

/** How far `value` lies on the allowed side. Negative on the other. */
export function slackOf({ relation, value: bound }: Constraint, value: number): number {
  return relation.startsWith('<') ? bound - value : value - bound;
}

/** A measure with no value meets no constraint. */
export function holds(constraint: Constraint, value: number | null): boolean {
  if (value === null) return false;
  const slack = slackOf(constraint, value);
  // A mean of equal values may be off in its last bits.
  const rounding = 1e-12 * Math.abs(constraint.value);
  return constraint.relation.endsWith('=') ? slack >= -rounding : slack > rounding;
}

/** The target's measure first. */
export function measuresIn({ target, constraints }: Pick<Goal, 'target' | 'constraints'>): string[] {
  return [...new Set([target, ...constraints].map(({ measure }) => measure))];
}

export function constraintText({ measure, relation, value }: Constraint): string {
  return `${measure}${relation}${value}`;
}
