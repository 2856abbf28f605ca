// Round bins for a tile measure, shared by the expressive range and by comparisons.
import type { BinnedAxis } from '../../analysis/range-chart';
import { niceStep } from '../../math/nice-step';
import { roundToMilli } from '../../math/portable';
import { TILE_DEFINITIONS, type TileMeasure, type TileMeasures } from './measures';

const MAX_BINS = 14;
const MIN_BINS = 4;
/** These run from 0 to 1 whatever the tiles, so that any two plots of them are alike. */
const SHARES: readonly TileMeasure[] = ['corridorIntrusion', 'asymmetry'];

export interface Binning {
  /** In the units that are shown: a share is a percentage. */
  axis: BinnedAxis;
  /** A bin holds its lower edge; the last holds its upper edge too. Null where the measure is undefined. */
  binOf(tile: TileMeasures): number | null;
}

export function binTiles(measure: TileMeasure, tiles: readonly TileMeasures[]): Binning {
  const { label, unit, decimals } = TILE_DEFINITIONS[measure];
  const isWhole = decimals === 0;
  const isShare = SHARES.includes(measure);
  const top = tiles.reduce((most, tile) => Math.max(most, tile[measure] ?? 0), 0) + (isWhole ? 1 : 0);
  const step = isShare ? 0.1 : niceStep(top, MAX_BINS);
  const count = isShare ? 10 : Math.max(MIN_BINS, Math.ceil(top / step));
  const edges = Array.from({ length: count + 1 }, (_, i) => roundToMilli(i * step * (unit === '%' ? 100 : 1)));
  return {
    axis: { label: unit ? `${label} (${unit})` : label, edges, isWhole },
    binOf({ [measure]: value }) {
      // Measures are in thousandths, and 0.3 ÷ 0.1 is a little under 3.
      return value === null ? null : Math.min(count - 1, Math.floor(Math.round(1000 * value) / (1000 * step)));
    },
  };
}
