// Times each change of area, until the first object that is new to a lane draws level with the traveller.
import { ticksToSeconds } from '../../session/time';
import type { AreaEvent } from '../events';
import type { Side } from '../scenery-tables';
import type { LaneTally } from './ledger';

export interface AreaChange extends Omit<AreaEvent, 'type'> {
  /** Null until it shows. Stays null if the change brought nothing new, or was interrupted before placing anything. */
  secondsToShow: number | null;
}

interface FirstObject {
  change: AreaChange;
  tally: LaneTally;
  /** The odometer reading at which it is level with the traveller. */
  reading: number;
}

interface AreaTimer {
  /** In order, starting with the initial fill. */
  readonly changes: readonly AreaChange[];
  changeArea(event: AreaEvent): void;
  /** Call when a lane picks an item that the latest change of area introduced. */
  notePick(side: Side, object: number): void;
  noteEntry(tally: LaneTally, object: number, reading: number): void;
  /** Call after moving at a steady speed between two ticks. `odometers` gives a lane's readings at both. */
  advance(fromTick: number, toTick: number, odometers: (tally: LaneTally) => [before: number, after: number]): void;
}

export function createAreaTimer(): AreaTimer {
  const changes: AreaChange[] = [];
  const latest: Partial<Record<Side, AreaChange>> = {};
  const queued = new Map<number, AreaChange>();
  let firstObjects: FirstObject[] = [];
  return {
    changes,
    changeArea({ type: _type, ...event }) {
      const change = { ...event, secondsToShow: null };
      changes.push(change);
      for (const side of event.sides) latest[side] = change;
    },
    notePick(side, object) {
      const change = latest[side];
      if (change?.secondsToShow === null) queued.set(object, change);
    },
    noteEntry(tally, object, reading) {
      const change = queued.get(object);
      if (!change) return;
      queued.delete(object);
      const isFirst = !firstObjects.some((first) => first.change === change && first.tally === tally);
      if (isFirst && change.secondsToShow === null) firstObjects.push({ change, tally, reading });
    },
    advance(fromTick, toTick, odometers) {
      if (firstObjects.length === 0) return;
      for (const { change, tally, reading } of firstObjects) {
        const [before, after] = odometers(tally);
        if (after < reading) continue;
        const share = reading > before ? (reading - before) / (after - before) : 0;
        const seconds = ticksToSeconds(Math.ceil(fromTick + share * (toTick - fromTick)) - change.tick);
        change.secondsToShow = Math.min(change.secondsToShow ?? Infinity, seconds);
      }
      firstObjects = firstObjects.filter(({ change }) => change.secondsToShow === null);
    },
  };
}
