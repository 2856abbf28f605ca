// The stretch that a detector sees and the tile that a metric sees, as types/content.d.ts declares them.
// Both are plain JSON, and share no list with the session, so a plug-in cannot change its results.
import type * as Seen from '../../../../../types/content';
import { roundToMilli } from '../../../math/portable';
import { spanOf, type TrackExtent } from '../../model/course';
import type { TileEvent } from '../../model/events';
import { clipGround, type GroundRect, type Interval, type Obstacle } from '../../model/geometry';
import { abilitySettings, type RunnerConfig } from '../../model/settings';
import { mergeIntoSlabs } from '../../model/slabs';
import { MERGE_DISTANCE } from '../../model/stretches';
import { centerRange, corridorEdges, entrancesOf, goalOf, joinStretches, type Question } from '../../oracle/question';
import type { Scope } from '../../oracle/verdict';

function contentOf(objects: readonly Obstacle[], ground: readonly GroundRect[]): Seen.Content {
  return {
    obstacles: objects.map(({ name, shape, position, size, yaw, pitch = 0, roll = 0, hazard = false }) => ({
      name,
      shape,
      position: [...position],
      size: [...size],
      yaw,
      pitch,
      roll,
      hazard,
    })),
    ground: ground.map(({ x, z }) => ({ x: [...x], z: [...z] })),
  };
}

const rounded = ([low, high]: Interval): Interval => [roundToMilli(low), roundToMilli(high)];

/** The oracle's question, without its answer. */
export function seenStretch(question: Question, scope: Scope): Seen.Stretch {
  const { stretch, approach, player } = question;
  const { id, zStart, zEnd, runUp, runOut, objects, ground } = stretch;
  const scene = joinStretches([...approach, stretch]);
  const own = new Set(objects.map((object) => object.id));
  const slabs = mergeIntoSlabs(scene.ground);
  const [from, to] = rounded([zStart - runUp, zEnd + runOut]);
  const goal = goalOf(question, scene);
  const top = (): number => scene.objects.reduce((y, object) => Math.max(y, spanOf(object, 'y')[1]), 0);
  return {
    id,
    scope,
    zStart,
    zEnd,
    x: rounded(scope === 'track' ? stretch.trackX : question.corridorX),
    centerX: rounded(centerRange(question, scope)),
    ...contentOf(objects, ground),
    player: abilitySettings(player),
    // JSON has no Infinity.
    starts: entrancesOf(question).map(({ z, maxY, start }) => ({
      z: rounded(z),
      maxY: roundToMilli(maxY === Infinity ? top() : maxY),
      position: start ? [...start] : null,
    })),
    goal: { z: rounded(goal.z), minY: Math.max(goal.minY, player.fallY) },
    nearby: contentOf(
      scene.objects.filter((object) => !own.has(object.id)),
      [...clipGround(slabs, -Infinity, from), ...clipGround(slabs, to, Infinity)],
    ),
  };
}

type LoggedTile = Pick<TileEvent, 'index' | 'theme' | 'zStart' | 'zEnd' | 'ground' | 'objects'>;

/** `neighbours` are other tiles, of which only what lies within MERGE_DISTANCE is kept. */
export function seenTile(
  { index, theme, zStart: tileStart, zEnd: tileEnd, objects, ground }: LoggedTile,
  neighbours: readonly Pick<LoggedTile, 'ground' | 'objects'>[],
  track: TrackExtent,
  { player, scanner }: Pick<RunnerConfig, 'player' | 'scanner'>,
): Seen.Tile {
  // A course's first and last tiles reach past its ends, and the missing ground there is not a pit.
  const [zStart, zEnd] = [Math.max(tileStart, track.z[0]), Math.min(tileEnd, track.z[1])];
  const [from, to] = [zStart - MERGE_DISTANCE, zEnd + MERGE_DISTANCE];
  const isNear = (object: Obstacle): boolean => {
    const [near, far] = spanOf(object, 'z');
    return near < to && far > from;
  };
  return {
    index,
    theme,
    zStart,
    zEnd,
    x: rounded(track.x),
    corridor: rounded(corridorEdges(scanner)),
    ...contentOf(objects, ground),
    player: abilitySettings(player),
    nearby: contentOf(
      neighbours.flatMap((tile) => tile.objects.filter(isNear)),
      neighbours.flatMap((tile) => clipGround(tile.ground, from, to)),
    ),
  };
}
