// Overlaid histograms of two sides. Each side's bins are shares of its own total, since totals differ.

import type { HistogramChart } from '../analysis/chart';
import { axisTicks, drawnEdges } from '../analysis/range-chart';
import { sum } from '../analysis/statistics';
import { type Table, tableOf } from '../analysis/table';
import { binTiles } from '../runner/measures/bins';
import { TILE_MEASURES } from '../runner/measures/list';
import type { TileValues } from '../runner/measures/measure-tile';
import type { TileMeasureInfo } from '../runner/measures/tile-measure';

export const SIDES = [
  { label: 'A', tone: 'primary' },
  { label: 'B', tone: 'secondary' },
] as const;

/** What the histograms of one side are made from. */
export interface Sample {
  tiles: TileValues[];
  /** One for each run. Their bins are the same in every session. */
  timings: HistogramChart[];
}

type Bins = Omit<HistogramChart, 'kind' | 'series' | 'overlaid'>;

/** Returns no chart unless both sides have data. */
function overlay(bins: Bins, sides: number[][]): HistogramChart[] {
  const totals = sides.map(sum);
  if (totals.includes(0)) return [];
  const series = sides.map((counts, i) => ({ ...SIDES[i], counts: counts.map((count) => (100 * count) / totals[i]) }));
  return [{ ...bins, kind: 'histogram', yLabel: `${bins.yLabel} (%)`, series, overlaid: true }];
}

function tileHistograms(samples: readonly Sample[], measures: readonly TileMeasureInfo[]): HistogramChart[] {
  const all = samples.flatMap((sample) => sample.tiles);
  return measures.flatMap((measure) => {
    const { axis, binOf } = binTiles(measure, all);
    const sides = samples.map(({ tiles }) => {
      const bins = tiles.map(binOf);
      return axis.edges.slice(1).map((_, bin) => bins.filter((found) => found === bin).length);
    });
    const ticks = axisTicks(axis).filter((_, i, { length }) => length < 9 || i % 2 === 0);
    const text = { title: measure.label, xLabel: axis.label, yLabel: 'Tiles' };
    return overlay({ ...text, edges: drawnEdges(axis), ticks, logarithmic: false, markers: [] }, sides);
  });
}

function timingHistograms(samples: readonly Sample[]): HistogramChart[] {
  const [first] = samples[0].timings;
  return first.series.flatMap(({ label, counts }) => {
    const sides = samples.map(({ timings }) => {
      const runs = timings.flatMap(({ series }) => series.filter((one) => one.label === label));
      return counts.map((_, bin) => sum(runs.map((run) => run.counts[bin])));
    });
    const title = first.series.length > 1 ? `Frame ${label.toLowerCase()}` : label;
    return overlay({ ...first, title, xLabel: first.xLabel.replace('Frame time', title), markers: [] }, sides);
  });
}

export function overlaidHistograms(
  samples: readonly [a: Sample, b: Sample],
  measures: readonly TileMeasureInfo[] = TILE_MEASURES,
): HistogramChart[] {
  return [...tileHistograms(samples, measures), ...timingHistograms(samples)];
}

export function histogramTable({ title, edges, series: [a, b] }: HistogramChart): Table {
  return tableOf('histogram', () => a.counts.keys(), {
    measure: () => title,
    from: (bin) => edges[bin],
    to: (bin) => edges[bin + 1],
    aPercent: (bin) => a.counts[bin],
    bPercent: (bin) => b.counts[bin],
  });
}
