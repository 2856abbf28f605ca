import type { Span, Tone } from './chart-basics';

/** Estimates with their intervals, in no order. A point with no value is marked below the others. */
export interface ScatterChart {
  kind: 'scatter';
  title: string;
  xLabel: string;
  yLabel: string;
  xDomain: Span;
  /** The horizontal axis has only whole numbers. */
  isWhole: boolean;
  groups: {
    label: string;
    tone: Tone;
    symbol: 'circle' | 'cross' | 'diamond';
    points: { x: number; y: number | null; interval: Span | null }[];
  }[];
  /** Drawn as steps. */
  line: { x: number; y: number }[];
  /** Their values are on the y axis. */
  markers: { value: number; label: string; tone: Tone }[];
}
