import { asymmetry } from './asymmetry';
import { corridorIntrusion } from './corridor-intrusion';
import { narrowestOpening } from './narrowest-opening';
import { objects } from './objects';
import { prefabVariety } from './prefab-variety';
import type { TileMeasure } from './tile-measure';

/** Summaries, dashboards, reports, CSV files and sweeps all follow this list. Add to its end: the order is that of the columns. */
export const TILE_MEASURES: readonly TileMeasure[] = [
  objects,
  narrowestOpening,
  corridorIntrusion,
  asymmetry,
  prefabVariety,
];
