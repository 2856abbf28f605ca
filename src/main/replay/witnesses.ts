import type { Span } from '../../core/analysis/chart';
import type { Stretch } from '../../core/runner/oracle/stretches';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { groundTruthOf } from '../../core/runner/results';
import { type StretchFinding, verdictOf } from '../../core/runner/truth/finding';
import type { WitnessedStretch } from '../../core/runner/truth/witness-run';
import type { Results } from '../../core/session/results';
import { completeAnalysis } from '../analysis';

function witnessed(finding: StretchFinding): WitnessedStretch {
  const { id, zStart, zEnd } = finding.stretch;
  const rulings = SCOPES.map((scope) => [
    scope,
    { verdict: verdictOf(finding, scope), witness: finding.rulings?.[scope].witness ?? null },
  ]);
  return { id, zStart, zEnd, records: finding.records, rulings: Object.fromEntries(rulings) };
}

/** The stretches that overlap a span of track. Those that are pending are judged now, and the rest of the log's are not. */
export async function witnessesBetween(results: Results, log: string, [from, to]: Span): Promise<WitnessedStretch[]> {
  const overlaps = ({ stretch }: { stretch: Stretch }): boolean => stretch.zEnd >= from && stretch.zStart <= to;
  const { analysis } = results;
  const nearby = analysis && {
    ...analysis,
    pending: () => analysis.pending().filter(({ question }) => overlaps(question)),
  };
  await completeAnalysis({ ...results, analysis: nearby }, log);
  return (groundTruthOf(results)?.stretches() ?? []).filter(overlaps).map(witnessed);
}
