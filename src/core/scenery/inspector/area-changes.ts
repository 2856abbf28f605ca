// How long each change of area takes to show: until the first object that it brought is level with the traveller.
import { ticksToSeconds } from '../../session/time';
import type { AreaEvent } from '../events';
import type { Side } from '../scenery-tables';
import type { LaneBook } from './ledger';

export interface AreaChange extends Omit<AreaEvent, 'type'> {
  /** Null until it has shown, and for good if it brought nothing new or was cut short before it placed anything. */
  secondsToShow: number | null;
}

interface Herald {
  change: AreaChange;
  book: LaneBook;
  /** The odometer reading at which it is level with the traveller. */
  reading: number;
}

export interface AreaWatch {
  /** The fill comes first. */
  readonly changes: readonly AreaChange[];
  changeArea(event: AreaEvent): void;
  /** An object was picked that only the latest change on its side could have brought. */
  notePick(side: Side, object: number): void;
  noteEntry(book: LaneBook, object: number, reading: number): void;
  /** The traveller has moved on, evenly, between two ticks. `odometers` gives a lane's readings at both. */
  pass(fromTick: number, toTick: number, odometers: (book: LaneBook) => [before: number, after: number]): void;
}

export function createAreaWatch(): AreaWatch {
  const changes: AreaChange[] = [];
  const latest: Partial<Record<Side, AreaChange>> = {};
  const queued = new Map<number, AreaChange>();
  let heralds: Herald[] = [];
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
    noteEntry(book, object, reading) {
      const change = queued.get(object);
      if (!change) return;
      queued.delete(object);
      const isFirst = !heralds.some((herald) => herald.change === change && herald.book === book);
      if (isFirst && change.secondsToShow === null) heralds.push({ change, book, reading });
    },
    pass(fromTick, toTick, odometers) {
      if (heralds.length === 0) return;
      for (const { change, book, reading } of heralds) {
        const [before, after] = odometers(book);
        if (after < reading) continue;
        const share = reading > before ? (reading - before) / (after - before) : 0;
        const seconds = ticksToSeconds(Math.ceil(fromTick + share * (toTick - fromTick)) - change.tick);
        change.secondsToShow = Math.min(change.secondsToShow ?? Infinity, seconds);
      }
      heralds = heralds.filter(({ change }) => change.secondsToShow === null);
    },
  };
}
