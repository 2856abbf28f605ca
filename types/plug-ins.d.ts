// The interfaces of Outrider's plug-ins. Each is a JavaScript module whose default export has one of these types.
import type { Tile as MeasuredTile, Stretch, World } from './content';
import type { PlugIn } from './generator';

export type { Ground, Hit, Mesh, Obstacle as PlacedObstacle, Player, Start } from './content';
export type * from './generator';
export type { MeasuredTile, Stretch, World };

type Values = Record<string, number | boolean | string>;

/** Each parameter becomes the setting `detectors.NAME.PARAM`. */
export interface Detector<Params = Values> extends PlugIn<Params> {
  /** When it flags, in a sentence. */
  help?: string;
  /**
   * True if the way is blocked, or a score from 0 to 1, which flags from 0.5.
   * Called once for each scope of each stretch.
   */
  detect(stretch: Stretch, world: World, params: Params): boolean | number | Promise<boolean | number>;
}

/** Each parameter becomes the setting `metrics.NAME.PARAM`. */
export interface Metric<Params = Values> extends PlugIn<Params> {
  /** What it measures, in a sentence. */
  help?: string;
  unit?: string;
  /** Null where the metric is undefined. Called once for each tile. */
  measure(tile: MeasuredTile, world: World, params: Params): number | null | Promise<number | null>;
}
