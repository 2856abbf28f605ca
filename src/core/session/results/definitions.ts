import type { Definition } from '../../analysis/figure';

export const FRAME_DEFINITIONS = {
  interval: {
    label: 'Frame interval',
    unit: 'ms',
    decimals: 1,
    text: 'Time from one frame to the next. Percentiles are by nearest rank, so each is a real frame. Warm-up, paused and hidden frames are left out.',
  },
  work: {
    label: 'Frame work',
    unit: 'ms',
    decimals: 1,
    text: "Time that the page's thread spent in one frame on physics, scans, scenery, drawing and dashboards.",
  },
  averageFps: { label: 'Average FPS', unit: 'fps', decimals: 1, text: 'Measured frames ÷ the time they took.' },
  onePercentLowFps: {
    label: '1% low',
    unit: 'fps',
    decimals: 1,
    text: '1000 ÷ the mean, in milliseconds, of the longest 1% of frame intervals (their number rounded up).',
  },
  lateIntervals: {
    label: 'Late frames',
    unit: '%',
    decimals: 1,
    text: 'Share of frame intervals longer than the budget (16.67 or 33.33 ms) plus half a refresh period, so that the jitter of vertical sync does not count.',
  },
  workOverBudget: {
    label: 'Work over budget',
    unit: '%',
    decimals: 1,
    text: 'Share of frames whose work took longer than the budget (16.67 or 33.33 ms).',
  },
  overhead: {
    label: 'Overhead',
    unit: 'ms',
    decimals: 2,
    text: "Mean time in a frame that the page's thread spent on measuring and not on the game: recording and sending events, computing figures, and updating the dashboards, their layout included. The browser's painting is not in it.",
  },
  overheadShare: {
    label: 'Overhead of a 60 Hz frame',
    unit: '%',
    decimals: 1,
    text: 'Overhead ÷ 16.67 ms. Below 60 FPS the same work falls on fewer frames, which raises it; the share of the time elapsed is given beside it.',
  },
} satisfies Record<string, Definition>;

export const TICK_COST: Definition = {
  label: 'Tick cost',
  unit: 'µs',
  decimals: 0,
  text: 'Time taken to simulate one 0.02 s tick, scans included. It holds no drawing, and none of the work handed to workers. Percentiles are by nearest rank.',
};

export const INTERVAL: Definition = {
  label: '95% interval',
  unit: '',
  decimals: 0,
  text: "Counts are pooled. Neighbouring segments and frames are not independent, so each tile, or logged batch of frames, is one cluster. A share has Wilson's interval with continuity correction at the effective sample size. Any other figure has a jackknife t interval, widened for skew, or none if the tiles are too few or all alike. It describes this one session, not the spread between seeds.",
};
