import { CircleAlert, Copy, FileDown, Pencil, Play, Square, Table2, Trash2 } from 'lucide-react';
import { memo, type ReactElement, useState } from 'react';
import type { SweepEntry } from '../../../bridge/calls/sweeps';
import { formatCount, formatNumber } from '../../../core/analysis/format';
import { scenarioOf } from '../../../core/sweep/grid';
import { codeFilesOf } from '../../../core/sweep/plan';
import { variesSetting } from '../../../core/sweep/scorers';
import { Awaiting, useAnswer } from '../../components/answer';
import { Button, IconButton } from '../../components/button';
import { Definition } from '../../components/definition';
import { EmptyState } from '../../components/empty-state';
import { Badge } from '../../components/notice';
import { showRefusal } from '../../components/refused-fields';
import { ConfirmDeletion } from '../../sessions/entry-dialogs';
import { ScoreButton } from '../../sessions/score-button';
import { JobsField } from '../jobs-field';
import { type RunningSweep, useExperiments } from '../store';
import { copyPlan, deleteSweep, exportSweepCsv, resumeSweep, saveSweepFile } from './actions';
import { RenameDialog } from './rename-dialog';
import { SweepResultsView } from './results-view';
import './sweep.css';

type ReadableEntry = Extract<SweepEntry, { error: null }>;

/** Progress arrives with every run, and results far less often. */
const Results = memo(SweepResultsView);

function Running({ job: { progress, cancel } }: { job: RunningSweep }): ReactElement {
  return (
    <div className="sweep-progress row">
      <progress aria-label="Progress" value={progress.fraction ?? undefined} />
      <span className="grow numeric">{progress.label}</span>
      <Button icon={Square} onClick={cancel}>
        Cancel
      </Button>
    </div>
  );
}

function Unfinished({ entry: { key, plan, finished, planned } }: { entry: ReadableEntry }): ReactElement {
  const isBusy = useExperiments((state) => state.job !== null);
  const code = codeFilesOf(plan);
  return (
    <div className="sweep-progress row">
      <progress aria-label="Progress" value={finished / planned} />
      <span className="grow">
        {`${formatNumber(finished)} of ${formatCount(planned, 'run')} finished. `}
        <span className="muted">Resuming runs only the rest.</span>
        {code.length > 0 && <strong>{` It runs the code in ${code.join(', ')}.`}</strong>}
      </span>
      {!plan.rendered && <JobsField />}
      <Button
        variant="primary"
        icon={Play}
        disabled={isBusy}
        onClick={() => showRefusal('.sweep-progress') || resumeSweep(key, plan.rendered !== null)}
      >
        Resume
      </Button>
    </div>
  );
}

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
  return (
    <>
      {job ? <Running job={job} /> : entry.finished < entry.planned && <Unfinished entry={entry} />}
      {answer.value ? (
        <Results sweep={entry.key} results={answer.value} />
      ) : (
        <Awaiting answer={answer} failure="This sweep's results cannot be read" />
      )}
    </>
  );
}

export function SweepPage({ entry }: { entry: SweepEntry }): ReactElement {
  const { key, title, folder, external } = entry;
  const job = useExperiments((state) => (state.job?.key === key ? state.job : null));
  const [isDeleting, setDeleting] = useState(false);
  const [timesScored, setTimesScored] = useState(0);
  const [isRenaming, setRenaming] = useState(false);
  return (
    <>
      <div className="view-head row">
        <h2 className="truncate">
          <Definition text={[entry.plan?.description, folder].filter(Boolean).join('\n\n')}>{title}</Definition>
        </h2>
        <span className="row grow">
          {entry.plan && <IconButton icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />}
          {entry.plan && !job && entry.finished >= entry.planned && <Badge tone="good">Complete</Badge>}
          {external && <Badge>Outside the library</Badge>}
        </span>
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
        <IconButton
          icon={Trash2}
          label="Delete"
          disabled={external || job !== null}
          onClick={() => setDeleting(true)}
        />
      </div>
      {entry.plan ? (
        <Body entry={entry} job={job} timesScored={timesScored} />
      ) : (
        <EmptyState icon={CircleAlert} title="This sweep cannot be opened">
          {entry.error}
        </EmptyState>
      )}
      {isRenaming && entry.plan && <RenameDialog sweep={key} plan={entry.plan} onClose={() => setRenaming(false)} />}
      {isDeleting && (
        <ConfirmDeletion
          {...{ title, folder }}
          noun="sweep"
          contents="every run and any labels given to them"
          onDelete={() => deleteSweep(key)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
