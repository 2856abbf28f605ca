import type { ReactElement } from 'react';
import { MOVED_MOST, type SweepAnswer } from '../../../core/sweep/answer';
import { Definition } from '../../components/definition';

/** Leads the page of a sweep of the user's own content. */
export function AnswerView({ answer }: { answer: SweepAnswer }): ReactElement {
  const { subject, headline, details, movedTable, movedText } = answer;
  return (
    <section className="sweep-answer" aria-label="Findings">
      <div>
        <p className="muted">{subject}</p>
        <h3>{headline}</h3>
        <p>{details}</p>
      </div>
      {movedText && (
        <div>
          <p className="muted">
            <Definition text={MOVED_MOST.text}>{movedText}</Definition>
          </p>
          <ol>
            {movedTable.rows.map(([measure, fromCell, from, toCell, to]) => (
              <li key={measure}>
                <strong>{measure}</strong> {from} <span className="muted">at {fromCell}</span> → {to}{' '}
                <span className="muted">at {toCell}</span>
              </li>
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}
