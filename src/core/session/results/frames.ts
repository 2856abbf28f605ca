// Frame time: what is kept of each frame, and the statistics of those that were measured.

import { estimateRate } from '../../analysis/clustered';
import { createDistribution, type Distribution, type Spread } from '../../analysis/distribution';
import { createNumberRows, type NumberRows } from '../../analysis/number-rows';
import { divide, nearestRank, type Rate, sum } from '../../analysis/statistics';
import { roundToMilli } from '../../math/portable';
import { FRAME_STATES, type FramesEvent } from '../events';
import { addOverhead, createOverheadTally, type Overheads, type OverheadTally, summariseOverhead } from './overhead';

/** Milliseconds that a frame may take at 60 and at 30 frames a second. */
export const BUDGETS = { over60: 16.67, over30: 33.33 } as const;
export type Budget = keyof typeof BUDGETS;

export const WORK_PARTS = ['physics', 'scans', 'scenery', 'drawing', 'dashboards'] as const;
export type WorkPart = (typeof WORK_PARTS)[number];

const TIMES = ['interval', 'work', ...WORK_PARTS, 'gpu'] as const;
const COLUMNS = ['tick', 'state', 'held', 'dashboardsShown', ...TIMES] as const;
type Time = (typeof TIMES)[number];

/** Measured frames, and how many of them exceeded each budget. */
type Overruns = { frames: number } & Record<'interval' | 'work', Record<Budget, number>>;

export interface FrameTally {
  refreshHz: number;
  /** Every frame. `state` indexes FRAME_STATES, and `gpu` is NaN where it is unavailable. */
  log: NumberRows<(typeof COLUMNS)[number]>;
  times: Record<Time, Distribution>;
  leftOut: number;
  held: number;
  overhead: OverheadTally;
  overruns: Overruns;
  /** One for each `frames` event: the clusters of an interval, since slow frames come in runs. */
  batches: Overruns[];
}

/** In milliseconds. */
export interface FrameTime {
  /** Measured frames, which are all that the other figures count. */
  frames: number;
  leftOut: number;
  held: number;
  averageFps: number | null;
  onePercentLowFps: number | null;
  interval: Spread | null;
  work: Spread | null;
  parts: Record<WorkPart, Spread | null>;
  gpu: Spread | null;
  overhead: Overheads;
  lateIntervals: Record<Budget, Rate>;
  workOverBudget: Record<Budget, Rate>;
}

function noOverruns(): Overruns {
  return { frames: 0, interval: { over60: 0, over30: 0 }, work: { over60: 0, over30: 0 } };
}

export function createFrameTally(refreshHz: number): FrameTally {
  const times = Object.fromEntries(TIMES.map((name) => [name, createDistribution(1000)])) as FrameTally['times'];
  return {
    refreshHz,
    log: createNumberRows(COLUMNS),
    times,
    leftOut: 0,
    held: 0,
    overhead: createOverheadTally(),
    overruns: noOverruns(),
    batches: [],
  };
}

/** An interval is late only this many milliseconds past a budget, so that the jitter of vertical sync does not count. */
export function lateSlack(refreshHz: number): number {
  return 1000 / refreshHz / 2;
}

function countOverruns(overruns: Overruns, interval: number, work: number, slack: number): void {
  overruns.frames++;
  if (interval > BUDGETS.over60 + slack) overruns.interval.over60++;
  if (interval > BUDGETS.over30 + slack) overruns.interval.over30++;
  if (work > BUDGETS.over60) overruns.work.over60++;
  if (work > BUDGETS.over30) overruns.work.over30++;
}

export function addFrames(tally: FrameTally, event: FramesEvent): void {
  const batch = noOverruns();
  const slack = lateSlack(tally.refreshHz);
  const partColumns = WORK_PARTS.map((part) => event[part]);
  const partTimes = WORK_PARTS.map((part) => tally.times[part]);
  event.state.forEach((state, i) => {
    const interval = roundToMilli(event.interval[i]);
    const parts = partColumns.map((column) => roundToMilli(column[i]));
    const work = roundToMilli(sum(parts));
    const gpu = roundToMilli(event.gpu[i] ?? NaN);
    const flags = [Number(event.held[i]), Number(event.dashboardsShown[i])];
    tally.log.push(event.atTick[i], FRAME_STATES.indexOf(state), ...flags, interval, work, ...parts, gpu);
    // A row that lacks a time, as only a damaged log can have, would corrupt every statistic.
    if (state !== 'measured' || Number.isNaN(interval + work)) {
      tally.leftOut++;
      return;
    }
    tally.times.interval.add(interval);
    tally.times.work.add(work);
    for (let part = 0; part < parts.length; part++) partTimes[part].add(parts[part]);
    if (!Number.isNaN(gpu)) tally.times.gpu.add(gpu);
    if (event.held[i]) tally.held++;
    addOverhead(tally.overhead, event.dashboardsShown[i], event.dashboards[i], interval);
    countOverruns(batch, interval, work, slack);
    countOverruns(tally.overruns, interval, work, slack);
  });
  tally.batches.push(batch);
}

export function summariseFrames(tally: FrameTally, intervals: boolean): FrameTime {
  const { times, overruns, batches, leftOut, held } = tally;
  const interval = times.interval.spread();
  const share = (time: 'interval' | 'work', budget: Budget): Rate =>
    estimateRate<Overruns>(
      { count: (unit) => unit[time][budget], total: (unit) => unit.frames },
      overruns,
      intervals ? batches : null,
    );
  return {
    frames: overruns.frames,
    leftOut,
    held,
    averageFps: interval && divide(1000, interval.mean),
    onePercentLowFps: interval && divide(1000, times.interval.meanOfLargest(nearestRank(1, interval.count))),
    interval,
    work: times.work.spread(),
    parts: Object.fromEntries(WORK_PARTS.map((part) => [part, times[part].spread()])) as FrameTime['parts'],
    gpu: times.gpu.spread(),
    overhead: summariseOverhead(tally.overhead),
    lateIntervals: { over60: share('interval', 'over60'), over30: share('interval', 'over30') },
    workOverBudget: { over60: share('work', 'over60'), over30: share('work', 'over30') },
  };
}
