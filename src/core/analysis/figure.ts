import type { Span } from './chart-basics';
import { formatCount, formatNumber, formatSpan, formatValue } from './format';
import type { Rate } from './statistics';

/** What a measure means. One table of these serves hover text, the PDF and the docs. */
export interface Definition {
  label: string;
  /** `%` marks a share from 0 to 1 that is shown as a percentage. Empty for a count or an index. */
  unit: string;
  decimals: number;
  text: string;
}

export function defineCount(label: string, text: string): Definition {
  return { label, unit: '', decimals: 0, text };
}

export function defineShare(label: string, text: string): Definition {
  return { label, unit: '%', decimals: 1, text };
}

/** A measure's value, ready to show. */
export interface Figure {
  /** Its dotted path in the summary. */
  key: string;
  label: string;
  definition: string;
  value: number | null;
  /** The value with its unit, or `undefined`. */
  text: string;
  /** The 95% interval with its unit; empty where there is none. */
  interval: string;
  /** The counts behind it, such as `12 of 230 segments`. */
  basis: string;
}

export interface FigureDetails {
  /** Follows the label, as in `Block rate, aerial`. */
  of?: string;
  interval?: Span | null;
  basis?: string;
}

export function figure(
  key: string,
  { label, unit, decimals, text }: Definition,
  value: number | null,
  { of, interval, basis = '' }: FigureDetails = {},
): Figure {
  return {
    key,
    label: of ? `${label}, ${of}` : label,
    definition: text,
    value,
    text: formatValue(value, unit, decimals),
    interval: interval ? formatSpan(interval, unit, decimals) : '',
    basis,
  };
}

/** `noun` is what the rate's total counts. */
export function rateFigure(key: string, definition: Definition, rate: Rate, noun: string, of?: string): Figure {
  const basis = `${formatNumber(rate.count)} of ${formatCount(rate.total, noun)}`;
  return figure(key, definition, rate.value, { of, interval: rate.interval, basis });
}
