// A stretch on its own, as the game's scene and the oracle's arena need it.
import { resolveConfig } from '../../../core/registry/presets';
import type { StretchLayout } from '../../../core/runner/evaluation/labels/item';
import type { Catalogue } from '../../../core/runner/model/catalogue';
import type { RunnerPose } from '../../../core/runner/model/events';
import type { Interval, Vec3 } from '../../../core/runner/model/geometry';
import type { RunnerConfig } from '../../../core/runner/model/settings';
import { placeObject, type ShapeLibrary, type Solid } from '../../../core/runner/model/shapes';
import { type Arena, arenaFor } from '../../../core/runner/oracle/arena';
import type { Scope } from '../../../core/runner/oracle/verdict';
import { type GameFrame, NO_OVERLAYS } from '../../scene/runner/frame';
import type { Orbit } from '../../scene/stage/orbit';

/** Metres of bare track drawn beyond each end, which would otherwise look like a pit. */
const SURROUNDINGS = 600;
/** Metres before the stretch at which the player stands for scale. */
const STANDING_BACK = 2.5;

export interface StretchScene extends StretchLayout {
  scope: Scope;
  /** Where the body may be. */
  allowedX: Interval;
  solids: Solid[];
  arena: Arena;
  /** With the player standing just before the stretch. */
  frame: GameFrame;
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

function stateOf({ stretch, theme, player, corridorX }: StretchLayout): GameFrame['state'] {
  const base = resolveConfig('default') as RunnerConfig;
  const scanner = { ...base.scanner, centerX: (corridorX[0] + corridorX[1]) / 2, width: corridorX[1] - corridorX[0] };
  const config = { ...base, player, scanner, terrain: { ...base.terrain, xRange: stretch.trackX } };
  const [near, far] = [stretch.zStart - stretch.runUp, stretch.zEnd + stretch.runOut];
  const [zStart, zEnd] = [near - SURROUNDINGS, far + SURROUNDINGS];
  const bare = (z: Interval): { x: Interval; z: Interval } => ({ x: stretch.trackX, z });
  return {
    config,
    tiles: [{ index: 0, zStart, zEnd, theme, ground: [bare([zStart, near]), ...stretch.ground, bare([far, zEnd])] }],
    objects: stretch.objects.map((object) => ({ ...object, culprit: false, removedAt: null })),
    latestScans: { aerial: null, ground: null },
    blockedScans: [],
    flags: [],
    respawnsLeft: 0,
    scenery: null,
  };
}

/** From behind and above, far enough back to take in the stretch's length and the track's width. */
function homeOrbit({ zStart, zEnd, trackX }: StretchLayout['stretch'], x: number): Orbit {
  const length = zEnd - zStart;
  const distance = 0.85 * (trackX[1] - trackX[0]) + 0.55 * length;
  return { target: [x, 1, zStart + 0.3 * length], yaw: -0.22, pitch: 0.5, distance };
}

export function sceneOf(layout: StretchLayout, scope: Scope, catalogue: Catalogue, shapes: ShapeLibrary): StretchScene {
  const { stretch, player, corridorX } = layout;
  const allowedX = scope === 'corridor' ? corridorX : stretch.trackX;
  const x = (allowedX[0] + allowedX[1]) / 2;
  const standingZ = stretch.zStart - Math.min(STANDING_BACK + player.radius, stretch.runUp / 2);
  return {
    ...layout,
    scope,
    allowedX,
    solids: stretch.objects.flatMap((object) => placeObject(object, shapes).solids),
    arena: arenaFor({ stretch, approach: [], isApproachPartial: false, player, corridorX, shapes }, scope),
    frame: {
      catalogue,
      state: stateOf(layout),
      pose: poseAt([x, 0, standingZ]),
      seconds: 0,
      camera: 'chase',
      overlays: NO_OVERLAYS,
      hidesAgents: true,
      navmesh: [],
      selected: null,
    },
    home: homeOrbit(stretch, x),
  };
}
