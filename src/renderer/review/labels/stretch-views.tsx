// The 3D view and the plan of a stretch, which share one camera, and the keys to look at it or play it.

import { Gamepad2, Maximize } from 'lucide-react';
import { type ReactElement, useCallback, useState } from 'react';
import { clamp } from '../../../core/math/portable';
import type { RunnerPose } from '../../../core/runner/model/events';
import { describePlayer } from '../../../core/runner/report/checked-level';
import { Button, IconButton } from '../../components/button';
import { Definition } from '../../components/definition';
import { useShortcuts } from '../../keyboard/shortcuts';
import type { Orbit } from '../../scene/stage/orbit';
import type { OrbitMove } from '../../scene/stage/orbit-controls';
import type { StretchScene } from '../../stretch/stretch-scene';
import { StretchStage } from '../../stretch/stretch-stage';
import { LabelPlan } from './label-plan';
import { LabelSideView } from './label-side-view';
import { leaveQueue, updateTask } from './label-task';

/** Metres: how far ↑ and ↓ move along the stretch, and from how far they look. */
const STRIDE = 6;
const STRIDE_DISTANCE = 16;

const PLAN_KEY =
  'The stretch from above, as it was generated; the player runs upward. The blue band is where it may go, the green disc is its body, and red is a gap in the ground. A dashed part is wholly above its head. Hazards are pink, and the figures are heights. Under it is the side view, where dark parts reach into the corridor.\n\nPoint to hold the player against a gap, drag to measure, click to look closer, and scroll to zoom.';

const HAZARD_NOTE = ' Hazards are striped in 3D and pink here: any touch ends the attempt.';

/** How one stretch is being looked at. Another stretch starts afresh. */
interface ViewState {
  scene: StretchScene;
  orbit: Orbit;
  attemptNumber: number;
  startsFurtherBack?: boolean;
  pose: RunnerPose;
}

function initialView(scene: StretchScene): ViewState {
  return { scene, orbit: scene.home, attemptNumber: 0, pose: scene.frame.pose };
}

export function StretchViews({ scene }: { scene: StretchScene }): ReactElement {
  const [stored, setLook] = useState(() => initialView(scene));
  const look = stored.scene === scene ? stored : initialView(scene);
  if (look !== stored) setLook(look);
  const { orbit, attemptNumber, pose } = look;
  const onOrbit = useCallback((move: OrbitMove) => setLook((now) => ({ ...now, orbit: move(now.orbit) })), []);
  const onPose = useCallback((moved: RunnerPose) => setLook((now) => ({ ...now, pose: moved })), []);

  function tryIt(startsFurtherBack: boolean): void {
    updateTask({ tried: true });
    setLook({ ...initialView(scene), attemptNumber: attemptNumber + 1, startsFurtherBack });
  }

  function stride(by: number): void {
    const { zStart, zEnd } = scene.stretch;
    onOrbit(({ target: [x, y, z], distance, ...angles }) => {
      const next = orbit === scene.home ? zStart : clamp(z + by, zStart, zEnd);
      return { ...angles, target: [x, y, next], distance: Math.min(distance, STRIDE_DISTANCE) };
    });
  }

  const reset = (): void => setLook(initialView(scene));
  useShortcuts({
    T: () => tryIt(false),
    F: () => tryIt(true),
    R: reset,
    ArrowUp: () => stride(STRIDE),
    ArrowDown: () => stride(-STRIDE),
    Escape: attemptNumber > 0 ? reset : leaveQueue,
  });

  return (
    <>
      <StretchStage
        label="The stretch in 3D"
        scene={scene}
        orbit={orbit}
        onOrbit={onOrbit}
        attemptNumber={attemptNumber}
        startsFurtherBack={look.startsFurtherBack}
        onPose={onPose}
      />
      <section className="plan-side" aria-label="Plan">
        <div className="panel-head row">
          <h2 className="grow">
            <Definition text={PLAN_KEY}>Plan</Definition>
          </h2>
          <IconButton icon={Maximize} label="See the whole stretch (R)" onClick={reset} />
          <Button icon={Gamepad2} aria-keyshortcuts="T" onClick={() => tryIt(false)}>
            Try it <kbd aria-hidden>T</kbd>
          </Button>
          {!!scene.approach?.length && (
            <Button aria-keyshortcuts="F" aria-label="Try it from further back" onClick={() => tryIt(true)}>
              Further back <kbd aria-hidden>F</kbd>
            </Button>
          )}
        </div>
        <LabelPlan scene={scene} orbit={orbit} onOrbit={onOrbit} pose={pose} />
        <LabelSideView
          scene={scene}
          pose={pose}
          focusZ={attemptNumber > 0 ? pose.playerZ : orbit.distance < scene.home.distance ? orbit.target[2] : null}
        />
        <p className="muted">
          {describePlayer(scene.player)}
          {scene.solids.some(({ object }) => object.hazard) && HAZARD_NOTE}
        </p>
      </section>
    </>
  );
}
