// What `outrider check` prints for one course.

import { formatSpan } from '../../core/analysis/format';
import type { CourseCheck } from '../../core/runner/evaluation/check/check-course';
import { allFlags, flaggerNames } from '../../core/runner/evaluation/truth/flags';
import { type StretchResult, stopsOf } from '../../core/runner/evaluation/truth/stretch-result';
import { type Rulings, SCOPES, type Witness } from '../../core/runner/oracle/verdict';
import type { CheckedLevel } from '../../core/runner/report/checked-level';
import { verdictsOf } from '../../core/runner/report/oracle-views';
import { explainRuling } from '../../core/runner/report/ruling-text';
import { formatColumns } from './terminal';

/** `result` is kept only for `--out`. */
export type CheckEntry = CheckedLevel & { check: CourseCheck | null };

const SCAN_CUT_SHORT = 'The time limit was reached before the detectors had finished, so flags may be missing.';

export const warningsOf = ({ warnings, isScanComplete }: CourseCheck): string[] =>
  isScanComplete ? warnings : [...warnings, SCAN_CUT_SHORT];

function witnessJson(witness?: Witness | null): object | null {
  return witness ? { start: witness.start, keys: witness.keys } : null;
}

function stretchJson(finding: StretchResult): object {
  const { id, zStart, zEnd } = finding.stretch;
  const { corridor, track } = verdictsOf(finding);
  const flags = { flaggedBy: finding.flaggedBy, flags: allFlags(finding) };
  const difficulty = finding.difficulty && { ...finding.difficulty, run: witnessJson(finding.difficulty.run) };
  return { id, zStart, zEnd, ...flags, corridor, track, ...stopsOf(finding.rulings), difficulty };
}

export function entryJson({ file, error, check }: CheckEntry): object {
  return {
    file,
    error,
    flaggedBy: check?.flaggedBy ?? null,
    corridor: check?.corridor ?? null,
    track: check?.track ?? null,
    stretches: check?.stretches.map(stretchJson) ?? null,
    ...stopsOf(check?.rulings ?? null),
    witness: witnessJson(check?.rulings.track.witness),
    corridorWitness: witnessJson(check?.rulings.corridor.witness),
    warnings: check && warningsOf(check),
  };
}

/** A line for each scope that is not passable, or one line if both say the same. */
function explanations(rulings: Rulings | null, subject: string): string[] {
  const [corridor, track] = SCOPES.map((scope) => (rulings ? explainRuling(rulings[scope]) : ''));
  const texts = corridor === track ? { 'both scopes': track } : { corridor, track };
  return Object.entries(texts).flatMap(([scope, text]) => (text ? `  ${subject}, ${scope}: ${text}` : []));
}

export function entryText({ file, check }: CheckEntry): string {
  if (!check) return `${file}: not checked`;
  const rows = check.stretches.map((finding) => {
    const { id, corridor, track } = verdictsOf(finding);
    const place = formatSpan([finding.stretch.zStart, finding.stretch.zEnd], 'm', 1);
    const flags = flaggerNames(finding).join(', ') || (check.isScanComplete ? 'none' : 'unknown');
    return [id, place, `${corridor}`, `${track}`, flags];
  });
  const header = ['Stretch', 'At', 'Corridor', 'Track', 'Flagged by'];
  const ofStretches = check.stretches.flatMap(({ rulings, stretch }) => explanations(rulings, stretch.id));
  return [
    `${file}: corridor ${check.corridor}, track ${check.track}`,
    ...explanations(check.rulings, 'Whole course'),
    rows.length > 0 ? formatColumns([header, ...rows]) : '  No obstacle or gap.',
    // A lone stretch would only repeat the course's lines.
    ...(rows.length > 1 ? ofStretches : []),
    ...warningsOf(check).map((warning) => `  Warning: ${warning}`),
  ].join('\n');
}
