import { CircleAlert, Copy, FileDown, Table2 } from 'lucide-react';
import { memo, type ReactElement, useState } from 'react';
import type { SweepEntry } from '../../../bridge/calls/sweeps';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { scenarioOf } from '../../../core/sweep/grid';
import { variesSetting } from '../../../core/sweep/scorers';
import { Awaiting, useAnswer } from '../../components/answer';
import { Button } from '../../components/button';
import { EmptyState } from '../../components/empty-state';
import { Badge } from '../../components/notice';
import { ScoreButton } from '../../sessions/score-button';
import type { RunningSweep } from '../store';
import { copyPlan, exportSweepCsv, saveSweepFile } from './actions';
import { EntryHead, type ReadableEntry, Running, Unfinished, useJob } from './entry-parts';
import { SweepResultsView } from './results-view';

/** Progress arrives with every run, and results far less often. */
const Results = memo(SweepResultsView);

function Body({
  entry,
  job,
  timesScored,
}: {
  entry: ReadableEntry;
  job: RunningSweep | null;
  timesScored: number;
}): ReactElement {
  const answer = useAnswer('readSweep', { sweep: entry.key }, `${entry.finished} ${job === null} ${timesScored}`);
  const progress = `${formatNumber(entry.finished)} of ${formatCount(entry.planned, 'run')} finished.`;
  return (
    <>
      {job ? <Running job={job} /> : entry.finished < entry.planned && <Unfinished entry={entry} text={progress} />}
      {answer.value ? (
        <Results sweep={entry.key} results={answer.value} />
      ) : (
        <Awaiting answer={answer} failure="This sweep's results cannot be read" />
      )}
    </>
  );
}

export function SweepPage({ entry }: { entry: SweepEntry }): ReactElement {
  const { key } = entry;
  const job = useJob(entry);
  const [timesScored, setTimesScored] = useState(0);
  const isComplete = entry.plan && !job && entry.finished >= entry.planned;
  return (
    <>
      <EntryHead entry={entry} badge={isComplete && <Badge tone="good">Complete</Badge>}>
        {entry.plan && (
          <>
            {scenarioOf(entry.plan) === 'runner' && (
              <ScoreButton
                target={{ kind: 'sweep', key }}
                disabled={entry.finished === 0 || job !== null}
                isVaried={(setting) => variesSetting(entry.plan, setting)}
                onScored={() => setTimesScored((times) => times + 1)}
              />
            )}
            <Button icon={Copy} onClick={() => copyPlan(key, entry.plan)}>
              Copy the plan
            </Button>
            <Button icon={FileDown} disabled={entry.finished === 0} onClick={() => saveSweepFile(key, 'report')}>
              Save PDF
            </Button>
            <Button icon={Table2} disabled={entry.finished === 0} onClick={() => exportSweepCsv(key)}>
              Export CSV
            </Button>
          </>
        )}
      </EntryHead>
      {entry.plan ? (
        <Body entry={entry} job={job} timesScored={timesScored} />
      ) : (
        <EmptyState icon={CircleAlert} title="This sweep cannot be opened">
          {entry.error}
        </EmptyState>
      )}
    </>
  );
}
