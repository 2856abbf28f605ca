import { FileDown, Pause, Play, Square } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatValue } from '../../core/analysis/format';
import { Button } from '../components/button';
import { Definition } from '../components/definition';
import { useNavigation } from '../stores/navigation';
import { type Phase, useRun } from '../stores/run';
import { saveRunPdf, stopRun, togglePause } from './actions';
import { DashboardsToggle } from './hide-dashboards';

const PHASE_NAMES: Record<Phase, string> = {
  ready: 'Ready',
  starting: 'Starting',
  running: 'Recording',
  paused: 'Paused',
  saving: 'Saving',
  ended: 'Ended',
};

function RunStatus({ phase }: { phase: Phase }): ReactElement | null {
  const distance = useRun(({ readout }) => readout && formatValue(readout.distance, 'm', 0));
  if (!distance) return null;
  return (
    <div className="run-status row numeric" data-phase={phase}>
      <span className="muted">{PHASE_NAMES[phase]}</span>
      <Definition text="Distance covered in this session.">
        <strong>{distance}</strong>
      </Definition>
    </div>
  );
}

/** The session's state and buttons, in the title bar. */
export function RunTools(): ReactElement | null {
  const phase = useRun((state) => state.phase);
  const hasSession = useRun((state) => state.live !== null);
  const isShown = useNavigation((state) => state.view === 'run');
  const isLive = phase === 'running' || phase === 'paused';
  if (!isShown) return isLive ? <RunStatus phase={phase} /> : null;
  return (
    <>
      <RunStatus phase={phase} />
      <Button icon={phase === 'paused' ? Play : Pause} disabled={!isLive} onClick={togglePause}>
        {phase === 'paused' ? 'Resume' : 'Pause'}
      </Button>
      <Button icon={Square} disabled={!isLive} onClick={stopRun}>
        Stop
      </Button>
      <Button icon={FileDown} disabled={!hasSession} onClick={saveRunPdf}>
        Save PDF
      </Button>
      <DashboardsToggle />
    </>
  );
}
