import { Check, CircleHelp, Ellipsis, X } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StretchVerdicts } from '../../core/runner/evaluation/tallies/records';
import type { VerdictOrPending } from '../../core/runner/oracle/verdict';
import { SCOPES } from '../../core/runner/oracle/verdict';
import { SCOPE_LABELS, TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import type { Fact } from '../components/facts';
import { Badge, type NoticeTone } from '../components/notice';
import './truth.css';

const TONES: Record<VerdictOrPending, NoticeTone> = {
  passable: 'good',
  impassable: 'danger',
  undecided: 'warning',
  pending: 'neutral',
};

export const VERDICT_HELP = `${TRUTH_DEFINITIONS.verdicts.text}\n\n${TRUTH_DEFINITIONS.scopes.text}`;

export function VerdictBadge({ verdict }: { verdict: VerdictOrPending | null | undefined }): ReactElement {
  return verdict ? <Badge tone={TONES[verdict]}>{verdict}</Badge> : <span className="muted">–</span>;
}

const ICONS = { passable: Check, impassable: X, undecided: CircleHelp, pending: Ellipsis };

export const VERDICT_MARKS_HELP = `The verdicts on the record’s stretch: for the corridor, then for the track. A tick is passable, a cross impassable.\n\n${VERDICT_HELP}`;

/** Both scopes' verdicts, for a narrow column. */
export function VerdictMarks({ verdicts }: { verdicts?: StretchVerdicts | null }): ReactElement {
  if (!verdicts?.corridor || !verdicts.track) return <span className="muted">–</span>;
  const text = `Corridor ${verdicts.corridor}, track ${verdicts.track}`;
  return (
    <span className="verdict-marks" role="img" aria-label={text} title={text}>
      {SCOPES.map((scope) => {
        const Icon = ICONS[verdicts[scope] as VerdictOrPending];
        return <Icon key={scope} data-verdict={verdicts[scope]} />;
      })}
    </span>
  );
}

export function stretchFacts(verdicts: StretchVerdicts): Fact[] {
  return SCOPES.map((scope) => [
    SCOPE_LABELS[scope],
    verdicts[scope] ? <VerdictBadge key={scope} verdict={verdicts[scope]} /> : 'The oracle was off',
    VERDICT_HELP,
  ]);
}
