// Drives the scenery by hand, with no session around it.
import { createInspector } from '../inspector/inspector';
import { IDENTITY_CURVE } from '../parallax';
import { startScroller } from '../placement/scroller';

export const NO_PARALLAX = { distanceEffect: 0, falloff: 0, curve: IDENTITY_CURVE };

export function startRide(tables, { seed = 1, parallax = NO_PARALLAX, fillSpeed = 50 } = {}) {
  const events = [];
  const now = { tick: 0, travel: 0 };
  const emit = (event) => void events.push({ ...event, tick: now.tick });
  const scroller = startScroller({ tables, seed, parallax, fillSpeed, fillArea: tables.areas[0], travel: 0, emit });
  return {
    scroller,
    events,
    now,
    go(speed, ticks) {
      for (let i = 0; i < ticks; i++) {
        now.travel += speed / 50;
        scroller.advance(++now.tick, now.travel);
      }
    },
    /** The moves of one kind, each with its absolute tick in place of `ago`. */
    moves: (kind) =>
      events.flatMap(({ tick, moves = [] }) =>
        moves.filter((move) => move[0] === kind).map((move) => move.with(1, tick - move[1])),
      ),
  };
}

export function inspect(tables, events) {
  const inspector = createInspector(tables);
  for (const event of events) inspector.apply(event);
  return inspector;
}
