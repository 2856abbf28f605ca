import type { Figure } from '../../core/analysis/figure';
import { formatDuration, formatValue } from '../../core/analysis/format';
import type { Results } from '../../core/session/results';
import { formatColumns } from './terminal';

export function section(title: string, figures: readonly Figure[]): string {
  const rows = figures.map(({ label, text, interval, basis }) => [label, text, interval && `95%: ${interval}`, basis]);
  return `${title}\n${formatColumns(rows)}`;
}

/** The dashboard's figures, for a terminal. */
export function summaryText(results: Results): string {
  const { scenario, preset, seed, status, endReason, distance, seconds, digest } = results.summary();
  const { subject, metrics, details, caveats, timing } = results.dashboard({ intervals: true });
  const overview = [
    ...(subject ? [['Content', subject]] : []),
    ['Session', `${scenario}, preset ${preset}, seed ${seed}`],
    [
      'Status',
      endReason ? `${status} (${endReason})` : `${status}: the log has no end${status === 'recording' ? ' yet' : ''}`,
    ],
    ['Covered', `${formatValue(distance, 'm', 0)} in ${formatDuration(seconds)}`],
    ['Digest', digest ?? 'none yet'],
  ];
  return [
    formatColumns(overview),
    section('Metrics', metrics),
    [section('Counts and costs', details), ...caveats.map((caveat) => `  ${caveat}`)].join('\n'),
    section(timing.title, timing.figures),
  ].join('\n\n');
}
