// Frame time and tick cost, as the window and the report show them.
import type { HistogramChart } from '../../analysis/chart';
import type { Spread } from '../../analysis/distribution';
import { type Definition, type Figure, figure, rateFigure } from '../../analysis/figure';
import { formatCount, formatNumber, formatValue } from '../../analysis/format';
import { numberColumn, type ReportBlock, type ReportSection, textColumn } from '../../analysis/report-document';
import type { Dashboard } from '../results';
import { FRAME_DEFINITIONS, TICK_COST } from './definitions';
import {
  BUDGETS,
  type Budget,
  type FrameTally,
  type FrameTime,
  lateSlack,
  summariseFrames,
  WORK_PARTS,
} from './frames';
import { overheadFigures } from './overhead';
import type { SessionTally } from './tally';

/** The R20 preferred numbers: twenty even steps to a decade, none of whose edges splits a common refresh period. */
const DECADE = [100, 112, 125, 140, 160, 180, 200, 224, 250, 280, 315, 355, 400, 450, 500, 560, 630, 710, 800, 900];

/** The same in every session, so that histograms can be compared: 10 to 100,000. */
const TICK_EDGES = [...[1, 10, 100, 1000].flatMap((scale) => DECADE.map((step) => (step * scale) / 10)), 100_000];
/** 0.1 to 1,000. */
const FRAME_EDGES = TICK_EDGES.map((edge) => Math.round(edge * 10) / 1000);

const STATISTICS = ['mean', 'p50', 'p95', 'p99', 'max'] as const;

function frameChart({ times }: FrameTally): HistogramChart {
  return {
    kind: 'histogram',
    title: 'Histogram of frame intervals and frame work',
    xLabel: 'Frame time (ms)',
    yLabel: 'Frames',
    edges: FRAME_EDGES,
    logarithmic: true,
    ticks: [0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000],
    series: [
      { label: 'Interval', tone: 'primary', counts: times.interval.histogram(FRAME_EDGES) },
      { label: 'Work', tone: 'secondary', counts: times.work.histogram(FRAME_EDGES) },
    ],
    markers: Object.values(BUDGETS).map((value) => ({ value, label: `${value} ms`, tone: 'alert' })),
  };
}

function tickChart({ tickCost }: SessionTally): HistogramChart {
  return {
    kind: 'histogram',
    title: 'Histogram of tick cost',
    xLabel: 'Tick cost (µs)',
    yLabel: 'Ticks',
    edges: TICK_EDGES,
    logarithmic: true,
    ticks: [10, 100, 1000, 10_000, 100_000],
    series: [{ label: 'Tick cost', tone: 'primary', counts: tickCost.histogram(TICK_EDGES) }],
    markers: [{ value: 20_000, label: 'real time, 20 ms', tone: 'alert' }],
  };
}

function spreadFigures(key: string, definition: Definition, spread: Spread | null): Figure[] {
  return STATISTICS.map((name) => figure(`${key}.${name}`, definition, spread?.[name] ?? null, { of: name }));
}

function frameRateFigures(frameTime: FrameTime): Figure[] {
  const basis = formatCount(frameTime.frames, 'frame');
  const speeds = (['averageFps', 'onePercentLowFps'] as const).map((key) =>
    figure(`frameTime.${key}`, FRAME_DEFINITIONS[key], frameTime[key], { basis }),
  );
  const shares = (['lateIntervals', 'workOverBudget'] as const).flatMap((key) =>
    Object.entries(BUDGETS).map(([budget, ms]) => {
      const rate = frameTime[key][budget as Budget];
      return rateFigure(`frameTime.${key}.${budget}`, FRAME_DEFINITIONS[key], rate, 'frame', `${ms} ms`);
    }),
  );
  return [...speeds, ...shares];
}

export function timingPanel(tally: SessionTally, intervals: boolean): Dashboard['timing'] {
  if (!tally.frames) {
    const figures = spreadFigures('tickCost', TICK_COST, tally.tickCost.spread());
    return { title: 'Tick cost', chart: tickChart(tally), figures };
  }
  const frameTime = summariseFrames(tally.frames, intervals);
  const figures = [
    ...frameRateFigures(frameTime),
    ...overheadFigures(frameTime.overhead),
    ...spreadFigures('frameTime.interval', FRAME_DEFINITIONS.interval, frameTime.interval),
    ...spreadFigures('frameTime.work', FRAME_DEFINITIONS.work, frameTime.work),
  ];
  return { title: 'Frame time', chart: frameChart(tally.frames), figures };
}

function spreadTable(unit: string, decimals: number, rows: [string, Spread | null][]): ReportBlock {
  return {
    kind: 'table',
    columns: [textColumn('', 2), ...STATISTICS.map((name) => numberColumn(`${name} (${unit})`))],
    rows: rows.map(([label, spread]) => [
      label,
      ...STATISTICS.map((name) => (spread ? formatNumber(spread[name], decimals) : 'unavailable')),
    ]),
  };
}

export function timingSection(tally: SessionTally): ReportSection {
  const { title, chart } = timingPanel(tally, false);
  const bins = 'The bins are the same in every session; the outer ones also hold what lies beyond them.';
  if (!tally.frames) {
    const spread = tally.tickCost.spread();
    const text =
      'This session was headless: nothing was drawn, so it says nothing about how smoothly a game would run.';
    return {
      title,
      blocks: [
        { kind: 'paragraph', text },
        {
          kind: 'chart',
          chart,
          height: 150,
          caption: `The cost of ${formatCount(spread?.count ?? 0, 'tick')}. ${bins}`,
        },
        spreadTable('µs', 1, [['Tick cost', spread]]),
      ],
    };
  }
  const frameTime = summariseFrames(tally.frames, true);
  const { refreshHz } = tally.frames;
  const text =
    `Of the frames logged, ${formatNumber(frameTime.frames)} were measured and ${formatNumber(frameTime.leftOut)} left out as warm-up, paused, hidden or without a drawing context. ` +
    `A tick was waiting for a late worker in ${formatCount(frameTime.held, 'measured frame')}. ` +
    `At ${formatValue(refreshHz, 'Hz', 0)}, an interval is late once it is ${formatValue(lateSlack(refreshHz), 'ms', 2)} past a budget.`;
  return {
    title,
    blocks: [
      { kind: 'paragraph', text },
      { kind: 'chart', chart, height: 160, caption: `Frame intervals and work, against the two budgets. ${bins}` },
      { kind: 'figures', figures: [...frameRateFigures(frameTime), ...overheadFigures(frameTime.overhead)] },
      spreadTable('ms', 2, [
        ['Frame interval', frameTime.interval],
        ['Frame work', frameTime.work],
        ...WORK_PARTS.map((part): [string, Spread | null] => [`– ${part}`, frameTime.parts[part]]),
        ['GPU time', frameTime.gpu],
      ]),
    ],
  };
}
