// A user's metrics as tile measures, so that they are shown as the built-in ones are.
import { TILE_MEASURES } from '../../../measures/list';
import type { TileMeasureInfo } from '../../../measures/tile-measure';
import type { Scorer } from './answer-line';

export type MetricInfo = Pick<Scorer, 'unit' | 'help' | 'file'> & { decimals: number };

export function metricMeasure(name: string, { unit, help, file, decimals }: MetricInfo): TileMeasureInfo {
  return {
    name,
    label: name,
    // The unit `%` would multiply the user's values by 100.
    unit: unit === '%' ? 'percent' : unit,
    decimals,
    text: help || `The metric in ${file}, which gives no help text.`,
    minBinWidth: decimals === 0 ? 1 : Number(`1e${1 - decimals}`),
  };
}

/** The built-in tile measures, then the metrics. They are plain data, so that a worker can send them. */
export function tileMeasuresWith(metrics: Record<string, MetricInfo> = {}): TileMeasureInfo[] {
  const builtIn = TILE_MEASURES.map(({ measure, ...info }) => info);
  return [...builtIn, ...Object.entries(metrics).map(([name, metric]) => metricMeasure(name, metric))];
}
