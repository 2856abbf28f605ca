// Where a generator's tiles fall on two measures, with a tile to look at in each bin.

import type { PlanChart, PlanShape } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import type { RangeBin, RangeChart } from '../../analysis/range-chart';
import { InputError, quote } from '../../input-error';
import { binTiles } from '../measures/bins';
import type { TileValues } from '../measures/measure-tile';
import type { TileMeasureInfo } from '../measures/tile-measure';
import type { TileEvent } from '../model/events';
import { footprint, footprintsOf, rectangle } from '../model/footprints';
import { scanGrid } from '../model/scan-grid';
import type { RunnerConfig } from '../model/settings';
import { placeObject, type ShapeLibrary } from '../model/shapes';

export interface MeasuredTile {
  /** Of the session that it is from. */
  seed: number;
  event: TileEvent;
  measures: TileValues;
}

/** Tiles that were made under one configuration. */
export interface TileSet {
  config: RunnerConfig;
  shapes: ShapeLibrary;
  /** The built-in tile measures, and the metrics that the tiles have. */
  measures: TileMeasureInfo[];
  tiles: MeasuredTile[];
}

export interface TilePreview extends Pick<TileEvent, 'index' | 'theme' | 'zStart'> {
  seed: number;
  measures: TileValues;
  plan: PlanChart;
}

export interface ExpressiveRange {
  chart: RangeChart;
  /** All that could be plotted. */
  measures: TileMeasureInfo[];
  /** The first tile in each of the chart's bins. */
  previews: TilePreview[];
  tiles: number;
  /** Tiles on which one of the two measures is undefined. */
  leftOut: number;
}

/** Metres kept in view around what is drawn. */
const MARGIN = 1.5;

function extent(spans: readonly Span[]): Span {
  return [Math.min(...spans.map(([low]) => low)) - MARGIN, Math.max(...spans.map(([, high]) => high)) + MARGIN];
}

/** A tile from above. What is in a standing player's way is filled; whole outlines are faint. */
function tilePlan({ index, zStart, zEnd, ground, objects }: TileEvent, { config, shapes }: TileSet): PlanChart {
  const { corridor } = scanGrid(config.scanner);
  const solids = objects.flatMap((object) => placeObject(object, shapes).solids);
  const inTheWay = footprintsOf(objects, shapes, config.player.height);
  return {
    kind: 'plan',
    title: `Plan view of tile ${index}`,
    along: extent([[zStart, zEnd]]),
    across: extent([corridor, ...ground.map((rect) => rect.x)]),
    shapes: [
      ...ground.map((rect): PlanShape => ({ outline: rectangle(rect.z, rect.x), fill: 'surface' })),
      { outline: rectangle([zStart, zEnd], corridor), stroke: 'muted', dashed: true },
      ...solids.map((solid): PlanShape => ({ outline: footprint(solid), fill: 'muted', opacity: 0.14 })),
      ...inTheWay.map((outline): PlanShape => ({ outline, fill: 'alert', stroke: 'alert', opacity: 0.7 })),
    ],
    crosses: [],
  };
}

export function expressiveRange(set: TileSet, xName: string, yName: string): ExpressiveRange {
  const [x, y] = [xName, yName].map((name) => {
    const found = set.measures.find((measure) => measure.name === name);
    if (found) return found;
    throw new InputError(
      `These tiles were not measured by ${quote(name)}. Score them with it, or choose another measure.`,
    );
  });
  const measured = set.tiles.map((tile) => tile.measures);
  const [across, up] = [binTiles(x, measured), binTiles(y, measured)];
  const bins = new Map<string, RangeBin & { first: MeasuredTile }>();
  let leftOut = 0;
  for (const tile of set.tiles) {
    const [column, row] = [across.binOf(tile.measures), up.binOf(tile.measures)];
    if (column === null || row === null) {
      leftOut++;
      continue;
    }
    const bin = bins.get(`${column} ${row}`) ?? { column, row, count: 0, first: tile };
    bins.set(`${column} ${row}`, { ...bin, count: bin.count + 1 });
  }
  const sorted = [...bins.values()].sort((a, b) => a.column - b.column || a.row - b.row);
  const names = [y, x].map((measure) => measure.label.toLowerCase());
  return {
    chart: {
      kind: 'range',
      title: `Expressive range: ${names.join(' against ')}`,
      x: across.axis,
      y: up.axis,
      bins: sorted.map(({ column, row, count }) => ({ column, row, count })),
    },
    measures: set.measures,
    previews: sorted.map(({ first: { seed, event, measures } }) => {
      const { index, theme, zStart } = event;
      return { seed, index, theme, zStart, measures, plan: tilePlan(event, set) };
    }),
    tiles: set.tiles.length,
    leftOut,
  };
}
