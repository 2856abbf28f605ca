// Difficulty as tile measures, for the expressive range and for comparisons' histograms.
import { groupBy } from '../../group-by';
import { DIFFICULTY_CAVEAT } from '../difficulty/result';
import type { StretchResult } from '../evaluation/truth/stretch-result';
import type { TileValues } from '../measures/measure-tile';
import type { TileMeasureInfo } from '../measures/tile-measure';
import { SUCCESS_RATE_KEY, WINDOW_KEY } from './difficulty-definitions';
import { rateOf, tightestOf } from './difficulty-views';

const UNDEFINED = `Undefined if no stretch starts on it, or one that does has no success rate. ${DIFFICULTY_CAVEAT}`;

export const DIFFICULTY_TILE_MEASURES: readonly TileMeasureInfo[] = [
  {
    name: SUCCESS_RATE_KEY,
    label: 'Lowest success rate',
    unit: '%',
    decimals: 1,
    isFraction: true,
    text: `Of the stretches that start on the tile. ${UNDEFINED}`,
  },
  {
    name: WINDOW_KEY,
    label: 'Tightest timing window',
    unit: 's',
    decimals: 2,
    minBinWidth: 0.02,
    text: `Of the stretches that start on the tile and need a key change. ${UNDEFINED}`,
  },
];

/** Returns a function from a tile's index to its values. */
export function difficultyByTile(stretches: readonly StretchResult[]): (tile: number) => TileValues {
  const byTile = groupBy(stretches, ({ tile }) => tile);
  return (tile) => {
    const own = byTile.get(tile) ?? [];
    const rates = own.flatMap((finding) => rateOf(finding) ?? []);
    const isKnown = own.length > 0 && rates.length === own.length;
    return {
      [SUCCESS_RATE_KEY]: isKnown ? Math.min(...rates) : null,
      [WINDOW_KEY]: isKnown ? (tightestOf(own)?.difficulty?.window ?? null) : null,
    };
  };
}
