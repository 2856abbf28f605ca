// How many things fall in each bin of two measures.
import { type Table, tableOf } from './table';

export interface BinnedAxis {
  label: string;
  /** Evenly spaced, and one more than there are bins. */
  edges: number[];
  /** The values are whole numbers, so a bin ends one short of its upper edge. */
  isWhole: boolean;
}

export interface RangeBin {
  column: number;
  row: number;
  count: number;
}

export interface RangeChart {
  kind: 'range';
  title: string;
  x: BinnedAxis;
  y: BinnedAxis;
  /** Empty bins are left out. */
  bins: RangeBin[];
}

/** The least and the greatest value of a bin. */
export function binSpan({ edges, isWhole }: BinnedAxis, bin: number): [number, number] {
  return [edges[bin], edges[bin + 1] - (isWhole ? 1 : 0)];
}

export function binText(axis: BinnedAxis, bin: number): string {
  return [...new Set(binSpan(axis, bin))].join('–');
}

/** The edges at which bins are drawn. A whole number's bin is centred on it. */
export function drawnEdges({ edges, isWhole }: BinnedAxis): number[] {
  return edges.map((edge) => (isWhole ? edge - 0.5 : edge));
}

export function axisTicks({ edges, isWhole }: BinnedAxis): number[] {
  return isWhole ? edges.slice(0, -1) : edges;
}

export function rangeTable({ x, y, bins }: RangeChart): Table {
  return tableOf('expressive-range', () => bins, {
    xMeasure: () => x.label,
    xFrom: ({ column }) => binSpan(x, column)[0],
    xTo: ({ column }) => binSpan(x, column)[1],
    yMeasure: () => y.label,
    yFrom: ({ row }) => binSpan(y, row)[0],
    yTo: ({ row }) => binSpan(y, row)[1],
    tiles: ({ count }) => count,
  });
}
