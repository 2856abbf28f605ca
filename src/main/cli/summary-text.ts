import type { Figure } from '../../core/analysis/figure';
import { formatDuration, formatValue } from '../../core/analysis/format';
import { SCOPES } from '../../core/runner/oracle/verdict';
import type { RunnerSummary } from '../../core/runner/results/summary';
import { SCOPE_LABELS } from '../../core/runner/truth/definitions';
import { unscoredSentence } from '../../core/runner/truth/report';
import type { Results } from '../../core/session/results';
import { formatColumns } from './terminal';

export function section(title: string, figures: readonly Figure[]): string {
  const rows = figures.map(({ label, text, interval, basis }) => [label, text, interval && `95%: ${interval}`, basis]);
  return `${title}\n${formatColumns(rows)}`;
}

/** For each scope whose recall rests on fewer blockages than the oracle found. */
function recallCaveats({ oracle, scoreboard }: Partial<RunnerSummary>): string[] {
  if (!oracle || !scoreboard) return [];
  return SCOPES.flatMap((scope) => {
    const sentence = unscoredSentence(oracle[scope].impassable, scoreboard[scope].detectors);
    return sentence ? [`  ${SCOPE_LABELS[scope]}: ${sentence}`] : [];
  });
}

/** The dashboard's figures, for a terminal. */
export function summaryText(results: Results): string {
  const summary = results.summary();
  const { scenario, preset, seed, status, endReason, distance, seconds, digest } = summary;
  const { metrics, details, timing } = results.dashboard({ intervals: true });
  const overview = [
    ['Session', `${scenario}, preset ${preset}, seed ${seed}`],
    ['Status', endReason ? `${status} (${endReason})` : `${status}: the log has no end`],
    ['Covered', `${formatValue(distance, 'm', 0)} in ${formatDuration(seconds)}`],
    ['Digest', digest ?? 'none yet'],
  ];
  return [
    formatColumns(overview),
    section('Metrics', metrics),
    [section('Counts and costs', details), ...recallCaveats(summary)].join('\n'),
    section(timing.title, timing.figures),
  ].join('\n\n');
}
