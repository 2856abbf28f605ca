// Numbers as people read them, the same in the window, the PDF and the terminal, whatever the locale.
import type { Span } from './chart-basics';

export const UNDEFINED_TEXT = 'undefined';

const formats = new Map<number, Intl.NumberFormat>();

export function formatNumber(value: number | null, decimals = 0): string {
  if (value === null) return UNDEFINED_TEXT;
  let format = formats.get(decimals);
  if (!format) {
    format = new Intl.NumberFormat('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
    formats.set(decimals, format);
  }
  const text = format.format(value);
  return text.replace('-', /[1-9]/.test(text) ? '−' : '');
}

const MAX_PERCENT_DECIMALS = 4;

/** Adds decimals where rounding would show a rare event as 0%, or a nearly certain one as 100%. */
function formatPercent(share: number, decimals: number): string {
  const gap = 100 * Math.min(share, 1 - share);
  let shown = decimals;
  while (gap > 0 && shown < MAX_PERCENT_DECIMALS && Number(gap.toFixed(shown)) === 0) shown++;
  return formatNumber(100 * share, shown);
}

/** A share, given the unit `%`, is shown as a percentage. */
export function formatValue(value: number | null, unit: string, decimals: number): string {
  if (value === null) return UNDEFINED_TEXT;
  if (unit === '%') return `${formatPercent(value, decimals)}%`;
  return unit ? `${formatNumber(value, decimals)} ${unit}` : formatNumber(value, decimals);
}

export function formatSpan([low, high]: Span, unit: string, decimals: number): string {
  const from = (unit === '%' ? formatPercent : formatNumber)(low, decimals);
  // A dash beside a minus sign cannot be read.
  return `${from}${from.startsWith('−') ? ' to ' : '–'}${formatValue(high, unit, decimals)}`;
}

/** `1 tile`, `2,048 tiles`. */
export function formatCount(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b, c and 4 more`. */
export function formatNames(names: readonly string[], max = 3): string {
  const rest = names.length > max ? [`${formatNumber(names.length - max)} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, max), ...rest]);
}

export function formatDuration(seconds: number): string {
  if (seconds < 59.95) return formatValue(seconds, 's', 1);
  const whole = Math.round(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return hours > 0 ? `${hours} h ${minutes} min` : `${minutes} min ${whole % 60} s`;
}
