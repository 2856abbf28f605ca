// Each lane's item weights at each tick. Computed from the tables and the log, independently of placement.
import { ticksToSeconds } from '../../session/time';
import type { AreaEvent } from '../events';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { AreaRow, ItemRow, SceneryTables, Side } from '../scenery-tables';

/** Metres of error allowed before a fault counts. Logged positions are exact to a micrometre. */
export const TOLERANCE = 1e-5;

interface WeightedItem {
  /** The index of the item. */
  item: number;
  /** Its meshes that are narrow enough for the lane. */
  meshes: SceneryMesh[];
  weight: number;
}

interface Demand {
  changeArea(event: AreaEvent): void;
  /** The items with a weight above 0. */
  wantedItems(lane: Lane, tick: number): WeightedItem[];
  /** Whether the latest change of area brought the item to a lane that did not want it before. */
  isNewItem(lane: Lane, item: number): boolean;
}

function weightIn(area: AreaRow, item: ItemRow, lane: Lane): number {
  const given = area.overrides
    .filter((override) => !override.lanes || override.lanes.includes(lane.number))
    .flatMap((override) => Object.entries(override.items ?? {}))
    .flatMap(([name, value]) => (name === item.name ? [typeof value === 'number' ? value : value.probability] : []));
  return given.findLast((probability) => probability !== undefined) ?? item.probability;
}

/** A lane's item weights during a blend from `before` to `after`. */
interface Blend {
  before: WeightedItem[];
  after: WeightedItem[];
  /** `after` without the items of weight 0. */
  final: WeightedItem[];
}

export function createDemand(tables: SceneryTables): Demand {
  const { lanes, meshes } = layoutOf(tables);
  const blends = new Map<Lane, Blend>();
  const changes: Partial<Record<Side, AreaEvent>> = {};

  function itemsIn(area: AreaRow, lane: Lane): WeightedItem[] {
    const room = lane.width - 2 * lane.margin + TOLERANCE;
    return tables.items.map((row, item) => {
      const narrow = meshes.filter((mesh) => mesh.item === item && mesh.across[1] - mesh.across[0] <= room);
      const isWanted = narrow.length > 0 && row.lanes.includes(lane.number);
      return { item, meshes: narrow, weight: isWanted ? weightIn(area, row, lane) : 0 };
    });
  }

  function shareDone(lane: Lane, tick: number): number {
    const change = changes[lane.side];
    if (!change || change.seconds === 0) return 1;
    return Math.min(1, Math.max(0, ticksToSeconds(tick - change.tick)) / change.seconds);
  }

  function interpolate({ before, after }: Blend, done: number): WeightedItem[] {
    return after.map((entry, i) => ({ ...entry, weight: (1 - done) * before[i].weight + done * entry.weight }));
  }

  const hasWeight = (entry: WeightedItem): boolean => entry.weight > 0;

  return {
    changeArea(event) {
      const area = tables.areas.find((row) => row.name === event.area);
      if (!area) return;
      for (const lane of lanes.filter(({ side }) => event.sides.includes(side))) {
        const [blend, after] = [blends.get(lane), itemsIn(area, lane)];
        const before = blend ? interpolate(blend, shareDone(lane, event.tick)) : after;
        blends.set(lane, { before, after, final: after.filter(hasWeight) });
      }
      for (const side of event.sides) changes[side] = event;
    },
    wantedItems(lane, tick) {
      const [blend, done] = [blends.get(lane), shareDone(lane, tick)];
      if (!blend) return [];
      return done === 1 ? blend.final : interpolate(blend, done).filter(hasWeight);
    },
    isNewItem(lane, item) {
      const blend = blends.get(lane);
      return blend !== undefined && blend.before[item].weight === 0 && blend.after[item].weight > 0;
    },
  };
}
