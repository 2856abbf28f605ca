// Sentences about where the player is stopped, and about what the oracle has not judged or could not decide.
import { formatNumber, formatValue } from '../../analysis/format';
import type { OracleSummary, ScoreboardSummary } from '../evaluation/truth/oracle-summary';
import { type Ruling, SCOPES, type Scope } from '../oracle/verdict';
import { SCOPE_LABELS } from './oracle-definitions';

export const SCOPE_MEANINGS: Record<Scope, string> = {
  corridor: 'The player’s whole body must stay in the scanned corridor.',
  track: 'The player may use the level’s whole width.',
};

/** Where the player is stopped, or why the oracle could not tell. Empty if it is passable. */
export function explainRuling({ stoppedAt, reason }: Pick<Ruling, 'stoppedAt' | 'reason'>): string {
  if (stoppedAt === null) return '';
  const place = `z = ${formatValue(stoppedAt, 'm', 1)}`;
  if (reason === null) return `The player can stand nowhere beyond ${place}.`;
  return reason.includes('z = ') ? reason : `${reason} The best attempt got to ${place}.`;
}

/** Empty if everything generated has a verdict. */
export function unjudgedCaveats(oracle: OracleSummary | null): string[] {
  if (!oracle) return ['The oracle is off, so nothing is judged.'];
  const { track, unjudgedFrom } = oracle;
  const parts = [
    track.pending > 0 && `${formatNumber(track.pending)} of the stretches`,
    unjudgedFrom !== null && `the content from ${formatValue(unjudgedFrom, 'm', 0)} on`,
  ].filter(Boolean);
  return parts.length > 0 ? [`Not judged yet: ${parts.join(', and ')}.`] : [];
}

export function undecidedCaveats(scores: ScoreboardSummary): string[] {
  return SCOPES.flatMap((scope) => {
    const [first, ...rest] = scores[scope].undecided;
    const more = rest.length > 0 ? ` The report and stretches.csv explain the other ${formatNumber(rest.length)}.` : '';
    return first ? `${SCOPE_LABELS[scope]}: ${first.id} is undecided. ${explainRuling(first)}${more}` : [];
  });
}
