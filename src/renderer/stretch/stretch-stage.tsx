// The stretch in 3D: looked at through a free camera, or played.

import { MonitorOff } from 'lucide-react';
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { RunnerPose } from '../../core/runner/model/events';
import type { Vec3 } from '../../core/runner/model/geometry';
import { EmptyState } from '../components/empty-state';
import type { GameFrame } from '../scene/runner/frame';
import { createGameView, type GameView } from '../scene/runner/runner-scene';
import { type Orbit, shotOf } from '../scene/stage/orbit';
import { attachOrbitControls, type OrbitMove } from '../scene/stage/orbit-controls';
import { watchCanvas } from '../scene/stage/stage';
import { attempt } from '../stores/toasts';
import { SIDE_ON, type StageScene } from './stretch-scene';
import { type Ending, tryStretch } from './try-it';
import './stretch.css';

interface StageProps {
  label: string;
  scene: StageScene;
  /** Laid over the scene's frame, except in an attempt. */
  shown?: Partial<GameFrame>;
  orbit: Orbit;
  onOrbit(move: OrbitMove): void;
  /** Counts the attempts at this stretch; 0 while it is only being looked at. */
  attemptNumber: number;
  /** An attempt starts before the earlier stretches from which a leap could reach this one. */
  startsFurtherBack?: boolean;
  onPose(pose: RunnerPose): void;
}

function endingText(ending: Ending, { scope }: StageScene): string {
  return {
    through: 'You got through.',
    fell: 'You fell.',
    hit: 'You touched something deadly.',
    strayed: `You left the ${scope}.`,
    overshot: 'You passed the free ground beyond it without landing.',
  }[ending];
}

export function StretchStage(props: StageProps): ReactElement {
  const { label, scene, shown, orbit, onOrbit, attemptNumber, startsFurtherBack, onPose } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef<GameFrame | null>(null);
  // Undefined until the canvas exists, and null without WebGL.
  const [view, setView] = useState<GameView | null>();
  const [ending, setEnding] = useState<Ending | null>(null);
  const isTrying = attemptNumber > 0;

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const made = createGameView(element);
    const unwatch = watchCanvas(element, made, () => drawn.current && made?.draw(drawn.current));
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
    const frame = { ...scene.frame, ...shown, shot: shotOf(orbit) };
    drawn.current = frame;
    const request = requestAnimationFrame(() => view?.draw(frame));
    return () => cancelAnimationFrame(request);
  }, [view, scene, shown, orbit, isTrying]);

  useEffect(() => {
    setEnding(null);
    if (attemptNumber === 0) return;
    const playing = new AbortController();
    function draw(pose: RunnerPose, seconds: number): void {
      // A player that cannot steer is followed from the side.
      const target: Vec3 = [pose.playerX, pose.playerY + 1, pose.playerZ];
      const shot = scene.frame.state.config.player.sideSpeed === 0 ? shotOf({ ...SIDE_ON, target }) : null;
      drawn.current = { ...scene.frame, pose, seconds, shot };
      view?.draw(drawn.current);
      onPose(pose);
    }
    void attempt(async () => {
      const arena = scene.arena();
      const entrance = arena.entrances[startsFurtherBack ? arena.entrances.length - 1 : 0];
      const ended = await tryStretch(arena, entrance, draw, playing.signal);
      if (!playing.signal.aborted) setEnding(ended);
    });
    return () => playing.abort();
  }, [view, scene, attemptNumber, startsFurtherBack, onPose]);

  return (
    <section className="stretch-stage" aria-label={label}>
      <canvas ref={canvas} hidden={view === null} />
      {view === null && (
        <EmptyState icon={MonitorOff} title="No 3D view">
          WebGL 2 is not available here. The plan follows you when you try it yourself.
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
