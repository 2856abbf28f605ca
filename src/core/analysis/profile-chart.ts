import type { Span, Tone } from './chart-basics';

/** A share along the track. It is 100% except at its `steps`, and undefined in its `bands`. */
export interface ProfileChart {
  kind: 'profile';
  title: string;
  yLabel: string;
  /** In metres. */
  domain: Span;
  /** In order, and not overlapping. */
  steps: { span: Span; value: number }[];
  /** `share` is how much of its span a band stands for. Bands of one label share an entry in the legend. */
  bands: { span: Span; share: number; label: string; tone: Tone }[];
  /** Observed shares, drawn as dots. */
  observed: { label: string; points: { x: number; value: number }[] };
  /** One labelled point. */
  callout: { x: number; value: number; label: string } | null;
  /** An upright line, such as the player's position. */
  cursor: number | null;
  /** A span to highlight. */
  selected?: Span;
}
