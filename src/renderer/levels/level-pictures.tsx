// A level in 3D and in plan. The two follow the same place, the witness or the user's own attempt.
import { Gamepad2, Pause, Play, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactElement, useCallback, useDeferredValue, useEffect, useMemo, useState } from 'react';
import { formatValue } from '../../core/analysis/format';
import { clamp } from '../../core/math/portable';
import type { RunnerPose } from '../../core/runner/model/events';
import type { Vec3 } from '../../core/runner/model/geometry';
import type { Stretch } from '../../core/runner/model/stretches';
import type { Ruling, Scope } from '../../core/runner/oracle/verdict';
import {
  type LevelResult,
  type LevelScene,
  levelPlan,
  levelScene,
  spanAbout,
} from '../../core/runner/report/checked-level';
import { SCENE_PLAN_KEY } from '../../core/runner/report/scene-plan';
import { witnessPose, witnessTicks, witnessTimeAt } from '../../core/runner/report/witness-run';
import { ticksToSeconds } from '../../core/session/time';
import { Button, IconButton } from '../components/button';
import { Definition } from '../components/definition';
import { Slider } from '../components/fields';
import { type KeyGroup, useShortcuts } from '../keyboard/shortcuts';
import type { Orbit } from '../scene/stage/orbit';
import { ORBIT_KEYS, type OrbitMove } from '../scene/stage/orbit-controls';
import { PlayerPlan } from '../stretch/player-plan';
import { followingOrbit, poseAt } from '../stretch/stretch-scene';
import { StretchStage } from '../stretch/stretch-stage';
import { levelFrame, levelStage, standingPlaceAt } from './level-stage';

/** Metres in the plan: at first, for a level over `wholeUpTo` long, and at the closest. */
const PLAN_LENGTH = { wholeUpTo: 130, first: 90, min: 12 };
/** Metres before a stretch from which its witness is shown. */
const LEAD_IN = 8;

export const LEVEL_KEYS: KeyGroup[] = [
  {
    title: 'Levels',
    rows: [
      [['P'], 'Watch the witness, or pause'],
      [['T'], 'Try it yourself'],
      [['W', 'A', 'D', 'Space'], 'Run, steer and jump in an attempt'],
      [['Esc'], 'End the attempt'],
      ...ORBIT_KEYS,
    ],
  },
];

interface PicturesProps {
  result: LevelResult;
  scope: Scope;
  /** Null for the whole level. */
  stretch: Stretch | null;
  ruling: Ruling;
}

interface Look {
  /** What it is a look at. */
  subject: unknown;
  orbit: Orbit;
  feet: Vec3;
  /** Ticks into the witness. */
  time: number;
  isWatching: boolean;
  /** 0 while no attempt is being made. */
  attemptNumber: number;
  /** Metres: the plan's middle, and its length. */
  planZ: number;
  planLength: number;
}

/** The camera follows the player, and the plan turns a page when the player nears its edge. */
function movedTo(look: Look, feet: Vec3, height: number): Look {
  const ahead = (feet[2] - look.planZ) / look.planLength;
  const planZ = Math.abs(ahead) > 0.4 ? feet[2] + 0.3 * Math.sign(ahead) * look.planLength : look.planZ;
  return { ...look, feet, planZ, orbit: { ...look.orbit, target: [feet[0], feet[1] + height, feet[2]] } };
}

function witnessFeet({ witness }: Ruling, time: number): Vec3 | null {
  const pose = witness && witnessPose(witness, time);
  return pose && [pose.playerX, pose.playerY, pose.playerZ];
}

/** Where the player is shown when the user looks at `z`. Over a gap, it keeps the x and y of `before`. */
function placeAt(
  { ruling, scope }: PicturesProps,
  scene: LevelScene,
  z: number,
  before: Vec3,
): Pick<Look, 'time' | 'feet'> {
  const time = ruling.witness ? witnessTimeAt(ruling.witness, z) : 0;
  const onWitness = witnessFeet(ruling, time);
  if (onWitness && Math.abs(onWitness[2] - z) < LEAD_IN) return { time, feet: onWitness };
  return { time, feet: standingPlaceAt(scene, scope, z) ?? [before[0], before[1], z] };
}

function firstLook(props: PicturesProps, scene: LevelScene, subject: unknown): Look {
  const { result, stretch, ruling } = props;
  const start = Math.max(
    ruling.witness?.start[2] ?? scene.whole[0] + LEAD_IN,
    (stretch?.zStart ?? -Infinity) - LEAD_IN,
  );
  const { time, feet } = placeAt(props, scene, ruling.stoppedAt ?? start, [0, 0, 0]);
  const whole = scene.whole[1] - scene.whole[0];
  const wanted = stretch ? stretch.zEnd - stretch.zStart + 3 * LEAD_IN : whole;
  const planLength = Math.min(whole, wanted <= PLAN_LENGTH.wholeUpTo ? wanted : PLAN_LENGTH.first);
  const planZ = stretch && planLength === wanted ? (stretch.zStart + stretch.zEnd) / 2 : feet[2];
  return {
    subject,
    orbit: followingOrbit(result.config.player, feet),
    feet,
    time,
    isWatching: false,
    attemptNumber: 0,
    planZ,
    planLength,
  };
}

export function LevelPictures(props: PicturesProps): ReactElement {
  const { result, scope, stretch, ruling } = props;
  const { witness } = ruling;
  const { player } = result.config;
  const scene = useMemo(() => levelScene(result), [result]);
  const frame = useMemo(() => levelFrame(result, scene), [result, scene]);
  const stage = useMemo(() => levelStage(result, frame, scope, stretch), [result, frame, scope, stretch]);
  const [stored, setLook] = useState(() => firstLook(props, scene, stage));
  const look = stored.subject === stage ? stored : firstLook(props, scene, stage);
  if (look !== stored) setLook(look);
  const { feet, time, isWatching, attemptNumber, planLength } = look;
  const wholeLength = scene.whole[1] - scene.whole[0];

  const [from, to] = spanAbout(scene, look.planZ, planLength);
  // A huge level takes a moment to draw, which must not hold up the slider.
  const wanted = useDeferredValue(useMemo(() => ({ scene, ruling, from, to }), [scene, ruling, from, to]));
  const chart = useMemo(() => levelPlan(wanted.scene, wanted.ruling, [wanted.from, wanted.to]), [wanted]);

  useEffect(() => {
    if (!isWatching || !ruling.witness) return;
    const end = witnessTicks(ruling.witness);
    let before = performance.now();
    let request = requestAnimationFrame(function advance(now) {
      const ticks = clamp(now - before, 0, 250) / 1000 / ticksToSeconds(1);
      before = now;
      setLook((last) => {
        const next = Math.min(end, last.time + ticks);
        return {
          ...movedTo(last, witnessFeet(ruling, next) as Vec3, player.height),
          time: next,
          isWatching: next < end,
        };
      });
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isWatching, ruling, player]);

  const onOrbit = useCallback((move: OrbitMove) => setLook((last) => ({ ...last, orbit: move(last.orbit) })), []);
  const onPose = useCallback(
    (pose: RunnerPose) => setLook((last) => movedTo(last, [pose.playerX, pose.playerY, pose.playerZ], player.height)),
    [player],
  );

  function goTo(z: number): void {
    const place = placeAt(props, scene, clamp(z, ...scene.whole), feet);
    setLook({ ...movedTo(look, place.feet, player.height), time: place.time, isWatching: false, attemptNumber: 0 });
    setSlider({ z, feet: place.feet });
  }

  function watch(): void {
    if (!witness) return;
    const isOver = attemptNumber > 0 || time >= witnessTicks(witness);
    setLook({ ...(isOver ? firstLook(props, scene, stage) : look), isWatching: !isWatching });
  }

  const tryIt = (): void => setLook({ ...look, isWatching: false, attemptNumber: attemptNumber + 1 });
  const zoom = (factor: number): void =>
    setLook({
      ...look,
      planZ: feet[2],
      planLength: Math.min(wholeLength, Math.max(PLAN_LENGTH.min, planLength * factor)),
    });
  useShortcuts({ P: watch, T: tryIt, Escape: () => setLook(firstLook(props, scene, stage)) });

  // The player is put at the nearest place to stand, but the slider must be able to cross a gap.
  const [slider, setSlider] = useState({ z: 0, feet: null as Vec3 | null });
  const sliderZ = slider.feet === feet ? slider.z : feet[2];
  const shown = useMemo(() => {
    const isOnWitness = witness && witnessFeet(ruling, time)?.[2] === feet[2];
    const pose = { ...poseAt(feet), ...(isOnWitness && witnessPose(witness, time)) };
    return { pose, seconds: ticksToSeconds(time), ...(witness && { witness: { run: witness, time: null } }) };
  }, [ruling, witness, time, feet]);

  return (
    <>
      <StretchStage
        label="The level in 3D"
        scene={stage}
        shown={shown}
        orbit={look.orbit}
        onOrbit={onOrbit}
        attemptNumber={attemptNumber}
        onPose={onPose}
      />
      <div className="level-controls row">
        <Button icon={isWatching ? Pause : Play} disabled={!witness} aria-keyshortcuts="P" onClick={watch}>
          {isWatching ? 'Pause the witness' : 'Watch the witness'}
        </Button>
        <Button icon={Gamepad2} aria-keyshortcuts="T" onClick={tryIt}>
          Try it yourself
        </Button>
        <div className="grow">
          <Slider
            aria-label="Place along the level"
            aria-valuetext={formatValue(sliderZ, 'm', 0)}
            min={Math.floor(scene.whole[0])}
            max={Math.ceil(scene.whole[1])}
            value={Math.round(sliderZ)}
            onChange={goTo}
          />
        </div>
        <span className="level-place muted numeric">{formatValue(sliderZ, 'm', 0)}</span>
        <IconButton icon={ZoomOut} label="Show more of the plan" data-repeats onClick={() => zoom(2)} />
        <IconButton icon={ZoomIn} label="Show less of the plan" data-repeats onClick={() => zoom(0.5)} />
        <span className="muted">
          <Definition text={`${SCENE_PLAN_KEY} Click the plan to go there.`}>Key</Definition>
        </span>
      </div>
      <PlayerPlan chart={chart} feet={feet} player={player} onPick={goTo} />
    </>
  );
}
