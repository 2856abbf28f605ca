// Everything needed to draw one frame of a runner session. It does not import three.js.

import type { Catalogue } from '../../../core/runner/model/catalogue';
import type { BlockageEvent, RunnerPose } from '../../../core/runner/model/events';
import type { Vec3 } from '../../../core/runner/model/geometry';
import type { RunnerState } from '../../../core/runner/model/playback';
import type { Witness } from '../../../core/runner/oracle/verdict';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import type { Shot } from '../stage/orbit';

/** `record` looks at the selected record. A camera whose subject is missing gives the chase view. */
export type CameraMode = 'chase' | 'overhead' | 'aerial' | 'ground' | 'record';

export interface Overlays {
  rays: boolean;
  sweepBox: boolean;
  navmesh: boolean;
  /** Tints every culprit and marks every flagged segment. */
  culprits: boolean;
}

export const NO_OVERLAYS: Overlays = { rays: false, sweepBox: false, navmesh: false, culprits: false };

/** Convex polygons in world coordinates. */
export type NavmeshPolygons = readonly (readonly Vec3[])[];

/** To signal a change, replace the catalogue, state lists, navmesh or record: they are compared by identity. */
export interface GameFrame {
  catalogue: Catalogue;
  /** Without scenery tables or scenery state, the track crosses a plain valley. */
  scenery?: SceneryTables;
  state: RunnerState;
  /** Interpolated between ticks, except `keys` and `grounded`. */
  pose: RunnerPose;
  /** Session time of the pose. */
  seconds: number;
  camera: CameraMode;
  /** A free camera, which overrides `camera`. */
  shot?: Shot | null;
  overlays: Overlays;
  /** Leaves out the drone, the ghost and the sparks of a removal. */
  hidesAgents?: boolean;
  /** Draws removed objects where they stood. */
  showsRemoved?: boolean;
  /** One of the oracle's runs, and how many ticks into it the ghost is. Null draws only the trail. */
  witness?: { run: Witness; time: number | null };
  navmesh: NavmeshPolygons;
  /** Its culprits are highlighted whatever the overlays, and shown even if they were removed. */
  selected: BlockageEvent | null;
}

/** Whether the record's tile still exists, with at least one of its culprits if it has any. */
export function isRecordInWorld({ flags, objects }: RunnerState, { id, culprits }: BlockageEvent): boolean {
  if (!flags.some((flag) => flag.id === id)) return false;
  return culprits.length === 0 || objects.some((object) => culprits.some((culprit) => culprit.object === object.id));
}
