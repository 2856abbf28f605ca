// A tuning in words and tables, the same in the terminal, the window and the PDF.
import { formatCount, formatNumber, formatSpan, formatValue } from '../analysis/format';
import type { TextTable } from '../analysis/latex';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import { numberColumn, textColumn } from '../analysis/report-document';
import { type Cell, type Table, tableOf } from '../analysis/table';
import { InputError, quote } from '../input-error';
import { DIFFICULTY_CAVEAT } from '../runner/difficulty/result';
import { describeValues, shortKeys } from '../sweep/grid';
import { measuresOf } from '../sweep/measures';
import type { SweepPlan } from '../sweep/plan';
import { sourceName, sweepTitle } from '../sweep/title';
import { isDifficulty } from './check';
import { type Constraint, type Goal, holds, measuresIn } from './goal';
import { latticeOf } from './lattice';
import { bestOf, isWithin, meetsConstraints } from './ranking';
import { answerOf, type Reading, runsMade, type Step, type Tuning, trialsOf } from './record';

const RELATIONS = { '<=': 'at most', '>=': 'at least', '<': 'below', '>': 'above' };

export interface PlannedTuning {
  plan: SweepPlan;
  tuning: Tuning;
}

export function measureOf(plan: SweepPlan, key: string): MeasureInfo {
  const measure = measuresOf(plan).find((one) => one.key === key);
  if (measure) return measure;
  throw new InputError(`The tuning: found ${quote(key)}, expected one of its sweep's measures.`);
}

/** A number that the user gave keeps all of its digits. */
export function amountText({ definition: { unit } }: MeasureInfo, value: number): string {
  const shown = Number((unit === '%' ? 100 * value : value).toPrecision(10));
  return `${shown}${unit === '%' ? unit : unit && ` ${unit}`}`.replace('-', '−');
}

export function readingText({ definition: { unit, decimals } }: MeasureInfo, { value, interval }: Reading): string {
  if (value === null) return 'no value';
  return formatValue(value, unit, decimals) + (interval ? ` (${formatSpan(interval, unit, decimals)})` : '');
}

export function boundText(measure: MeasureInfo, { relation, value }: Constraint): string {
  return `${RELATIONS[relation]} ${amountText(measure, value)}`;
}

function wantedText(plan: SweepPlan, { target: { measure, value } }: Goal): string {
  if (typeof value === 'number') return amountText(measureOf(plan, measure), value);
  return value === 'max' ? 'as high as possible' : 'as low as possible';
}

export function goalText(plan: SweepPlan, goal: Goal): string {
  const limits = goal.constraints.map((one) => {
    const measure = measureOf(plan, one.measure);
    return `${measureLabel(measure)}: ${boundText(measure, one)}.`;
  });
  return [`${measureLabel(measureOf(plan, goal.target.measure))}: ${wantedText(plan, goal)}.`, ...limits].join(' ');
}

/** Of the tuning, or of the sweep if it is none. */
export function titleOf(plan: SweepPlan, tuning: Tuning | null): string {
  if (!tuning) return sweepTitle(plan);
  const { measure, value } = tuning.goal.target;
  const subject = `Tuning ${measure} to ${value}`;
  return plan.name || [sourceName(plan), subject].filter(Boolean).join(': ');
}

export function seedsText({ seeds: [first, last] }: Step): string {
  return first === last ? String(first) : `${first}–${last}`;
}

function seedsPhrase(step: Step): string {
  return `${step.seeds[0] === step.seeds[1] ? 'seed' : 'seeds'} ${seedsText(step)}`;
}

/** `gap=3.5, height=1`. */
export function settingsText({ settings }: Step): string {
  return shortKeys(describeValues(settings));
}

/** The answer, or else the best trial so far. */
function leadingStep(tuning: Tuning): Step | null {
  return answerOf(tuning) ?? (tuning.steps.length > 0 ? bestOf(tuning.goal, trialsOf(tuning)) : null);
}

export function headline({ tuning }: PlannedTuning): string {
  const step = leadingStep(tuning);
  if (!step) return 'No trial has finished yet';
  const words = { met: 'Met at', 'out-of-reach': 'Not reached. The nearest is', unconfirmed: 'Not confirmed at' };
  return `${tuning.outcome ? words[tuning.outcome.status] : 'The best so far is'} ${settingsText(step)}`;
}

function shortfall(tuning: Tuning): string {
  const { measure, value: wanted } = tuning.goal.target;
  const allowed = trialsOf(tuning).filter(({ readings }) => meetsConstraints(tuning.goal, readings));
  if (allowed.length === 0) return 'No trial met every constraint.';
  const values = allowed.flatMap(({ readings }) => readings[measure].value ?? []);
  if (values.length === 0)
    return 'The measure had no value in any trial that met the constraints. Longer runs may give it one.';
  const [least, greatest] = [Math.min(...values), Math.max(...values)];
  if (least < Number(wanted) && Number(wanted) < greatest) {
    return 'Trials fell on both sides of the target, but none near enough. A finer step or a wider tolerance may meet it.';
  }
  const within = tuning.goal.constraints.length > 0 ? ' that met the constraints' : '';
  return `Every trial${within} fell ${greatest < Number(wanted) ? 'below' : 'above'} the target.`;
}

function isMetByInterval({ goal, outcome, steps }: Tuning): boolean {
  return outcome?.status === 'met' && !isWithin(goal, steps[steps.length - 1].readings, outcome.tolerance);
}

/** What the outcome rests on, and what it cost. */
export function explanation({ tuning }: PlannedTuning): string {
  const { goal, outcome } = tuning;
  const answer = answerOf(tuning);
  const cost = `${formatCount(trialsOf(tuning).length, 'trial')} took ${formatCount(runsMade(tuning), 'run')}`;
  if (!outcome || !answer) return `${cost} so far. Nothing has been confirmed on new seeds yet.`;
  const seeds = `${seedsPhrase(answer)}, which the search never used`;
  const verdicts = {
    met: `Confirmed on ${seeds}${isMetByInterval(tuning) ? ': their 95% interval holds the target' : ''}.`,
    'out-of-reach': `${shortfall(tuning)} The estimate is from ${seeds}.`,
    unconfirmed: `The goal did not hold on all of the seeds, so it may need more seeds, longer runs or looser bounds. The estimate is from ${seeds}.`,
  };
  const gridRuns = latticeOf(goal.ranges).cells * goal.seeds;
  const grid = gridRuns > runsMade(tuning) ? `; a sweep with the same steps has ${formatNumber(gridRuns)}` : '';
  return `${verdicts[outcome.status]} ${cost}${grid}.`;
}

export function tuningWarnings({ tuning }: PlannedTuning): string[] {
  const { goal, outcome, steps } = tuning;
  const earlier = steps.filter((step) => step.isConfirmation).length - 1;
  const answer = answerOf(tuning);
  const atEnds = goal.ranges.filter(({ key, low, high, step }) => {
    const value = answer?.settings[key] ?? Number.NaN;
    return value === low || value + step * (1 - 1e-9) > high;
  });
  const texts = [
    measuresIn(goal).some(isDifficulty) && DIFFICULTY_CAVEAT,
    outcome?.wasCutShort && 'The search stopped at its limit of runs, so better settings may exist.',
    outcome &&
      earlier > 0 &&
      `${formatCount(earlier, 'earlier answer')} failed on new seeds, which then joined the search. Each further attempt makes a lucky confirmation more likely.`,
    atEnds.length > 0 &&
      (outcome?.status === 'out-of-reach' || outcome?.tolerance === null) &&
      `The answer is at an end of the range of ${shortKeys(atEnds.map(({ key }) => key).join(' and '))}. If that can be widened, it may do better.`,
    goal.seeds === 1 && 'One seed gives no interval, and cannot tell noise from a miss.',
    ...tuning.warnings,
  ];
  return [...new Set(texts.flatMap((text) => text || []))];
}

/** The goal's measures at the leading step, in the search and on the new seeds. */
export function answerTable({ plan, tuning }: PlannedTuning): TextTable {
  const { goal, outcome } = tuning;
  const step = leadingStep(tuning);
  const shown = [trialsOf(tuning).find(({ trial }) => trial === step?.trial), answerOf(tuning)].flatMap(
    (one) => one ?? [],
  );
  const row = (key: string, wanted: string, constraint?: Constraint): string[] => {
    const measure = measureOf(plan, key);
    const cells = shown.map(({ readings }) => {
      const isBroken = constraint && !holds(constraint, readings[key].value);
      return readingText(measure, readings[key]) + (isBroken ? ', fails' : '');
    });
    return [measureLabel(measure), wanted, ...cells];
  };
  const tolerance = outcome?.tolerance && Number(outcome.tolerance.toPrecision(3));
  const within =
    tolerance && !isMetByInterval(tuning) ? ` ± ${amountText(measureOf(plan, goal.target.measure), tolerance)}` : '';
  return {
    columns: [
      textColumn('Measure', 2.2),
      textColumn('Wanted', 1.6),
      ...shown.map((one) => numberColumn(`${one.isConfirmation ? 'New' : 'Search'} ${seedsPhrase(one)}`, 2.2)),
    ],
    rows: [
      row(goal.target.measure, wantedText(plan, goal) + within),
      ...goal.constraints.map((one) => row(one.measure, boundText(measureOf(plan, one.measure), one), one)),
    ],
  };
}

export function stepsText({ plan, tuning: { goal, steps } }: PlannedTuning): TextTable {
  const measures = measuresIn(goal).map((key) => measureOf(plan, key));
  return {
    columns: [
      textColumn('Trial', 1.2),
      ...goal.ranges.map(({ key }) => numberColumn(shortKeys(key), Math.max(0.8, 0.1 * shortKeys(key).length))),
      numberColumn('Seeds', 0.8),
      ...measures.map((measure) => numberColumn(measureLabel(measure), 2.2)),
    ],
    rows: steps.map((step) => [
      formatNumber(step.trial) + (step.isConfirmation ? ' again' : ''),
      ...goal.ranges.map(({ key }) => String(step.settings[key])),
      seedsText(step),
      ...measures.map((measure) => readingText(measure, step.readings[measure.key])),
    ]),
  };
}

/** trials.csv. */
export function stepsTable({ goal, steps }: Tuning): Table {
  type Column = [name: string, read: (step: Step) => Cell];
  const columns: Column[] = [
    ['trial', (step) => step.trial],
    ['stage', (step) => (step.isConfirmation ? 'confirmation' : 'search')],
    ['firstSeed', (step) => step.seeds[0]],
    ['lastSeed', (step) => step.seeds[1]],
    ...goal.ranges.map(({ key }): Column => [`set.${key}`, (step) => step.settings[key]]),
    ...measuresIn(goal).flatMap((key): Column[] => [
      [key, (step) => step.readings[key].value],
      [`${key}.low`, (step) => step.readings[key].interval?.[0] ?? null],
      [`${key}.high`, (step) => step.readings[key].interval?.[1] ?? null],
    ]),
  ];
  return tableOf('trials', () => steps, Object.fromEntries(columns));
}
