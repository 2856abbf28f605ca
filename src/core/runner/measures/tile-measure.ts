import type { Definition } from '../../analysis/figure';
import type { TileEvent } from '../model/events';
import type { Interval } from '../model/geometry';
import type { CrossSection } from './cross-sections';

/** A tile as it was generated, before any removal. */
export interface TileToMeasure extends Pick<TileEvent, 'zStart' | 'zEnd' | 'ground' | 'objects'> {
  /** The left and right edges of the scanned corridor. */
  corridor: Interval;
  /** Lines across the tile at ground level, in order of z. Empty if the whole level has no ground. */
  sections: readonly CrossSection[];
}

export interface TileMeasureInfo extends Definition {
  /** One camelCase word. Results are named `measures.NAME`. */
  name: string;
  /** Set if every value lies from 0 to 1. Plots then show that whole range, and intervals stay inside it. */
  isFraction?: boolean;
  /** Of a histogram. By default 1. */
  minBinWidth?: number;
}

export interface TileMeasure extends TileMeasureInfo {
  /** Null where the measure is undefined. The result is rounded to three decimals. */
  measure(tile: TileToMeasure): number | null;
}

/** Ends the definition of a measure that reads `sections`. */
export const AT_GROUND_LEVEL =
  "It is measured at ground level from the tile's own objects, so a ramp or a raised floor counts as an obstacle. Undefined on a level with no ground.";
