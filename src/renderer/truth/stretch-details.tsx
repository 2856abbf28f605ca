import type { ReactElement } from 'react';
import { formatSpan } from '../../core/analysis/format';
import type { Scope } from '../../core/runner/oracle/verdict';
import { TRUTH_DEFINITIONS } from '../../core/runner/report/oracle-definitions';
import type { StretchView } from '../../core/runner/report/oracle-views';
import { STRETCH_PLAN_KEY } from '../../core/runner/report/stretch-plan';
import { ChartView } from '../components/chart';
import { Definition } from '../components/definition';
import { Facts } from '../components/facts';
import { stretchFacts } from './verdict';
import './truth.css';

/** A stretch's plan view, with the witness for one scope. */
export function StretchDetails({ view, scope }: { view: StretchView; scope: Scope }): ReactElement {
  const witness =
    view[scope] === 'passable'
      ? `The green line is a run that keeps to the ${scope}.`
      : `No run that keeps to the ${scope} was found. ${view.explanations[scope]}`;
  return (
    <section className="stretch-details" aria-label={`Stretch ${view.id}`}>
      <div className="stretch-plan">
        <ChartView chart={view.plans[scope]} />
      </div>
      <div className="stack">
        <Facts
          facts={[
            [
              'Stretch',
              `${view.id}, at ${formatSpan([view.zStart, view.zEnd], 'm', 1)}`,
              TRUTH_DEFINITIONS.stretches.text,
            ],
            ...stretchFacts(view),
            ['Flagged by', view.flaggedBy.join(', ') || 'none'],
          ]}
        />
        <p className="muted">
          <Definition text={STRETCH_PLAN_KEY}>{witness}</Definition>
        </p>
      </div>
    </section>
  );
}
