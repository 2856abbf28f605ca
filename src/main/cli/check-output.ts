// What `outrider check` prints for one course.

import { formatSpan } from '../../core/analysis/format';
import { DIFFICULTY_CAVEAT } from '../../core/runner/difficulty/result';
import type { ScoredCheck } from '../../core/runner/evaluation/check/score-course';
import { allFlags, flaggerNames } from '../../core/runner/evaluation/truth/flags';
import { type StretchResult, stopsOf } from '../../core/runner/evaluation/truth/stretch-result';
import { type Rulings, SCOPES, type Witness } from '../../core/runner/oracle/verdict';
import { type CheckedLevel, levelDifficulty, levelMetrics } from '../../core/runner/report/checked-level';
import { difficultyFigures, rateText, windowText } from '../../core/runner/report/difficulty-views';
import { verdictsOf } from '../../core/runner/report/oracle-views';
import { explainRuling } from '../../core/runner/report/ruling-text';
import { missingAnswerCaveats } from '../../core/runner/report/scorer-views';
import { formatColumns } from './terminal';

/** `result` is kept only for `--out`. */
export type CheckEntry = CheckedLevel & { check: ScoredCheck | null };

const SCAN_CUT_SHORT = 'The time limit was reached before the detectors had finished, so flags may be missing.';

export function warningsOf({ warnings, isScanComplete, scorers }: ScoredCheck): string[] {
  return [...warnings, ...(isScanComplete ? [] : [SCAN_CUT_SHORT]), ...missingAnswerCaveats(scorers)];
}

function witnessJson(witness?: Witness | null): object | null {
  return witness ? { start: witness.start, keys: witness.keys } : null;
}

function stretchJson(finding: StretchResult, { scorers }: ScoredCheck): object {
  const { id, zStart, zEnd } = finding.stretch;
  const { corridor, track } = verdictsOf(finding);
  const added = Object.keys(scorers?.detectors ?? {}).map((name) => [
    name,
    { corridor: null, track: null, ...finding.flags[name] },
  ]);
  const flags = { flaggedBy: finding.flaggedBy, flags: { ...allFlags(finding), ...Object.fromEntries(added) } };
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
    stretches: check?.stretches.map((finding) => stretchJson(finding, check)) ?? null,
    ...stopsOf(check?.rulings ?? null),
    witness: witnessJson(check?.rulings.track.witness),
    corridorWitness: witnessJson(check?.rulings.corridor.witness),
    warnings: check && warningsOf(check),
    measures: check?.measures ?? null,
    scorers: check?.scorers ?? null,
    difficulty: check && levelDifficulty(check),
  };
}

/** A line for each scope that is not passable, or one line if both say the same. */
function explanations(rulings: Rulings | null, subject: string): string[] {
  const [corridor, track] = SCOPES.map((scope) => (rulings ? explainRuling(rulings[scope]) : ''));
  const texts = corridor === track ? { 'both scopes': track } : { corridor, track };
  return Object.entries(texts).flatMap(([scope, text]) => (text ? `  ${subject}, ${scope}: ${text}` : []));
}

function difficultyLines({ stretches }: ScoredCheck): string[] {
  const figures = difficultyFigures(stretches).filter(({ value }) => value !== null);
  const lines = figures.map(({ label, text, basis }) => `${label}: ${text}${basis && ` (${basis})`}`);
  return [...lines, DIFFICULTY_CAVEAT].map((line) => `  ${line}`);
}

export function entryText({ file, check }: CheckEntry): string {
  if (!check) return `${file}: not checked`;
  const hasDifficulty = levelDifficulty(check) !== null;
  const rows = check.stretches.map((finding) => {
    const { id, corridor, track } = verdictsOf(finding);
    const place = formatSpan([finding.stretch.zStart, finding.stretch.zEnd], 'm', 1);
    const flags =
      flaggerNames(finding, Object.keys(check.scorers?.detectors ?? {})).join(', ') ||
      (check.isScanComplete ? 'none' : 'unknown');
    return [
      id,
      place,
      `${corridor}`,
      `${track}`,
      ...(hasDifficulty ? [rateText(finding), windowText(finding)] : []),
      flags,
    ];
  });
  const header = [
    'Stretch',
    'At',
    'Corridor',
    'Track',
    ...(hasDifficulty ? ['Success rate', 'Window'] : []),
    'Flagged by',
  ];
  const ofStretches = check.stretches.flatMap(({ rulings, stretch }) => explanations(rulings, stretch.id));
  return [
    `${file}: corridor ${check.corridor}, track ${check.track}`,
    ...explanations(check.rulings, 'Whole course'),
    rows.length > 0 ? formatColumns([header, ...rows]) : '  No obstacle or gap.',
    // A lone stretch would only repeat the course's lines.
    ...(rows.length > 1 ? ofStretches : []),
    ...(hasDifficulty ? difficultyLines(check) : []),
    ...levelMetrics(check).map(({ label, text }) => `  ${label}: ${text}`),
    ...warningsOf(check).map((warning) => `  Warning: ${warning}`),
  ].join('\n');
}
