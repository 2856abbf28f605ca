import { Crosshair, GitCompareArrows, Grid3x3, type LucideIcon, Plus, Trophy, UsersRound } from 'lucide-react';
import { type ComponentType, type ReactElement, useEffect } from 'react';
import type { SweepEntry } from '../../bridge/calls/sweeps';
import { formatCount, formatNumber } from '../../core/analysis/format';
import { refreshLibrary } from '../stores/library';
import { BenchmarkPage } from './benchmark/benchmark-page';
import { PlanPage } from './plan/plan-page';
import { refreshSweeps, showPage, type Tool, useExperiments } from './store';
import { ComparePage } from './studies/compare-page';
import { ParticipantsPage } from './studies/participants-page';
import { RangePage } from './studies/range-page';
import { SweepPage } from './sweep/sweep-page';
import { TuneForm } from './tuning/tune-form';
import { OUTCOMES, TuningPage } from './tuning/tuning-page';
import './experiments.css';

const TOOLS: Record<Tool, { title: string; icon: LucideIcon; Page: ComponentType }> = {
  plan: { title: 'New sweep', icon: Plus, Page: PlanPage },
  tune: { title: 'Tune', icon: Crosshair, Page: TuneForm },
  compare: { title: 'Compare', icon: GitCompareArrows, Page: ComparePage },
  range: { title: 'Expressive range', icon: Grid3x3, Page: RangePage },
  benchmark: { title: 'Benchmark', icon: Trophy, Page: BenchmarkPage },
  participants: { title: 'Participants', icon: UsersRound, Page: ParticipantsPage },
};

function describe(entry: SweepEntry): string {
  if (!entry.plan) return 'Cannot be read';
  const { finished, planned, plan, tuning } = entry;
  const runs = `${finished < planned ? `${formatNumber(finished)} of ` : ''}${formatCount(planned, 'run')}`;
  const day = plan.started && new Date(plan.started.at).toLocaleDateString(undefined, { dateStyle: 'medium' });
  if (tuning) return [OUTCOMES[tuning.outcome?.status ?? 'unfinished'].label, day].filter(Boolean).join(' · ');
  return [runs, plan.rendered && 'rendered', day].filter(Boolean).join(' · ');
}

function SweepLink({ entry, isShown }: { entry: SweepEntry; isShown: boolean }): ReactElement {
  const job = useExperiments((state) => (state.job?.key === entry.key ? state.job : null));
  return (
    <button type="button" aria-current={isShown && 'page'} onClick={() => showPage({ sweep: entry.key })}>
      <strong>{entry.title}</strong>
      <span className="truncate muted">{describe(entry)}</span>
      {job && <progress aria-label="Running" value={job.progress.fraction ?? undefined} />}
    </button>
  );
}

function EntryPage({ entry }: { entry: SweepEntry }): ReactElement {
  return entry.plan && entry.tuning ? <TuningPage entry={entry} tuning={entry.tuning} /> : <SweepPage entry={entry} />;
}

function refresh(): void {
  void refreshSweeps();
  void refreshLibrary();
}

export function ExperimentsView(): ReactElement {
  const page = useExperiments((state) => state.page);
  const sweeps = useExperiments((state) => state.sweeps);
  const shownKey = typeof page === 'string' ? null : page.sweep;
  const shown = sweeps?.find((entry) => entry.key === shownKey);
  const { Page } = TOOLS[typeof page === 'string' ? page : 'plan'];

  useEffect(() => {
    refresh();
    // A sweep may have gone on from the command line while the user was in another program.
    addEventListener('focus', refresh);
    return () => removeEventListener('focus', refresh);
  }, []);

  return (
    <div className="experiments">
      <nav className="experiments-nav" aria-label="Experiments">
        {Object.entries(TOOLS).map(([tool, { title, icon: Icon }]) => (
          <button
            key={tool}
            type="button"
            className="row"
            aria-current={tool === page && 'page'}
            onClick={() => showPage(tool as Tool)}
          >
            <Icon />
            <strong>{title}</strong>
          </button>
        ))}
        <h2 className="eyebrow">Sweeps</h2>
        {sweeps?.map((entry) => (
          <SweepLink key={entry.key} entry={entry} isShown={entry === shown} />
        ))}
        {sweeps?.length === 0 && <p className="muted">None yet. Each one that you run is kept in the library.</p>}
      </nav>
      <div className="experiments-page">
        {shown ? <EntryPage key={shown.key} entry={shown} /> : (sweeps || shownKey === null) && <Page />}
      </div>
    </div>
  );
}
