// What the oracle is asked.
import { SAME_FLOOR } from '../model/cuts';
import type { GroundRect, Interval, Vec3 } from '../model/geometry';
import type { PlayerSettings, RunnerConfig } from '../model/settings';
import { placeObject, type Shape, type ShapeLibrary } from '../model/shapes';
import { START_SLACK } from '../model/standing';
import { MERGE_DISTANCE, type Scene, type Stretch } from '../model/stretches';
import { abilitiesOf, longestFlight } from './abilities';
import type { Scope } from './verdict';

/** Metres of earlier stretches that a question holds. Before that, the player is taken to arrive in any state. */
const MAX_APPROACH = 200;
/** Metres, beyond the body's width, between the ends of a course and its start and finish lines. */
const LINE_ROOM = 1;

/** Plain data, so that it can be sent to a worker. */
export interface Question {
  stretch: Stretch;
  /** The stretches before it, in order, back to where the player must be on free ground. */
  approach: Stretch[];
  /** The approach was cut short at MAX_APPROACH. */
  isApproachPartial: boolean;
  player: PlayerSettings;
  /** The scanned corridor's left and right edges. */
  corridorX: Interval;
  /** The shapes of all its objects. */
  shapes: ShapeLibrary;
}

export function corridorEdges({ centerX, width }: RunnerConfig['scanner']): Interval {
  return [centerX - width / 2, centerX + width / 2];
}

/** Whether a jump from the top of `earlier` could still be in the air when it comes to `later`. */
function canLeap(earlier: Stretch, later: Stretch, player: PlayerSettings, shapes: ShapeLibrary): boolean {
  const top = earlier.objects.reduce((y, object) => Math.max(y, placeObject(object, shapes).bounds.max[1]), 0);
  const flight = longestFlight(top + player.radius, abilitiesOf(player, top));
  return later.zStart - earlier.zEnd < flight + 2 * player.radius;
}

function shapesOf(scenes: readonly Scene[], library: ShapeLibrary): ShapeLibrary {
  return new Map(scenes.flatMap(({ objects }) => objects.map(({ shape }) => [shape, library.get(shape) as Shape])));
}

/** `previous` gives the stretch before another. Without it, the stretch is judged as if nothing came before. */
export function questionAbout(
  stretch: Stretch,
  { player, scanner }: Pick<RunnerConfig, 'player' | 'scanner'>,
  library: ShapeLibrary,
  previous: (later: Stretch) => Stretch | undefined = () => undefined,
): Question {
  const approach: Stretch[] = [];
  let isApproachPartial = false;
  for (let later = stretch, earlier = previous(later); earlier; later = earlier, earlier = previous(later)) {
    if (!canLeap(earlier, later, player, library)) break;
    isApproachPartial = stretch.zStart - later.zStart >= MAX_APPROACH;
    if (isApproachPartial) break;
    approach.unshift(earlier);
  }
  const shapes = shapesOf([...approach, stretch, ...(stretch.ahead ? [stretch.ahead] : [])], library);
  return { stretch, approach, isApproachPartial, player, corridorX: corridorEdges(scanner), shapes };
}

/** The ground and objects of consecutive stretches. The ground between two of them is free, however long. */
export function joinStretches(stretches: readonly Stretch[]): Scene {
  const between = stretches.slice(1).flatMap(({ zStart, runUp, trackX }, i): GroundRect[] => {
    const z: Interval = [stretches[i].zEnd + stretches[i].runOut, zStart - runUp];
    return z[0] < z[1] ? [{ x: trackX, z }] : [];
  });
  const { ahead } = stretches[stretches.length - 1];
  const scenes = [...stretches, ...(ahead ? [ahead] : [])];
  return {
    ground: [...scenes.flatMap(({ ground }) => ground), ...between],
    // An object that lies across a cut is in both stretches.
    objects: [...new Map(scenes.flatMap(({ objects }) => objects.map((object) => [object.id, object]))).values()],
  };
}

/** A stretch of no length on free ground, which marks a course's start or finish line. */
function lineAt(z: number, trackX: Interval, room: number): Stretch {
  const ground = [{ x: trackX, z: [z - room, z + room] as Interval }];
  return { id: '', zStart: z, zEnd: z, trackX, runUp: room, runOut: room, ground, objects: [], hasGap: false };
}

/** The whole of a course as one stretch. The player starts anywhere across its first metres, and must stand on its last. */
export function courseQuestion(
  stretches: readonly Stretch[],
  track: Record<'x' | 'z', Interval>,
  config: RunnerConfig,
  library: ShapeLibrary,
): Question {
  const room = Math.min(2 * config.player.radius + LINE_ROOM, (track.z[1] - track.z[0]) / 2);
  const [startZ, finishZ] = [track.z[0] + room, track.z[1] - room];
  const [first, last] = [stretches.at(0), stretches.at(-1)];
  // Where content comes right up to an end, its own stretch says where the player starts or finishes.
  const parts = [
    ...(!first || (first.startY === undefined && first.zStart > startZ + room) ? [lineAt(startZ, track.x, room)] : []),
    ...stretches,
    ...(!last || (!last.endsAtCut && last.zEnd < finishZ - room) ? [lineAt(finishZ, track.x, room)] : []),
  ];
  const { zEnd, runOut, goalY } = parts[parts.length - 1];
  const whole = { ...parts[0], ...joinStretches(parts), id: 'course', zEnd, runOut, goalY, ahead: undefined };
  return questionAbout(whole, config, library);
}

/** The same question once some objects are gone. */
export function withoutObjects(question: Question, ids: readonly string[]): Question {
  const without = <S extends Scene>(scene: S): S => ({
    ...scene,
    objects: scene.objects.filter(({ id }) => !ids.includes(id)),
  });
  return { ...question, stretch: without(question.stretch), approach: question.approach.map(without) };
}

/** Where the body's centre may be. The low end exceeds the high if the body does not fit. */
export function centerRange({ stretch, player, corridorX }: Question, scope: Scope): Interval {
  return scope === 'track' ? stretch.trackX : [corridorX[0] + player.radius, corridorX[1] - player.radius];
}

/** The run-up of a stretch: the player may start at rest anywhere on it. */
export interface Entrance {
  /** Where the body's centre may be. */
  z: Interval;
  /** The feet are no higher than this. Infinity where the player may arrive in any state. */
  maxY: number;
  /** A level's own start. A search starts only here, though the flood starts from the whole entrance. */
  start?: Vec3;
}

/** The stretch's own first, then those of its approach, going back. */
export function entrancesOf({ stretch, approach, isApproachPartial, player: { radius } }: Question): Entrance[] {
  const entranceOf = ({ zStart, runUp, startY, startAt }: Stretch): Entrance => {
    if (startY === undefined) return { z: [zStart - runUp + radius, zStart - radius], maxY: 0 };
    if (!startAt) return { z: [zStart - runUp, zStart], maxY: startY + SAME_FLOOR };
    return { z: [zStart - START_SLACK, zStart + START_SLACK], maxY: startY + radius, start: startAt };
  };
  const entrances = [...approach, stretch].map(entranceOf).reverse();
  if (isApproachPartial) entrances[entrances.length - 1].maxY = Infinity;
  return entrances;
}

/** Where the player must come to stand. `scene` is the question's stretches, joined. */
export function goalOf({ stretch, player }: Question, scene: Scene): { z: Interval; minY: number } {
  const known = scene.ground.reduce((z, rect) => Math.max(z, rect.z[1]), stretch.zEnd + stretch.runOut);
  const farthest = stretch.ahead?.objects.length ? Math.max(known, stretch.zEnd + MERGE_DISTANCE) : known;
  return {
    z: [stretch.zEnd + Math.min(player.radius, stretch.runOut / 2), farthest],
    minY: (stretch.goalY ?? -Infinity) - player.height,
  };
}
