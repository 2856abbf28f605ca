// Round bins for a tile measure, shared by the expressive range and by comparisons.
import type { BinnedAxis } from '../../analysis/range-chart';
import { niceStep } from '../../math/nice-step';
import type { TileValues } from './measure-tile';
import type { TileMeasureInfo } from './tile-measure';

const MAX_BINS = 14;
const MIN_BINS = 4;

/** Drops rounding error: 0.3 ÷ 0.1 is a little under 3 in floating point. */
const tidy = (value: number): number => Number(value.toPrecision(12));

export interface Binning {
  /** In the units that are shown: a share is a percentage. */
  axis: BinnedAxis;
  /** A bin holds its lower edge; the last holds its upper edge too. Null where the measure is undefined. */
  binOf(tile: TileValues): number | null;
}

export function binTiles(
  { name, label, unit, decimals, isFraction, minBinWidth = 1 }: TileMeasureInfo,
  tiles: readonly TileValues[],
): Binning {
  const isWhole = decimals === 0 && !isFraction;
  const bottom = tiles.reduce((min, tile) => Math.min(min, tile[name] ?? 0), 0);
  const top = tiles.reduce((max, tile) => Math.max(max, tile[name] ?? 0), 0) + (isWhole ? 1 : 0);
  const step = isFraction ? 0.1 : minBinWidth * niceStep((top - bottom) / minBinWidth, MAX_BINS);
  const first = Math.floor(tidy(bottom / step));
  const count = isFraction ? 10 : Math.max(MIN_BINS, Math.ceil(tidy(top / step)) - first);
  const scale = unit === '%' ? 100 : 1;
  const edges = Array.from({ length: count + 1 }, (_, i) => tidy((first + i) * step * scale));
  return {
    axis: { label: unit ? `${label} (${unit})` : label, edges, isWhole },
    binOf: ({ [name]: value = null }) =>
      value === null ? null : Math.min(count - 1, Math.floor(tidy(value / step)) - first),
  };
}
