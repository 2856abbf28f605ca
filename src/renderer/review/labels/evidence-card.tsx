import type { ReactElement } from 'react';
import type { Card, CardEvidence } from '../../../core/runner/evaluation/labels/queue';
import { CAUSE_NAMES } from '../../../core/runner/report/label-definitions';
import { type Fact, Facts } from '../../components/facts';

const DISPUTES = { tie: 'The labels are tied', oracle: 'The labels disagree with the oracle' };

/** What a blind queue hides. */
export function EvidenceCard({ card, evidence }: { card: Card; evidence: CardEvidence }): ReactElement {
  const { flaggedBy, oracle, labels, dispute } = evidence;
  const facts: Fact[] = [
    ['Flagged by', flaggedBy.join(', ') || 'no detector'],
    ['Oracle', oracle],
  ];
  return (
    <section className="evidence stack" aria-label="Flags and verdicts">
      <h2>{dispute ? `${card.stretch.id}: ${DISPUTES[dispute].toLowerCase()}` : card.stretch.id}</h2>
      <Facts facts={facts} />
      {labels.map(({ id, annotator, verdict, cause, note, tried }) => (
        <p key={id}>
          <strong>{annotator}</strong>:{' '}
          {[verdict, cause && CAUSE_NAMES[cause].toLowerCase(), tried && 'tried it'].filter(Boolean).join(', ')}
          {note && <q className="muted">{note}</q>}
        </p>
      ))}
    </section>
  );
}
