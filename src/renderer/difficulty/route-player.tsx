// Plays a stretch's most forgiving route over and over, and stops for a moment at its tightest key change.
import { Pause, Play } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useMemo, useState } from 'react';
import { formatCount, formatSpan } from '../../core/analysis/format';
import { clamp } from '../../core/math/portable';
import type { Vec3 } from '../../core/runner/model/geometry';
import { buildShapeLibrary } from '../../core/runner/model/shapes';
import type { Witness } from '../../core/runner/oracle/verdict';
import { momentText, type RouteView, rateText, windowText } from '../../core/runner/report/difficulty-views';
import { witnessPose, witnessTicks } from '../../core/runner/report/witness-run';
import { secondsToTicks, TICKS_PER_SECOND, ticksToSeconds } from '../../core/session/time';
import { IconButton } from '../components/button';
import type { OrbitMove } from '../scene/stage/orbit-controls';
import { PlayerPlan } from '../stretch/player-plan';
import { followingOrbit, poseAt, sceneOf } from '../stretch/stretch-scene';
import { StretchStage } from '../stretch/stretch-stage';

/** The first showing starts this long before the tightest key change. */
const LEAD_TICKS = secondsToTicks(1.5);
/** The wait at that key change, and at the end. */
const HOLD_TICKS = secondsToTicks(1);

const ignorePose = (): void => {};

function describe({ difficulty }: RouteView): string {
  const { successRate, keyChanges } = difficulty;
  const interval = successRate.interval ? ` (${formatSpan([...successRate.interval], '%', 1)})` : '';
  const route = keyChanges ? `The route has ${formatCount(keyChanges, 'key change')}.` : 'Just running gets through.';
  return `${route} Success rate: ${rateText({ difficulty })}${interval}.`;
}

export function RoutePlayer({ route }: { route: RouteView }): ReactElement {
  const { layout, catalogue, difficulty, plan } = route;
  const run = difficulty.run as Witness;
  const scene = useMemo(() => sceneOf(layout, 'track', catalogue, buildShapeLibrary(catalogue)), [layout, catalogue]);
  const cue = difficulty.tightest?.tick ?? Infinity;
  const start = { route, clock: cue < Infinity ? Math.max(0, cue - LEAD_TICKS) : 0, isPlaying: true };
  const [stored, setState] = useState(start);
  if (stored.route !== route) setState(start);
  // The clock is in ticks, and runs on through each wait.
  const { clock, isPlaying } = stored;
  const length = witnessTicks(run) + HOLD_TICKS + (cue < Infinity ? HOLD_TICKS : 0);
  const time = Math.min(clock <= cue ? clock : Math.max(cue, clock - HOLD_TICKS), witnessTicks(run));

  useEffect(() => {
    if (!isPlaying) return;
    let before = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      const ticks = (clamp(now - before, 0, 250) / 1000) * TICKS_PER_SECOND;
      before = now;
      setState((last) => ({ ...last, clock: (last.clock + ticks) % length }));
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, length]);

  const shown = useMemo(
    () => ({
      pose: { ...poseAt([0, 0, 0]), ...witnessPose(run, time) },
      seconds: ticksToSeconds(time),
      witness: { run, time: null },
    }),
    [run, time],
  );
  const feet: Vec3 = [shown.pose.playerX, shown.pose.playerY, shown.pose.playerZ];
  const following = followingOrbit(layout.player, feet);
  const [angle, setAngle] = useState(following);
  const onOrbit = useCallback((move: OrbitMove) => setAngle(move), []);

  return (
    <section className="route-player" aria-label="Route">
      <div className="route-stage">
        <StretchStage
          label="The route in 3D"
          scene={scene}
          shown={shown}
          orbit={{ ...angle, target: following.target }}
          onOrbit={onOrbit}
          attemptNumber={0}
          onPose={ignorePose}
        />
        {difficulty.tightest && (
          <p className="try-banner route-moment" data-now={time === cue}>
            {`Tightest: ${momentText(route)}, window ${windowText(route)}`}
          </p>
        )}
      </div>
      <div className="row">
        <IconButton
          icon={isPlaying ? Pause : Play}
          label={isPlaying ? 'Pause the route' : 'Play the route'}
          onClick={() => setState({ ...stored, isPlaying: !isPlaying })}
        />
        <span className="grow">{describe(route)}</span>
      </div>
      <PlayerPlan chart={plan} feet={feet} player={layout.player} />
    </section>
  );
}
