// The game's rules: the score, falls and respawns, stalls and skips, and the end of a course.
import { InputError } from '../../input-error';
import { clamp, roundToMilli } from '../../math/portable';
import { secondsToTicks, ticksToSeconds } from '../../session/time';
import { fatalTouch, type Player, placePlayer } from '../engine/player/controller';
import { findSafeGround, type SafeGroundSearch } from '../engine/player/safe-ground';
import { MIN_GAIN, STALL_TICKS } from '../engine/player/stall-limits';
import type { World, WorldGeometry } from '../engine/world';
import type { RunnerContext } from '../model/content';
import { endCut } from '../model/cuts';
import type { FallEvent, StallEvent } from '../model/events';
import { type Interval, MIN_FLOOR_NORMAL_Y, roundPoint, type Vec3 } from '../model/geometry';
import type { Solid } from '../model/shapes';
import { placeAtStart } from '../model/standing';
import type { Terrain } from './terrain';

/** Metres, beyond the body's radius, between either end of the ground and the start or finish line. */
const LINE_INSET = 1.5;
const RESPAWN_SETBACK = 20;
/** Metres. Two falls that left the ground this close together count as a repeat. */
const REPEAT_FALL_DISTANCE = 15;
/** Metres behind the latest fall for which earlier falls are kept. It must exceed `RESPAWN_SETBACK`. */
const FALL_MEMORY = 200;
/** Metres beyond the player at which a skip starts to look for ground. */
const SKIP_HEAD_START = 1;
/** Contacts with one object within this time count as one, because scraping along it makes many. */
const CONTACT_TICKS = secondsToTicks(0.5);
/** Seconds of free floor wanted ahead of a player who is put down and cannot stop. */
const MUST_RUN_SECONDS = 0.5;
/** m/s. A player that drops more slowly than this is not falling. */
const MIN_FALL_SPEED = 0.05;

interface Referee {
  readonly player: Player;
  readonly distance: number;
  /** Where the course ends; Infinity for an endless track, or until the end is known. */
  readonly finishZ: number;
  readonly endReason: 'course-end' | 'out-of-respawns' | null;
  /** True while a skip waits for more ground to be generated. */
  readonly needsGround: boolean;
  requestSkip(): void;
  logContacts(touched: readonly Solid[], speedBefore: number): void;
  /** Call after each physics step. It may move the player. */
  judge(): void;
}

/** Puts the player on the first safe ground. */
export function createReferee(context: RunnerContext, world: World, terrain: Terrain): Referee {
  const {
    player: settings,
    scanner,
    terrain: { tileLength },
  } = context.header.config;
  const inset = settings.radius + LINE_INSET;
  const { physics } = world;
  const {
    x,
    z: [groundStart, groundEnd],
    isGroundless,
    start: marked,
    goal,
  } = terrain.source;
  const startLine = marked?.[2] ?? Math.min(groundStart + inset, (groundStart + groundEnd) / 2);
  // A despawned object stays in the world's geometry for a while, but can no longer be stood on.
  const solidWorld: WorldGeometry = {
    get slabs() {
      return world.slabs;
    },
    objectsBetween: (from, to) => world.objectsBetween(from, to).filter(({ object }) => physics.hasObject(object.id)),
  };
  const onTrack = { body: settings, x, laneX: scanner.centerX };
  const solidsIn = (...z: Interval): Solid[] => world.objectsBetween(...z).flatMap((placed) => placed.solids);
  const start = marked
    ? placeAtStart(solidsIn(startLine - inset, startLine + inset), settings, marked)
    : findSafeGround(world, {
        ...onTrack,
        fromZ: startLine,
        toZ: terrain.zEnd,
        ...(isGroundless && { nearY: settings.fallY, isAnyLane: true }),
      });
  if (!start) {
    const where = marked ? "at the level's start" : `from z = ${groundStart} to ${terrain.zEnd} m`;
    throw new InputError(`Found no free ground ${where}, expected room for the player to start.`);
  }
  const player = placePlayer(physics, start);
  const contactTicks = new Map<string, number>();
  let respawnsLeft = settings.respawns;
  let lastStood = start;
  /** Kept across skips: a respawn can land before a pit that was skipped, and the player would loop for ever. */
  let fallZs: number[] = [];
  let skipCause: StallEvent['cause'] | null = null;
  /** `attempt` is the farthest z since the last teleport, and detects stalls. `record` is the farthest ever. */
  let attempt = { z: start[2], tick: 0 };
  let record = attempt;
  let finishZ = goal?.z ?? (isGroundless ? null : groundEnd - inset);

  const isUnattended = (): boolean => context.config.player.driver !== 'keyboard';
  const isBelowTrack = (): boolean => player.position[1] <= Math.min(0, lastStood[1]) - settings.radius;

  function moveTo(position: Vec3): void {
    Object.assign(player, placePlayer(physics, position));
    lastStood = position;
    attempt = { z: position[2], tick: context.tick };
  }

  function findPlace(search: Partial<SafeGroundSearch> & Record<'fromZ' | 'toZ', number>): Vec3 | null {
    const find = (runUp: number, toZ: number): Vec3 | null =>
      findSafeGround(solidWorld, { ...onTrack, nearY: lastStood[1], ...search, runUp, toZ });
    const { mustRun, runSpeed } = context.config.player;
    const toZ = search.fromZ + clamp(search.toZ - search.fromZ, -RESPAWN_SETBACK, RESPAWN_SETBACK);
    return (mustRun ? find(MUST_RUN_SECONDS * runSpeed, toZ) : null) ?? find(0, search.toZ);
  }

  /** A level without ground ends on its last floor, which scenery may outreach. */
  function lastFloorZ(): number {
    const z: Interval = [Math.max(groundStart, groundEnd - tileLength), groundEnd];
    return endCut({ ground: [], solids: solidsIn(...z), body: settings, x, z }, 'last', inset)?.z ?? groundEnd - inset;
  }

  /** The solids whose push was not on the feet alone. */
  function withoutFloors(pushed: readonly Solid[]): Solid[] {
    const touches = physics.touches();
    return pushed.filter((solid) => {
      const own = touches.filter((touch) => touch.solid === solid && touch.isPushing);
      return own.length === 0 || own.some(({ normalY }) => normalY < MIN_FLOOR_NORMAL_Y);
    });
  }

  function hitOf({ object }: Solid): FallEvent['hit'] {
    return {
      cause: object.hazard ? 'hazard' : 'fatal-contact',
      object: object.id,
      position: roundPoint(player.position),
    };
  }

  function fall(hit: FallEvent['hit']): void {
    const from = roundPoint(lastStood);
    const isRepeat = fallZs.some((z) => Math.abs(from[2] - z) <= REPEAT_FALL_DISTANCE);
    fallZs = [...fallZs.filter((z) => z > from[2] - FALL_MEMORY), from[2]];
    let respawnAt: Vec3 | null = null;
    if (!isUnattended() && respawnsLeft === 0) {
      referee.endReason = 'out-of-respawns';
    } else if (isUnattended() && isRepeat) {
      skipCause = 'repeated-fall';
    } else {
      const backZ = Math.max(from[2] - RESPAWN_SETBACK, startLine);
      const oldestZ = Math.min(backZ, terrain.tileAt(-Infinity).zStart);
      respawnAt =
        findPlace({ fromZ: backZ, toZ: oldestZ }) ?? findPlace({ fromZ: backZ, toZ: terrain.zEnd }) ?? lastStood;
      if (!isUnattended()) respawnsLeft--;
      moveTo(respawnAt);
    }
    context.emit({
      type: 'fall',
      from,
      respawnAt: respawnAt && roundPoint(respawnAt),
      respawnsLeft: isUnattended() ? null : respawnsLeft,
      ...(hit && { hit }),
    });
  }

  function skip(cause: StallEvent['cause']): void {
    const from = player.position;
    const laneX = player.grounded ? from[0] : scanner.centerX;
    // Starts from the attempt's farthest point. Otherwise a player that bounced back would meet the obstacle again.
    const fromZ = Math.min(Math.max(from[2], attempt.z) + SKIP_HEAD_START, terrain.zEnd);
    const to = findPlace({ laneX, fromZ, toZ: terrain.zEnd });
    if (!to && !terrain.isComplete) return;
    context.emit({
      type: 'stall',
      cause,
      from: roundPoint(from),
      to: roundPoint(to ?? from),
      secondsLost: ticksToSeconds(context.tick - record.tick),
    });
    skipCause = null;
    if (to) moveTo(to);
    else referee.endReason = 'course-end';
  }

  const referee = {
    player,
    distance: 0,
    endReason: null as Referee['endReason'],
    get finishZ(): number {
      if (terrain.isComplete) finishZ ??= lastFloorZ();
      return finishZ ?? Infinity;
    },
    get needsGround(): boolean {
      return skipCause !== null;
    },
    requestSkip(): void {
      skipCause ??= 'skip-key';
    },
    logContacts(touched: readonly Solid[], speedBefore: number): void {
      if (touched.length === 0) return;
      for (const [id, tick] of contactTicks) if (context.tick - tick > CONTACT_TICKS) contactTicks.delete(id);
      for (const { object, part } of withoutFloors(touched)) {
        if (!contactTicks.has(object.id)) {
          const [position, speed] = [roundPoint(player.position), roundToMilli(speedBefore)];
          context.emit({ type: 'contact', object: object.id, prefab: object.name, part: part.name, position, speed });
        }
        contactTicks.set(object.id, context.tick);
      }
    },
    judge(): void {
      if (player.grounded) lastStood = player.position;
      if (player.position[2] >= attempt.z + MIN_GAIN || !isUnattended()) {
        attempt = { z: player.position[2], tick: context.tick };
      }
      const fatal = fatalTouch(physics, settings);
      const hasStalled = context.tick - attempt.tick >= STALL_TICKS;
      if (!skipCause && (fatal || player.position[1] < settings.fallY)) fall(fatal && hitOf(fatal));
      else if (hasStalled && (!isBelowTrack() || physics.velocity[1] > -MIN_FALL_SPEED)) skipCause ??= 'no-progress';
      if (skipCause) skip(skipCause);

      // Distance covered while falling below the track does not count.
      if (isBelowTrack()) return;
      const [, y, z] = player.position;
      if (z >= record.z + MIN_GAIN) record = { z, tick: context.tick };
      referee.distance = Math.max(referee.distance, z - start[2]);
      if (z >= referee.finishZ && y + settings.height >= (goal?.y ?? y)) referee.endReason ??= 'course-end';
    },
  };
  return referee;
}
