// A stretch on its own, as the game's scene and the oracle's arena need it.

import { resolveConfig } from '../../core/registry/presets';
import type { StretchLayout } from '../../core/runner/evaluation/labels/item';
import type { Catalogue } from '../../core/runner/model/catalogue';
import type { RunnerPose } from '../../core/runner/model/events';
import type { GroundRect, Interval, Vec3, WorldObject } from '../../core/runner/model/geometry';
import type { ShownTile } from '../../core/runner/model/playback';
import type { RunnerConfig } from '../../core/runner/model/settings';
import { placeObject, type ShapeLibrary, type Solid } from '../../core/runner/model/shapes';
import type { Scene, Stretch } from '../../core/runner/model/stretches';
import { type Arena, arenaFor } from '../../core/runner/oracle/arena';
import { joinStretches } from '../../core/runner/oracle/question';
import type { Scope } from '../../core/runner/oracle/verdict';
import { type GameFrame, NO_OVERLAYS } from '../scene/runner/frame';
import type { Orbit } from '../scene/stage/orbit';

/** Metres of bare track drawn beyond each end, which would otherwise look like a pit. */
const SURROUNDINGS = 600;
/** Metres before the stretch at which the player stands for scale. */
const STANDING_BACK = 2.5;

/** A camera for a level that is played in one plane. */
export const SIDE_ON = { yaw: -1.4, pitch: 0.18, distance: 12 };

/** A player that cannot steer is seen from the side, and any other from behind and above. */
export function followingOrbit(player: RunnerConfig['player'], [x, y, z]: Vec3): Orbit {
  const target: Vec3 = [x, y + player.height, z];
  if (player.sideSpeed === 0) return { target, ...SIDE_ON };
  return { target, yaw: -0.55, pitch: 0.42, distance: 14 };
}

/** What the stage needs. */
export interface StageScene {
  scope: Scope;
  frame: GameFrame;
  /** Where an attempt is made. It is built only then, since a whole level's is large. */
  arena(): Arena;
}

export interface StretchScene extends StretchLayout, StageScene {
  /** Where the body may be. */
  allowedX: Interval;
  /** These three take in the stretch's approach too. */
  drawnZ: Interval;
  ground: GroundRect[];
  solids: Solid[];
  home: Orbit;
}

export function poseAt([playerX, playerY, playerZ]: Vec3, motion = { speed: 0, keys: 0, grounded: 1 }): RunnerPose {
  return {
    playerX,
    playerY,
    playerZ,
    ...motion,
    aerialX: 0,
    aerialY: 0,
    aerialZ: 0,
    groundX: 0,
    groundY: 0,
    groundZ: 0,
  };
}

/** A frame with nothing in it but one tile and its objects. */
export function stillFrame(
  catalogue: Catalogue,
  config: RunnerConfig,
  tile: ShownTile,
  objects: readonly WorldObject[],
): GameFrame {
  return {
    catalogue,
    state: {
      config,
      tiles: [tile],
      objects: objects.map((object) => ({ ...object, culprit: false, removedAt: null })),
      latestScans: { aerial: null, ground: null },
      blockedScans: [],
      flags: [],
      respawnsLeft: 0,
      scenery: null,
    },
    pose: poseAt([0, 0, 0]),
    seconds: 0,
    camera: 'chase',
    overlays: NO_OVERLAYS,
    hidesAgents: true,
    navmesh: [],
    selected: null,
  };
}

function frameOf(
  { stretch, theme, player, corridorX }: StretchLayout,
  first: Stretch,
  content: Scene,
  catalogue: Catalogue,
): GameFrame {
  const base = resolveConfig('default') as RunnerConfig;
  const scanner = { ...base.scanner, centerX: (corridorX[0] + corridorX[1]) / 2, width: corridorX[1] - corridorX[0] };
  const config = { ...base, player, scanner, terrain: { ...base.terrain, xRange: stretch.trackX } };
  const [near, far] = [
    first.zStart - first.runUp,
    content.ground.reduce((z, rect) => Math.max(z, rect.z[1]), stretch.zEnd + stretch.runOut),
  ];
  const [zStart, zEnd] = [near - SURROUNDINGS, far + SURROUNDINGS];
  // Where a stretch starts or ends among other content, there may be no ground beyond it.
  const bare = (isFree: boolean, z: Interval): GroundRect[] => (isFree ? [{ x: stretch.trackX, z }] : []);
  const before = bare(first.startY === undefined, [zStart, near]);
  const ground = [...before, ...content.ground, ...bare(!stretch.endsAtCut, [far, zEnd])];
  return stillFrame(catalogue, config, { index: 0, zStart, zEnd, theme, ground }, content.objects);
}

/** From behind and above, far enough back to take in the stretch's length and the track's width. */
function homeOrbit({ zStart, zEnd, trackX, startY = 0 }: StretchLayout['stretch'], x: number): Orbit {
  const length = zEnd - zStart;
  const distance = 0.85 * (trackX[1] - trackX[0]) + 0.55 * length;
  return { target: [x, startY + 1, zStart + 0.3 * length], yaw: -0.22, pitch: 0.5, distance };
}

export function sceneOf(layout: StretchLayout, scope: Scope, catalogue: Catalogue, shapes: ShapeLibrary): StretchScene {
  const { stretch, player, corridorX, approach = [] } = layout;
  const first = approach[0] ?? stretch;
  const content = joinStretches([...approach, stretch]);
  const allowedX = scope === 'corridor' ? corridorX : stretch.trackX;
  const x = (allowedX[0] + allowedX[1]) / 2;
  const standingZ = stretch.zStart - Math.min(STANDING_BACK + player.radius, stretch.runUp / 2);
  return {
    ...layout,
    scope,
    allowedX,
    ground: content.ground,
    drawnZ: [first.zStart - first.runUp, stretch.zEnd + stretch.runOut],
    solids: content.objects.flatMap((object) => placeObject(object, shapes).solids),
    arena: () => arenaFor({ stretch, approach, isApproachPartial: false, player, corridorX, shapes }, scope),
    frame: { ...frameOf(layout, first, content, catalogue), pose: poseAt([x, stretch.startY ?? 0, standingZ]) },
    home: homeOrbit(stretch, x),
  };
}
