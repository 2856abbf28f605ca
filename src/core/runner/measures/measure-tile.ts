// Applies the tile measures to one tile, and averages them over many.
import { clusteredRatio } from '../../analysis/clustered';
import type { Definition } from '../../analysis/figure';
import type { Rate } from '../../analysis/statistics';
import { roundToMilli } from '../../math/portable';
import { type RunnerHeader, trackExtent } from '../model/content';
import type { TileEvent } from '../model/events';
import { footprintsOf } from '../model/footprints';
import { scanGrid } from '../model/scan-grid';
import type { ShapeLibrary } from '../model/shapes';
import { crossSections } from './cross-sections';
import { TILE_MEASURES } from './list';
import type { TileMeasureInfo } from './tile-measure';

/** By the name of each measure. */
export type TileValues = Record<string, number | null>;

/** `count` is the sum of a measure's values, and `total` the number of tiles on which it is defined. */
export type TileMeans = Record<string, Rate>;

const measured = new WeakMap<TileEvent, TileValues>();

/** Each tile event is measured once, when first asked for. */
export function measureTile(tile: TileEvent, header: RunnerHeader, shapes: ShapeLibrary): TileValues {
  const known = measured.get(tile);
  if (known) return known;
  const { config, content } = header;
  const { ground, objects } = tile;
  // A course's first and last tiles reach past its ends, and the missing ground there is not a pit.
  const [start, end] = trackExtent(header).z;
  const [zStart, zEnd] = [Math.max(tile.zStart, start), Math.min(tile.zEnd, end)];
  const hasGround = content.source.kind !== 'course' || content.source.course.ground.length > 0;
  const sections = hasGround
    ? crossSections([zStart, zEnd], ground, footprintsOf(objects, shapes, config.player.height))
    : [];
  const input = { zStart, zEnd, ground, objects, sections, corridor: scanGrid(config.scanner).corridor };
  const values: TileValues = {};
  for (const { name, measure } of TILE_MEASURES) {
    const value = measure(input) ?? Number.NaN;
    values[name] = Number.isFinite(value) ? roundToMilli(value) : null;
  }
  measured.set(tile, values);
  return values;
}

export function meansOverTiles(
  tiles: readonly TileValues[],
  measures: readonly TileMeasureInfo[] = TILE_MEASURES,
): TileMeans {
  const means = measures.map(({ name, isFraction }): [string, Rate] => {
    const mean = clusteredRatio(tiles.flatMap(({ [name]: count }) => (count === null ? [] : { count, total: 1 })));
    if (isFraction && mean.interval) mean.interval[1] = Math.min(1, mean.interval[1]);
    return [name, mean];
  });
  return Object.fromEntries(means);
}

/** The mean of whole numbers needs decimals. */
export function meanDefinition({ label, unit, decimals, text }: TileMeasureInfo): Definition {
  return { label, unit, decimals: decimals || 2, text };
}

/** True for a runner's summary that was stored before one of the measures existed. */
export function lacksTileMeasures(summary: { scenario: string; measures?: TileMeans }): boolean {
  return summary.scenario === 'runner' && TILE_MEASURES.some(({ name }) => !summary.measures?.[name]);
}
