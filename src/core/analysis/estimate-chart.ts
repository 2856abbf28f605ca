// Charts of estimates over a grid of settings.
import type { Span, Tone } from './chart-basics';

export interface ResponsePoint {
  /** An index into the chart's `categories`, where it has them. */
  x: number;
  y: number;
  interval: Span | null;
  expected: number | null;
}

export interface ResponseSeries {
  label: string;
  /** Null leaves the colour to the chart. */
  tone: Tone | null;
  points: ResponsePoint[];
}

/** Curves with bands along a numeric axis; points with bars along one of categories. */
export interface ResponseChart {
  kind: 'response';
  title: string;
  xLabel: string;
  yLabel: string;
  categories: string[] | null;
  logarithmic: boolean;
  /** Where the series differ by a setting's value, its name. */
  legendTitle: string;
  expectedLabel: string;
  series: ResponseSeries[];
}

export interface HeatChart {
  kind: 'heat';
  title: string;
  xLabel: string;
  yLabel: string;
  valueLabel: string;
  /** Left to right, and bottom to top. */
  columns: string[];
  rows: string[];
  /** `text` is the value as it is written in the cell. */
  cells: { column: number; row: number; value: number | null; text: string }[];
}
