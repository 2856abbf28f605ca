// The inspector's record of where each object is, with counts for each item, mesh and lane.
import type { Span } from '../../analysis/chart-basics';
import { createDistribution, type Distribution } from '../../analysis/distribution';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';

interface ItemTally {
  name: string;
  copies: number;
  picks: number;
  /** The expected number of picks, from its weights alone. */
  requested: number;
  /** Picks at which it was wanted and had no copy. */
  starved: number;
  lastStarvedTick: number;
  /** Queued or moving. */
  inUse: number;
  peakInUse: number;
  /** The sum of `inUse` over the ticks from 0 to `countedTo`. */
  useTicks: number;
  countedTo: number;
}

interface MeshTally {
  mesh: SceneryMesh;
  available: number;
  placements: number;
}

export interface LaneTally {
  lane: Lane;
  index: number;
  placements: number;
  /** The odometer range that each moving object covers. */
  moving: Map<number, Span>;
  /** The largest odometer reading that any object has covered. */
  farthest: number;
  /** The tick of each item's last pick, and the position of each mesh's last placement. */
  lastPickTicks: Map<number, number>;
  lastPositions: Map<number, number>;
}

export interface Ledger {
  items: ItemTally[];
  meshes: MeshTally[];
  lanes: Map<number, LaneTally>;
  /** The lane that holds each object that is not available. */
  queuedIn: Map<number, LaneTally>;
  movingIn: Map<number, LaneTally>;
  /** Metres between one placement of a mesh and the next in the same lane. */
  repeats: Distribution;
}

export function createLedger(tables: SceneryTables): Ledger {
  const { lanes, meshes } = layoutOf(tables);
  const unused = { picks: 0, requested: 0, starved: 0, inUse: 0, peakInUse: 0, useTicks: 0, countedTo: 0 };
  const items = tables.items.map(({ name }) => ({ name, copies: 0, lastStarvedTick: -Infinity, ...unused }));
  for (const mesh of meshes) items[mesh.item].copies += mesh.copies;
  const laneTallies = lanes.map((lane, index): [number, LaneTally] => {
    const maps = { moving: new Map(), lastPickTicks: new Map(), lastPositions: new Map() };
    return [lane.id, { lane, index, placements: 0, farthest: -Infinity, ...maps }];
  });
  return {
    items,
    meshes: meshes.map((mesh) => ({ mesh, available: mesh.copies, placements: 0 })),
    lanes: new Map(laneTallies),
    queuedIn: new Map(),
    movingIn: new Map(),
    repeats: createDistribution(1),
  };
}

/** Records one copy leaving the pool (+1) or returning to it (−1). */
export function recordUse({ items, meshes }: Ledger, mesh: SceneryMesh, change: 1 | -1, tick: number): void {
  const tally = items[mesh.item];
  meshes[mesh.index].available -= change;
  tally.useTicks += tally.inUse * Math.max(0, tick - tally.countedTo);
  tally.countedTo = Math.max(tally.countedTo, tick);
  tally.inUse += change;
  tally.peakInUse = Math.max(tally.peakInUse, tally.inUse);
}

/** The mean number of an item's copies in use, from tick 0 to `tick`. */
export function meanInUse({ useTicks, inUse, countedTo }: ItemTally, tick: number): number {
  const last = Math.max(tick, countedTo);
  return last > 0 ? (useTicks + inUse * (last - countedTo)) / last : inUse;
}
