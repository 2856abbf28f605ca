import type { ReactElement } from 'react';
import type { Scope } from '../../core/runner/oracle/verdict';
import { SCOPE_LABELS, TRUTH_DEFINITIONS } from '../../core/runner/truth/definitions';
import type { Standing } from '../../core/runner/truth/finding';
import type { StretchVerdicts } from '../../core/runner/truth/views';
import type { Fact } from '../components/facts';
import { Badge, type Tone } from '../components/notice';

const TONES: Record<Standing, Tone> = {
  passable: 'good',
  impassable: 'danger',
  undecided: 'warning',
  pending: 'neutral',
};

export const VERDICT_HELP = `${TRUTH_DEFINITIONS.verdicts.text}\n\n${TRUTH_DEFINITIONS.scopes.text}`;

export function VerdictBadge({ verdict }: { verdict: Standing | null | undefined }): ReactElement {
  return verdict ? <Badge tone={TONES[verdict]}>{verdict}</Badge> : <span className="muted">–</span>;
}

export function verdictFact(verdicts: StretchVerdicts, scope: Scope): Fact {
  return [
    SCOPE_LABELS[scope],
    verdicts[scope] ? <VerdictBadge key={scope} verdict={verdicts[scope]} /> : 'The oracle was off',
    VERDICT_HELP,
  ];
}
