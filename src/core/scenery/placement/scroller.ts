// Moves all the lanes as the traveller advances. A tick's cost depends on lanes and arrivals, not on the pool's size.
import { roundToMilli, tolerantCeil } from '../../math/portable';
import { randomStream } from '../../math/random';
import type { Unstamped } from '../../session/events';
import { TICK_SECONDS, TICKS_PER_SECOND } from '../../session/time';
import { type AreaMix, blendAt, singleAreaMix, startBlend } from '../area-mix';
import { type AreaEvent, type Move, odometerAt, type Pace, type SceneryEvent } from '../events';
import { type Lane, layoutOf } from '../layout';
import { depthsOf, type Parallax, speedFactor } from '../parallax';
import { type AreaRow, type SceneryTables, SIDES, type Side, TOP_SPEED } from '../scenery-tables';
import { type Conveyor, createConveyor } from './conveyor';
import { createPool, type ObjectPool } from './pool';

/** Moves are logged after this many metres of travel, and every second. The view hides a lane's first metres. */
export const BATCH_METRES = 8;

/** The fill moves every lane through its own length in this many steps. */
const FILL_STEPS = 400;

interface ScrollerOptions {
  tables: SceneryTables;
  seed: number;
  parallax: Parallax;
  fillArea: AreaRow;
  /** In m/s. Cooldowns are in seconds, so the fill needs a speed to match the density of what follows. */
  fillSpeed: number;
  /** Where the traveller starts. */
  travel: number;
  emit(event: Unstamped<SceneryEvent>): void;
}

interface Scroller {
  readonly pool: ObjectPool;
  readonly conveyors: readonly Conveyor[];
  /** Call once a tick, after that tick's other calls. `travel` must not decrease. */
  advance(tick: number, travel: number): void;
  changeArea(tick: number, area: AreaRow, sides: readonly Side[], trigger: AreaEvent['trigger']): void;
  setParallax(tick: number, parallax: Parallax): void;
}

/** Fills the lanes, and emits the events of tick 0. */
export function startScroller(options: ScrollerOptions): Scroller {
  const { tables, seed, fillArea, emit } = options;
  const { lanes, meshes } = layoutOf(tables);
  const pool = createPool(meshes, randomStream(seed, 'scenery', 'pool'));
  const log: Move[] = [];
  const conveyors = lanes.map((lane) => createConveyor(lane, { tables, pool, seed, log }));
  const maxQueues = tables.areas.map((area) => area.maxQueue);
  const filled = singleAreaMix(tables.areas.length, tables.areas.indexOf(fillArea));
  const mixes: Record<Side, AreaMix> = { left: filled, right: filled };
  let travel = roundToMilli(options.travel);
  let loggedTravel = travel;
  let pace: Pace = { travel, odometers: lanes.map(() => travel), factors: lanes.map(() => 0) };

  function flush(tick: number): void {
    if (log.length === 0 && travel === loggedTravel) return;
    for (const move of log) move[1] = tick - move[1];
    emit({ type: 'scenery', travel, moves: log.splice(0) });
    loggedTravel = travel;
  }

  function queueLength({ side }: Lane, tick: number, speed: number): number {
    const maxQueue = blendAt(mixes[side], tick, maxQueues);
    return Math.max(1, tolerantCeil(maxQueue * Math.min(1, speed / TOP_SPEED)));
  }

  function setParallax(tick: number, parallax: Parallax): void {
    flush(tick);
    const odometers = lanes.map((_, i) => odometerAt(pace, i, travel));
    pace = { travel, odometers, factors: depthsOf(lanes).map((depth) => speedFactor(parallax, depth)) };
    emit({ type: 'scenery-pace', ...pace });
  }

  function fill(): void {
    for (let stepsLeft = FILL_STEPS - 1; stepsLeft >= 0; stepsLeft--) {
      for (const [i, { lane, advance }] of conveyors.entries()) {
        const stride = (lane.ahead + lane.behind) / FILL_STEPS;
        const speed = Math.max(1, options.fillSpeed * pace.factors[i]);
        // Backdates each step by the time that the lane would really have taken.
        const tick = -Math.round((stepsLeft * stride * TICKS_PER_SECOND) / speed);
        const to = travel - stepsLeft * stride;
        advance(to - stride, to, tick, filled, queueLength(lane, tick, speed));
      }
    }
    for (const conveyor of conveyors) conveyor.renewGround(0, filled);
    flush(0);
  }

  setParallax(0, options.parallax);
  emit({ type: 'scenery-area', travel, area: fillArea.name, sides: [...SIDES], seconds: 0, trigger: 'fill' });
  fill();

  return {
    pool,
    conveyors,
    setParallax,
    advance(tick, reached) {
      const before = travel;
      travel = roundToMilli(reached);
      for (let i = 0; travel > before && i < lanes.length; i++) {
        const [from, to] = [odometerAt(pace, i, before), odometerAt(pace, i, travel)];
        const mix = mixes[lanes[i].side];
        if (to > from)
          conveyors[i].advance(from, to, tick, mix, queueLength(lanes[i], tick, (to - from) / TICK_SECONDS));
        conveyors[i].renewGround(tick, mix);
      }
      if (travel - loggedTravel >= BATCH_METRES || tick % TICKS_PER_SECOND === 0) flush(tick);
    },
    changeArea(tick, area, sides, trigger) {
      flush(tick);
      const seconds = area.transitionTime;
      for (const side of sides) mixes[side] = startBlend(mixes[side], tables.areas.indexOf(area), tick, seconds);
      emit({ type: 'scenery-area', travel, area: area.name, sides: [...sides], seconds, trigger });
    },
  };
}
