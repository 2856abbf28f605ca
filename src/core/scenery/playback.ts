// The scenery's drawable state, built only from its events.
import type { LogEvent } from '../session/events';
import { type AreaMix, singleAreaMix, startBlend } from './area-mix';
import type { MovesEvent, Pace, SceneryEvent } from './events';
import { layoutOf } from './layout';
import type { SceneryTables, Side } from './scenery-tables';

export type LaneObject = readonly [object: number, position: number, across: number];

export interface LaneState {
  /** In order of position. */
  objects: LaneObject[];
  queued: number;
  /** The fade between two materials, by index, that began at `tick`. */
  ground: { from: number; to: number; tick: number } | null;
}

/** Changed in place, so that an event costs the same however many objects there are. */
export interface SceneryState {
  pace: Pace;
  areas: Record<Side, AreaMix>;
  /** From left to right. */
  lanes: LaneState[];
}

export function emptyScenery(tables: SceneryTables): SceneryState {
  const { lanes } = layoutOf(tables);
  const mix = singleAreaMix(tables.areas.length, 0);
  return {
    pace: { travel: 0, odometers: lanes.map(() => 0), factors: lanes.map(() => 1) },
    areas: { left: mix, right: mix },
    lanes: lanes.map(() => ({ objects: [], queued: 0, ground: null })),
  };
}

/** A snapshot that later events do not change. */
export function copyScenery({ pace, areas, lanes }: SceneryState): SceneryState {
  return { pace, areas: { ...areas }, lanes: lanes.map((lane) => ({ ...lane, objects: [...lane.objects] })) };
}

function applyMoves(state: SceneryState, tables: SceneryTables, { tick, moves }: MovesEvent): void {
  const { lanes, meshOf } = layoutOf(tables);
  for (const move of moves) {
    // Skips what cannot be drawn. Reporting a faulty log is the inspector's job.
    const lane = state.lanes[lanes.findIndex(({ id }) => id === move[2])];
    if (!lane) continue;
    if (move[0] === 'pick') lane.queued++;
    else if (move[0] === 'enter' && meshOf[move[3]]) {
      lane.queued--;
      lane.objects.push([move[3], move[4], move[5]]);
    } else if (move[0] === 'exit') {
      const index = lane.objects.findIndex(([object]) => object === move[3]);
      if (index === 0) lane.objects.shift();
      else if (index > 0) lane.objects.splice(index, 1);
    } else if (move[0] === 'ground' && tables.materials[move[3]]) {
      lane.ground = { from: lane.ground?.to ?? move[3], to: move[3], tick: tick - move[1] };
    }
  }
}

/** Ignores events that are not the scenery's. */
export function applyToScenery(state: SceneryState, tables: SceneryTables, logged: LogEvent): void {
  const event = logged as SceneryEvent;
  if (event.type === 'scenery') applyMoves(state, tables, event);
  else if (event.type === 'scenery-pace') {
    state.pace = { travel: event.travel, odometers: event.odometers, factors: event.factors };
  } else if (event.type === 'scenery-area') {
    const area = tables.areas.findIndex(({ name }) => name === event.area);
    if (area < 0) return;
    for (const side of event.sides) state.areas[side] = startBlend(state.areas[side], area, event.tick, event.seconds);
  }
}
