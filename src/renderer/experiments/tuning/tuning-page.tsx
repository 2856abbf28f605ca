import { Copy, Crosshair, FileDown, Play } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { answerOf, type Tuning } from '../../../core/tuning/record';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { Badge } from '../../components/notice';
import { saveSweepFile } from '../sweep/actions';
import { EntryHead, type ReadableEntry, Running, Unfinished, useJob } from '../sweep/entry-parts';
import { copyTuning, openInRun } from './actions';
import { TuningResults } from './tuning-results';

export const OUTCOMES = {
  met: { label: 'Met', tone: 'good' },
  'out-of-reach': { label: 'Not reached', tone: 'warning' },
  unconfirmed: { label: 'Not confirmed', tone: 'warning' },
  unfinished: { label: 'Unfinished', tone: 'neutral' },
} as const;

/** Progress arrives with every run, and trials far less often. */
const Results = memo(TuningResults);

export function TuningPage({ entry, tuning }: { entry: ReadableEntry; tuning: Tuning }): ReactElement {
  const { key, plan } = entry;
  const job = useJob(entry);
  const answer = answerOf(tuning);
  const outcome = tuning.outcome && OUTCOMES[tuning.outcome.status];
  const hasTrials = tuning.steps.length > 0;
  return (
    <>
      <EntryHead entry={entry} badge={outcome && <Badge tone={outcome.tone}>{outcome.label}</Badge>}>
        <Button icon={Copy} onClick={() => copyTuning(key, plan, tuning.goal)}>
          Copy the plan
        </Button>
        <Button icon={FileDown} disabled={!hasTrials} onClick={() => saveSweepFile(key, 'report')}>
          Save PDF
        </Button>
        <Button variant="primary" icon={Play} disabled={!answer} onClick={() => answer && openInRun(key, plan, answer)}>
          Open in Run
        </Button>
      </EntryHead>
      {job ? <Running job={job} /> : !outcome && <Unfinished entry={entry} text="The search has not finished." />}
      {hasTrials ? (
        <Results sweep={key} plan={plan} tuning={tuning} />
      ) : (
        <EmptyState icon={Crosshair} title="No trial has finished yet">
          The charts appear with the first trials, and follow the search as it goes.
        </EmptyState>
      )}
    </>
  );
}
