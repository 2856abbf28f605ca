import { Play, RotateCcw } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { formatDuration, formatValue } from '../../core/analysis/format';
import { Button } from '../components/button';
import { Notice } from '../components/notice';
import { refusalIn, useRefusals } from '../components/refused-fields';
import { clearParticipant } from '../participants/participant';
import { describeEnding, scenarioUi } from '../registry/scenario-uis';
import { SETUP_FIELDS, useDraft } from '../stores/draft';
import { showSession } from '../stores/navigation';
import { clearRun, isOccupied, useRun } from '../stores/run';
import { saveLog, startRun, stopRun, togglePause } from './actions';

interface CardProps {
  title: string;
  text: string;
  problem?: string | null;
  children?: ReactNode;
}

function Card({ title, text, problem, children }: CardProps): ReactElement {
  return (
    <div className="stage-card stack">
      <div className="row">
        <div className="grow" role="status">
          <h2>{title}</h2>
          <p className="muted">{text}</p>
        </div>
        {children}
      </div>
      {problem && <Notice tone="danger">{problem}</Notice>}
    </div>
  );
}

/** Why no session can start: settings that cannot work together, or refused text in the side bar. */
function useProblem(): string | null {
  const problem = useDraft((state) => state.problem);
  const refusal = useRefusals((state) => refusalIn(SETUP_FIELDS, state));
  return refusal ? `${refusal.input.ariaLabel ?? refusal.input.labels?.[0]?.textContent}: ${refusal.message}` : problem;
}

function StartButton({ label }: { label: string }): ReactElement {
  const canStart = useDraft((state) => state.problem === null);
  return (
    <Button variant="primary" icon={Play} disabled={!canStart} onClick={startRun}>
      {label}
      <kbd aria-hidden>Enter</kbd>
    </Button>
  );
}

/** Between a participant's sessions. It never names the condition, or anything that was found. */
function ParticipantCard({ code }: { code: string }): ReactElement {
  const { readout, ending } = useRun();
  const problem = useProblem();
  const text = ending && readout ? `You ran ${formatValue(readout.distance, 'm', 0)}.` : `Participant ${code}`;
  return (
    <Card title={ending ? 'Finished' : 'Ready to play'} text={text} problem={ending?.message ?? problem}>
      <Button onClick={clearParticipant}>Back to the workbench</Button>
      <StartButton label={ending ? 'Play again' : 'Start'} />
    </Card>
  );
}

function ReadyCard({ scenario }: { scenario: string }): ReactElement {
  const { StartOptions } = scenarioUi(scenario);
  const plan = useDraft((state) => state.plan);
  const problem = useProblem();
  return (
    <Card
      title={problem ? 'Cannot start' : 'Ready'}
      text={`Preset ${plan.preset}, seed ${plan.seed}`}
      problem={problem}
    >
      {!problem && <StartOptions onStart={startRun} />}
      <StartButton label="Start" />
    </Card>
  );
}

function EndedCard({ scenario }: { scenario: string }): ReactElement | null {
  const { live, readout, ending, unsaved } = useRun();
  const problem = useProblem();
  if (!live || !readout || !ending) return null;
  const title = describeEnding(scenario, ending.reason);
  const extent = `${formatValue(readout.distance, 'm', 0)} in ${formatDuration(readout.seconds)}`;
  if (unsaved) {
    return (
      <Card title={title} text={extent} problem={`The end of the log is not saved yet. ${unsaved}`}>
        <Button onClick={clearRun}>Leave it interrupted</Button>
        <Button variant="primary" icon={RotateCcw} onClick={saveLog}>
          Try saving again
        </Button>
      </Card>
    );
  }
  return (
    <Card title={title} text={`${extent}, saved`} problem={ending.message ?? problem}>
      <Button onClick={() => showSession(live.key)}>Open in Sessions</Button>
      <Button onClick={clearRun}>Clear</Button>
      <StartButton label="Run again" />
    </Card>
  );
}

export function StageCard({ scenario }: { scenario: string }): ReactElement | null {
  const phase = useRun((state) => state.phase);
  const participant = useDraft((state) => state.plan.participant);
  const isIdle = !useRun(isOccupied);
  if (participant && isIdle) return <ParticipantCard code={participant.code} />;
  switch (phase) {
    case 'ready':
      return <ReadyCard scenario={scenario} />;
    case 'starting':
      return <Card title="Starting" text="Building the world…" />;
    case 'running':
      return null;
    case 'paused':
      return (
        <Card title="Paused" text="Paused frames are left out of the figures.">
          {participant?.gameOnly && <Button onClick={stopRun}>Stop</Button>}
          <Button variant="primary" icon={Play} onClick={togglePause}>
            Resume
            <kbd aria-hidden>P</kbd>
          </Button>
        </Card>
      );
    case 'saving':
      return <Card title="Saving" text="Writing the end of the log…" />;
    case 'ended':
      return <EndedCard scenario={scenario} />;
  }
}
