import { type StretchResult, verdictOf } from '../../core/runner/evaluation/truth/stretch-result';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { groundTruthOf } from '../../core/runner/report/results';
import type { WitnessedStretch } from '../../core/runner/report/witness-run';
import type { Results } from '../../core/session/results';

function witnessed(finding: StretchResult): WitnessedStretch {
  const { id, zStart, zEnd } = finding.stretch;
  const rulings = SCOPES.map((scope) => [
    scope,
    { verdict: verdictOf(finding, scope), witness: finding.rulings?.[scope].witness ?? null },
  ]);
  return { id, zStart, zEnd, records: finding.records, rulings: Object.fromEntries(rulings) };
}

/** The stretches that overlap a span of track, in metres. */
export function witnessesBetween(results: Results, from: number, to: number): WitnessedStretch[] {
  const findings = groundTruthOf(results)?.stretches() ?? [];
  return findings.filter(({ stretch }) => stretch.zEnd >= from && stretch.zStart <= to).map(witnessed);
}
