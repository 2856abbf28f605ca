import type { Figure } from '../../core/analysis/figure';
import { formatDuration, formatValue } from '../../core/analysis/format';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { pairsTable } from '../../core/runner/report/scorer-views';
import type { Results, SessionSummary } from '../../core/session/results';
import { scorersOf } from '../../core/sweep/scorers';
import { formatColumns } from './terminal';

export function section(title: string, figures: readonly Figure[]): string {
  const rows = figures.map(({ label, text, interval, basis }) => [label, text, interval && `95%: ${interval}`, basis]);
  return `${title}\n${formatColumns(rows)}`;
}

/** Each added detector against the others. Empty if there is none. */
function pairsText(summary: SessionSummary): string[] {
  return SCOPES.flatMap((scope) => {
    const { columns, rows } = pairsTable(scorersOf(summary)?.comparison?.[scope].pairs ?? []);
    return rows.length > 0
      ? `Paired differences, ${scope}\n${formatColumns([columns.map(({ label }) => label), ...rows])}`
      : [];
  });
}

/** Only the figures of the added detectors and metrics, and of the paper's five together. */
export function scoresText(results: Results): string {
  const summary = results.summary();
  const { detectors = {}, metrics = {} } = scorersOf(summary) ?? {};
  const starts = Object.keys(detectors).length > 0 ? ['scoreboard.', 'scorers.'] : [];
  const isShown = ({ key }: Figure): boolean =>
    starts.some((start) => key.startsWith(start)) || Object.keys(metrics).some((name) => key === `measures.${name}`);
  return [
    section('Scores', results.dashboard({ intervals: true }).details.filter(isShown)),
    ...pairsText(summary),
  ].join('\n\n');
}

/** The dashboard's figures, for a terminal. */
export function summaryText(results: Results): string {
  const summary = results.summary();
  const { scenario, preset, seed, status, endReason, distance, seconds, digest } = summary;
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
    ...pairsText(summary),
    section(timing.title, timing.figures),
  ].join('\n\n');
}
