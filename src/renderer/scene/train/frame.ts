// Everything needed to draw one frame of a train session. It does not import three.js.
import type { SceneryState } from '../../../core/scenery/playback';
import type { SceneryTables, Side } from '../../../core/scenery/scenery-tables';
import type { Shot } from '../stage/orbit';

export type Seat = Side | 'aisle';

export interface TrainFrame {
  tables: SceneryTables;
  state: SceneryState;
  /** Both may lie between two ticks. */
  travel: number;
  tick: number;
  seat: Seat;
  /** A free camera, which overrides `seat`. */
  shot?: Shot | null;
  highlighted: readonly number[];
}

/** Metres above the rails. */
const EYE_HEIGHT = 2.42;

/** Out of a window and a little forward, or down the aisle. The target is far enough off for a free camera to circle. */
export function shotFrom({ seat, travel }: Pick<TrainFrame, 'seat' | 'travel'>): Shot {
  if (seat === 'aisle')
    return { eye: [0, EYE_HEIGHT + 0.15, travel - 1.5], target: [0, EYE_HEIGHT - 0.6, travel + 20] };
  const sign = seat === 'left' ? -1 : 1;
  return { eye: [sign * 0.2, EYE_HEIGHT, travel - 0.25], target: [sign * 20, EYE_HEIGHT - 0.5, travel + 3] };
}
