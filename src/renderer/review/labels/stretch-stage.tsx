// The stretch in 3D: looked at through a free camera, or played.
import { MonitorOff } from 'lucide-react';
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { RunnerPose } from '../../../core/runner/model/events';
import { EmptyState } from '../../components/empty-state';
import type { GameFrame } from '../../scene/runner/frame';
import { createGameView, type GameView } from '../../scene/runner/runner-scene';
import { type Orbit, shotOf } from '../../scene/stage/orbit';
import { attachOrbitControls, type OrbitMove } from '../../scene/stage/orbit-controls';
import { watchCanvas } from '../../scene/stage/stage';
import { attempt } from '../../stores/toasts';
import type { StretchScene } from './stretch-scene';
import { type Ending, tryStretch } from './try-it';

interface StageProps {
  scene: StretchScene;
  orbit: Orbit;
  onOrbit(move: OrbitMove): void;
  /** Counts the attempts at this stretch; 0 while it is only being looked at. */
  attemptNumber: number;
  onPose(pose: RunnerPose): void;
}

function endingText(ending: Ending, { scope }: StretchScene): string {
  return {
    through: 'You got through.',
    fell: 'You fell.',
    hit: 'You touched something deadly.',
    strayed: `You left the ${scope}.`,
    overshot: 'You passed the free ground beyond it without landing.',
  }[ending];
}

export function StretchStage({ scene, orbit, onOrbit, attemptNumber, onPose }: StageProps): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<GameFrame | null>(null);
  // Undefined until the canvas exists, and null without WebGL.
  const [view, setView] = useState<GameView | null>();
  const [ending, setEnding] = useState<Ending | null>(null);
  const isTrying = attemptNumber > 0;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const made = createGameView(element);
    const unwatch = watchCanvas(element, made, () => shown.current && made?.draw(shown.current));
    setView(made);
    return () => {
      unwatch();
      made?.dispose();
    };
  }, []);

  // Several wheel events may come between two renders, and each must start from the last.
  const latest = useRef(orbit);
  latest.current = orbit;
  useEffect(() => {
    if (isTrying) return;
    return attachOrbitControls(
      canvas.current as HTMLElement,
      () => latest.current,
      (moved) => {
        latest.current = moved;
        onOrbit(() => moved);
      },
    );
  }, [isTrying, onOrbit]);

  useEffect(() => {
    if (isTrying) return;
    const frame = { ...scene.frame, shot: shotOf(orbit) };
    shown.current = frame;
    const request = requestAnimationFrame(() => view?.draw(frame));
    return () => cancelAnimationFrame(request);
  }, [view, scene, orbit, isTrying]);

  useEffect(() => {
    setEnding(null);
    if (attemptNumber === 0) return;
    const playing = new AbortController();
    function draw(pose: RunnerPose, seconds: number): void {
      shown.current = { ...scene.frame, pose, seconds };
      view?.draw(shown.current);
      onPose(pose);
    }
    void attempt(async () => {
      const ended = await tryStretch(scene.arena, draw, playing.signal);
      if (!playing.signal.aborted) setEnding(ended);
    });
    return () => playing.abort();
  }, [view, scene, attemptNumber, onPose]);

  return (
    <section className="stretch-stage" aria-label="The stretch in 3D">
      <canvas ref={canvas} hidden={view === null} />
      {view === null && (
        <EmptyState icon={MonitorOff} title="No 3D view">
          WebGL 2 is not available here. The plan gives each obstacle’s height, and follows you when you try the
          stretch.
        </EmptyState>
      )}
      {isTrying && (
        <p className="try-banner" role="status" data-ending={ending}>
          {ending ? (
            <strong>{endingText(ending, scene)}</strong>
          ) : (
            <>
              <kbd>W</kbd> run <kbd>A</kbd>
              <kbd>D</kbd> steer <kbd>Space</kbd> jump
            </>
          )}{' '}
          <kbd>T</kbd> again <kbd>Esc</kbd> look
        </p>
      )}
    </section>
  );
}
