// A tuning's progress: each measure by trial, and the target's measure against each setting.
import type { Marker } from '../analysis/chart';
import { measureLabel } from '../analysis/measure';
import type { ScatterChart } from '../analysis/scatter-chart';
import { axisLabel, fileName, type SweepChart, scaleOf, withUnit } from '../sweep/chart-parts';
import { shortKeys } from '../sweep/grid';
import { amountText, boundText, measureOf, type PlannedTuning, stepsTable, stepsText } from './findings';
import { measuresIn } from './goal';
import { bestOf, meetsConstraints } from './ranking';
import { answerOf, type Step, trialsOf } from './record';

function markersOf({ plan, tuning: { goal } }: PlannedTuning, key: string): Marker[] {
  const measure = measureOf(plan, key);
  const { value } = goal.target;
  const isTarget = key === goal.target.measure && typeof value === 'number';
  return [
    ...(isTarget ? [{ value, label: `Target ${amountText(measure, value)}` }] : []),
    ...goal.constraints
      .filter((one) => one.measure === key)
      .map((one) => ({ ...one, label: `Required ${boundText(measure, one)}` })),
  ].map(({ value, label }) => ({ value: value * scaleOf(measure), label, tone: 'ink' }));
}

type Across = Pick<ScatterChart, 'xLabel' | 'xDomain' | 'isWhole'> & { of(step: Step): number };

function scatter(planned: PlannedTuning, key: string, title: string, { of, ...across }: Across): ScatterChart {
  const { plan, tuning } = planned;
  const measure = measureOf(plan, key);
  const scale = scaleOf(measure);
  const pointsOf = (steps: readonly Step[]): ScatterChart['groups'][number]['points'] =>
    steps.map((step) => {
      const { value, interval } = step.readings[key];
      const y = value === null ? null : value * scale;
      return { x: of(step), y, interval: interval && [interval[0] * scale, interval[1] * scale] };
    });
  const trials = trialsOf(tuning);
  const isAllowed = ({ readings }: Step): boolean => meetsConstraints(tuning.goal, readings);
  const answer = answerOf(tuning);
  const groups: ScatterChart['groups'] = [
    { label: 'Trial', tone: 'primary', symbol: 'circle', points: pointsOf(trials.filter(isAllowed)) },
    {
      label: 'Breaks a constraint',
      tone: 'alert',
      symbol: 'cross',
      points: pointsOf(trials.filter((one) => !isAllowed(one))),
    },
    { label: 'New seeds', tone: 'player', symbol: 'diamond', points: pointsOf(answer ? [answer] : []) },
  ];
  return {
    kind: 'scatter',
    title,
    ...across,
    yLabel: withUnit(measureLabel(measure), measure.definition.unit),
    groups: groups.filter(({ points }) => points.length > 0),
    line: [],
    markers: markersOf(planned, key),
  };
}

/** The progress of the target's measure comes first. */
export function tuningCharts(planned: PlannedTuning): SweepChart[] {
  const { plan, tuning } = planned;
  const { goal } = tuning;
  const trials = trialsOf(tuning);
  const byTrial: Across = {
    xLabel: 'Trial',
    xDomain: [1, trials.length + 1],
    isWhole: true,
    of: (step) => (step.isConfirmation ? trials.length + 1 : step.trial),
  };
  const progress = measuresIn(goal).map((key) => {
    const measure = measureOf(plan, key);
    const line = trials.flatMap(({ trial }, i) => {
      const { value } = bestOf(goal, trials.slice(0, i + 1)).readings[key];
      return value === null ? [] : { x: trial, y: value * scaleOf(measure) };
    });
    return {
      chart: { ...scatter(planned, key, `${measureLabel(measure)} by trial`, byTrial), line },
      caption:
        'Each trial with its 95% interval over seeds. The line follows the best trial so far. Confirmations stand after the last trial.',
    };
  });
  const others = goal.ranges.length > 1 ? ' The other settings differ between trials too.' : '';
  const responses = goal.ranges.map(({ key, low, high, step }) => ({
    chart: scatter(planned, goal.target.measure, `Trials by ${shortKeys(key)}`, {
      xLabel: axisLabel(planned, key),
      xDomain: [low, high],
      isWhole: [low, step].every(Number.isInteger),
      of: ({ settings }) => settings[key],
    }),
    caption: `Where the search looked, and what it found there.${others}`,
  }));
  const data = { table: stepsTable(tuning), display: stepsText(planned) };
  return [progress[0], ...responses, ...progress.slice(1)].map((drawn) => {
    const { title } = drawn.chart;
    return { ...drawn, ...data, title, name: fileName(title) };
  });
}
