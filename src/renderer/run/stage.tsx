import { MonitorOff } from 'lucide-react';
import { type ReactElement, useEffect, useLayoutEffect, useRef } from 'react';
import { Definition } from '../components/definition';
import { EmptyState } from '../components/empty-state';
import { Badge } from '../components/notice';
import { scenarioUi } from '../registry/scenario-uis';
import { watchCanvas } from '../scene/stage/stage';
import { useRun } from '../stores/run';
import { StageCard } from './stage-card';

const SOFTWARE =
  'The CPU is drawing the game, at lowered quality. Frame times describe this machine, not a graphics card.';
const HELD = 'A worker or the disk is late. The tick waits while drawing goes on, so the results do not change.';

function StageFlags(): ReactElement {
  const stage = useRun((state) => state.stage);
  const isHeld = useRun((state) => state.readout?.isHeld);
  const display = stage?.viewport?.display();
  return (
    <div className="stage-flags stack">
      {display?.software && (
        <Definition text={`${SOFTWARE}\n${display.renderer}`}>
          <Badge tone="warning">Software rendering</Badge>
        </Definition>
      )}
      {isHeld && (
        <Definition text={HELD}>
          <Badge tone="warning">Tick held</Badge>
        </Definition>
      )}
    </div>
  );
}

/** The scenario's picture, with its head-up display and the card that starts, resumes or concludes a session. */
export function Stage({ scenario }: { scenario: string }): ReactElement {
  const { createStage, Hud } = scenarioUi(scenario);
  const frame = useRef<HTMLElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const lacksWebGl = useRun((state) => state.stage?.viewport === null);
  const isRunning = useRun((state) => state.phase === 'running');

  useLayoutEffect(() => {
    if (!canvas.current) return;
    const stage = createStage(canvas.current);
    const unwatch = watchCanvas(canvas.current, stage.viewport, stage.refresh);
    useRun.setState({ stage });
    return () => {
      unwatch();
      useRun.setState({ stage: null });
      stage.dispose();
    };
  }, [createStage]);

  useEffect(() => {
    if (isRunning) frame.current?.focus();
  }, [isRunning]);

  return (
    <section ref={frame} className="stage" aria-label="Game" tabIndex={-1}>
      <canvas ref={canvas} hidden={lacksWebGl} />
      {lacksWebGl && (
        <EmptyState icon={MonitorOff} title="No 3D view">
          WebGL 2 is not available here. Sessions, dashboards and reports all work without it. To see the game, turn on
          hardware acceleration or update the graphics driver.
        </EmptyState>
      )}
      <Hud />
      <StageFlags />
      <StageCard scenario={scenario} />
    </section>
  );
}
