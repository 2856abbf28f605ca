import { Scale } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { formatNumber } from '../../core/analysis/format';
import { countStretches } from '../../core/runner/report/pdf/oracle-sections';
import type { RunnerDashboard } from '../../core/runner/report/results';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import type { ResultsSource } from '../dashboards/source';
import { ScoreboardDialog } from './scoreboard-dialog';
import { VERDICT_HELP } from './verdict';

/** The oracle's verdict counts so far, and the button that opens the scoreboard. */
export function OracleTools({
  dashboard,
  source,
}: {
  dashboard: RunnerDashboard;
  source: ResultsSource;
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const { oracle } = dashboard;
  if (!oracle) {
    return (
      <span className="muted">
        <Definition text="Switch on oracle.enabled under All settings to judge each stretch and score the detectors.">
          Oracle off
        </Definition>
      </span>
    );
  }
  const { stretches, corridor, track } = oracle;
  const pending = corridor.pending > 0 ? `; ${formatNumber(corridor.pending)} pending` : '';
  return (
    <>
      <span className="oracle-count muted numeric truncate">
        <Definition text={VERDICT_HELP}>
          <span className="oracle-total">{countStretches(stretches)}; </span>
          {`impassable: ${formatNumber(corridor.impassable)} corridor, ${formatNumber(track.impassable)} track${pending}`}
        </Definition>
      </span>
      <Button variant="quiet" icon={Scale} onClick={() => setOpen(true)}>
        Scoreboard
      </Button>
      {isOpen && (
        <ScoreboardDialog
          oracle={oracle}
          revision={dashboard.recordsRevision}
          source={source}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
