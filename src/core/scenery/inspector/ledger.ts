// The inspector's own books: where each object is, and what has become of each item, mesh and lane.
import type { Span } from '../../analysis/chart';
import { createDistribution, type Distribution } from '../../analysis/distribution';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { SceneryTables } from '../scenery-tables';

export interface ItemBook {
  name: string;
  copies: number;
  picks: number;
  /** The picks that its weights alone would have given it. */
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

export interface MeshBook {
  mesh: SceneryMesh;
  available: number;
  placements: number;
}

export interface LaneBook {
  lane: Lane;
  index: number;
  placements: number;
  /** The stretch of the odometer that each moving object covers. */
  moving: Map<number, Span>;
  /** Nothing has reached beyond this reading. */
  farthest: number;
  /** By item, and by mesh. */
  lastPickTicks: Map<number, number>;
  lastPositions: Map<number, number>;
}

export interface Ledger {
  items: ItemBook[];
  meshes: MeshBook[];
  lanes: Map<number, LaneBook>;
  /** The lane that holds each object that is not available. */
  queuedIn: Map<number, LaneBook>;
  movingIn: Map<number, LaneBook>;
  /** Metres between one placement of a mesh and the next in the same lane. */
  repeats: Distribution;
}

export function createLedger(tables: SceneryTables): Ledger {
  const { lanes, meshes } = layoutOf(tables);
  const unused = { picks: 0, requested: 0, starved: 0, inUse: 0, peakInUse: 0, useTicks: 0, countedTo: 0 };
  const items = tables.items.map(({ name }) => ({ name, copies: 0, lastStarvedTick: -Infinity, ...unused }));
  for (const mesh of meshes) items[mesh.item].copies += mesh.copies;
  const laneBooks = lanes.map((lane, index): [number, LaneBook] => [
    lane.id,
    {
      lane,
      index,
      placements: 0,
      moving: new Map(),
      farthest: -Infinity,
      lastPickTicks: new Map(),
      lastPositions: new Map(),
    },
  ]);
  return {
    items,
    meshes: meshes.map((mesh) => ({ mesh, available: mesh.copies, placements: 0 })),
    lanes: new Map(laneBooks),
    queuedIn: new Map(),
    movingIn: new Map(),
    repeats: createDistribution(1),
  };
}

/** Books one copy out of the pool (+1) or back into it (−1). */
export function bookUse({ items, meshes }: Ledger, mesh: SceneryMesh, change: 1 | -1, tick: number): void {
  const book = items[mesh.item];
  meshes[mesh.index].available -= change;
  book.useTicks += book.inUse * Math.max(0, tick - book.countedTo);
  book.countedTo = Math.max(book.countedTo, tick);
  book.inUse += change;
  book.peakInUse = Math.max(book.peakInUse, book.inUse);
}

/** The mean number of an item's copies in use, from tick 0 to `tick`. */
export function meanInUse({ useTicks, inUse, countedTo }: ItemBook, tick: number): number {
  const last = Math.max(tick, countedTo);
  return last > 0 ? (useTicks + inUse * (last - countedTo)) / last : inUse;
}
