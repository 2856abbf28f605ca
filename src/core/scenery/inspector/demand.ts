// What the tables ask of each lane at each moment. Worked out afresh from the tables and the logged area changes.
import { ticksToSeconds } from '../../session/time';
import type { AreaEvent } from '../events';
import { type Lane, layoutOf, type SceneryMesh } from '../layout';
import type { AreaRow, ItemRow, SceneryTables, Side } from '../scenery-tables';

/** Metres by which a measure may be out before it counts. The log's positions are exact to a micrometre. */
export const TOLERANCE = 1e-5;

export interface Want {
  /** The index of the item. */
  item: number;
  /** Its meshes that are narrow enough for the lane. */
  meshes: SceneryMesh[];
  weight: number;
}

export interface Demand {
  changeArea(event: AreaEvent): void;
  /** The items with a weight above 0. */
  wantsOf(lane: Lane, tick: number): Want[];
  /** Whether the latest change of area brought the item to a lane that did not want it before. */
  isNewcomer(lane: Lane, item: number): boolean;
}

function weightIn(area: AreaRow, item: ItemRow, lane: Lane): number {
  const given = area.overrides
    .filter((override) => !override.lanes || override.lanes.includes(lane.number))
    .flatMap((override) => Object.entries(override.items ?? {}))
    .flatMap(([name, value]) => (name === item.name ? [typeof value === 'number' ? value : value.probability] : []));
  return given.findLast((probability) => probability !== undefined) ?? item.probability;
}

/** A lane's weights, item by item, on their way from `before` to `after`. */
interface Ramp {
  before: Want[];
  after: Want[];
  /** `after`, without those of no weight. */
  settled: Want[];
}

export function createDemand(tables: SceneryTables): Demand {
  const { lanes, meshes } = layoutOf(tables);
  const ramps = new Map<Lane, Ramp>();
  const changes: Partial<Record<Side, AreaEvent>> = {};

  function wantsIn(area: AreaRow, lane: Lane): Want[] {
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

  function between({ before, after }: Ramp, done: number): Want[] {
    return after.map((want, i) => ({ ...want, weight: (1 - done) * before[i].weight + done * want.weight }));
  }

  const hasWeight = (want: Want): boolean => want.weight > 0;

  return {
    changeArea(event) {
      const area = tables.areas.find((row) => row.name === event.area);
      if (!area) return;
      for (const lane of lanes.filter(({ side }) => event.sides.includes(side))) {
        const [ramp, after] = [ramps.get(lane), wantsIn(area, lane)];
        const before = ramp ? between(ramp, shareDone(lane, event.tick)) : after;
        ramps.set(lane, { before, after, settled: after.filter(hasWeight) });
      }
      for (const side of event.sides) changes[side] = event;
    },
    wantsOf(lane, tick) {
      const [ramp, done] = [ramps.get(lane), shareDone(lane, tick)];
      if (!ramp) return [];
      return done === 1 ? ramp.settled : between(ramp, done).filter(hasWeight);
    },
    isNewcomer(lane, item) {
      const ramp = ramps.get(lane);
      return ramp !== undefined && ramp.before[item].weight === 0 && ramp.after[item].weight > 0;
    },
  };
}
