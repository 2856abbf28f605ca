// The time that recording and the dashboards take on the page's thread, with the dashboards shown and hidden.
import { type Figure, figure } from '../../analysis/figure';
import { formatCount, formatValue } from '../../analysis/format';
import { FRAME_DEFINITIONS } from './definitions';

const FRAME_MS_AT_60_HZ = 1000 / 60;

/** Sums over measured frames. */
interface Spent {
  frames: number;
  overheadMs: number;
  elapsedMs: number;
}

export type OverheadTally = Record<'all' | 'shown' | 'hidden', Spent>;

export interface Overhead {
  frames: number;
  /** The mean for a frame. */
  ms: number;
  /** As a share of a 60 Hz frame. */
  share: number;
  /** As a share of the elapsed time. Unlike the other two, it does not rise as the frame rate falls. */
  shareOfTime: number;
}

/** Null where there is no such frame. */
export type Overheads = Record<keyof OverheadTally, Overhead | null>;

export function createOverheadTally(): OverheadTally {
  const nothing = (): Spent => ({ frames: 0, overheadMs: 0, elapsedMs: 0 });
  return { all: nothing(), shown: nothing(), hidden: nothing() };
}

export function addOverhead(tally: OverheadTally, isShown: boolean, overheadMs: number, intervalMs: number): void {
  for (const spent of [tally.all, isShown ? tally.shown : tally.hidden]) {
    spent.frames++;
    spent.overheadMs += overheadMs;
    spent.elapsedMs += intervalMs;
  }
}

function overheadOf({ frames, overheadMs, elapsedMs }: Spent): Overhead | null {
  if (elapsedMs === 0) return null;
  const ms = overheadMs / frames;
  return { frames, ms, share: ms / FRAME_MS_AT_60_HZ, shareOfTime: overheadMs / elapsedMs };
}

export function summariseOverhead({ all, shown, hidden }: OverheadTally): Overheads {
  return { all: overheadOf(all), shown: overheadOf(shown), hidden: overheadOf(hidden) };
}

/** Frames with the dashboards shown and hidden are told apart if any was hidden. */
export function overheadFigures(overheads: Overheads): Figure[] {
  const kinds = overheads.hidden ? (['all', 'shown', 'hidden'] as const) : (['all'] as const);
  return kinds.flatMap((kind) => {
    const overhead = overheads[kind];
    if (!overhead && kind !== 'all') return [];
    const key = `frameTime.overhead.${kind}`;
    const of = kind === 'all' ? undefined : `dashboards ${kind}`;
    return [
      figure(`${key}.ms`, FRAME_DEFINITIONS.overhead, overhead?.ms ?? null, {
        of,
        basis: formatCount(overhead?.frames ?? 0, 'frame'),
      }),
      figure(`${key}.share`, FRAME_DEFINITIONS.overheadShare, overhead?.share ?? null, {
        of,
        basis: overhead ? `${formatValue(overhead.shareOfTime, '%', 1)} of the time elapsed` : '',
      }),
    ];
  });
}
