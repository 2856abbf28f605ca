// Charts as plain data. `drawChart` turns one into SVG for the window, the PDF and export alike.

import type { Span, Tone } from './chart-basics';
import type { ProfileChart } from './profile-chart';
import type { RangeChart } from './range-chart';
import type { ScatterChart } from './scatter-chart';

export type Palette = Record<Tone | 'grid' | 'surface' | 'paper', string>;

/** The hues follow Okabe and Ito's set, which stays distinct under every common colour blindness. */
export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    aerial: '#0072b2',
    ground: '#d98e00',
    player: '#009e73',
    primary: '#55627a',
    secondary: '#cc79a7',
    alert: '#c8480a',
    ink: '#1b2230',
    muted: '#5f6979',
    grid: '#d9dde4',
    surface: '#edf0f4',
    paper: '#ffffff',
  },
  dark: {
    aerial: '#56b4e9',
    ground: '#e69f00',
    player: '#2fc79b',
    primary: '#9fadc6',
    secondary: '#cc79a7',
    alert: '#ff8a50',
    ink: '#e6e9ef',
    muted: '#9aa4b5',
    grid: '#333b49',
    surface: '#212733',
    paper: '#151a22',
  },
};

/** A labelled line across a chart: a bound, a budget or a position. */
export interface Marker {
  value: number;
  label: string;
  tone: Tone;
}

interface ChartText {
  /** The chart's accessible name. */
  title: string;
}

export interface Series {
  label: string;
  tone: Tone;
  /** `low` and `high` bound a band around the line. */
  points: { x: number; y: number; low: number; high: number }[];
}

export interface SeriesChart extends ChartText {
  kind: 'series';
  xLabel: string;
  yLabel: string;
  series: Series[];
  /** Their values are on the y axis. */
  markers: Marker[];
}

export interface HistogramChart extends ChartText {
  kind: 'histogram';
  xLabel: string;
  yLabel: string;
  /** One more than there are bins. The outer bins also hold whatever lies beyond them. */
  edges: readonly number[];
  logarithmic: boolean;
  ticks: readonly number[];
  series: { label: string; tone: Tone; counts: number[] }[];
  /** The series share their bins, so each is drawn pale, with an outline. */
  overlaid?: boolean;
  /** Their values are on the x axis. */
  markers: Marker[];
}

/** Shares from 0 to 1, each with its interval. */
export interface RatesChart extends ChartText {
  kind: 'rates';
  xLabel: string;
  rows: { label: string; series: string; tone: Tone; value: number; interval: Span | null }[];
}

/** Lanes of marks along the track. */
export interface StripChart extends ChartText {
  kind: 'strip';
  xLabel: string;
  domain: Span;
  /** `covered` is drawn pale behind the lane's marks. A mark's `share` is how much of its span it stands for. */
  lanes: { label: string; tone: Tone; covered: Span | null; marks: { span: Span; share: number }[] }[];
  /** Named parts of the track, such as themes. */
  regions: { label: string; span: Span }[];
  markers: Marker[];
}

export interface PlanShape {
  /** A polygon's corners, in metres along and across the track. */
  outline: [along: number, across: number][];
  /** More polygons, filled as one with the first. */
  others?: PlanShape['outline'][];
  fill?: keyof Palette;
  opacity?: number;
  stroke?: keyof Palette;
  dashed?: boolean;
  /** The outline is left open, and drawn heavier. */
  isPath?: boolean;
}

/** One view of a place. Forward is to the right. */
export interface PlanView {
  /** Ends its caption, such as `within the corridor`. */
  note?: string;
  /** The least that must be in view on the vertical axis. */
  across: Span;
  /** In drawing order. */
  shapes: PlanShape[];
  crosses: { along: number; across: number; label: string }[];
}

/** A place seen from above, so that the player's right is down. Both axes have one scale, unless a caption says otherwise. */
export interface PlanChart extends ChartText, PlanView {
  kind: 'plan';
  /** The least that must be in view along the track. */
  along: Span;
  /** The same place from the player's right, drawn underneath. Its `across` is height. */
  side?: PlanView;
  isSideOnly?: boolean;
  /** The z from which the axis counts. 0 if absent. */
  alongOrigin?: number;
  /** A line across both views. Its value is along the track. */
  marker?: Marker;
}

export type Chart =
  | SeriesChart
  | HistogramChart
  | RatesChart
  | StripChart
  | PlanChart
  | ResponseChart
  | HeatChart
  | RangeChart
  | ScatterChart
  | ProfileChart;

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
  /** Each value holds back to the point before it, and points have no symbols. */
  isStepped?: boolean;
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
