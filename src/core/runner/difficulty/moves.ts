// The moves that the route search tries from one straight run: jumps, sidesteps, and both at once.
import { jumpArc } from '../engine/player/hazards';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { lanesAlong, placeBeside } from './places';
import type { Playground } from './playground';
import { type Cue, cueOf, type Route } from './route';
import { WINDOW_LIMIT } from './windows';

/** A quick search tries at most this many ticks at which to begin a sidestep. */
const MAX_SIDESTEP_TICKS = 8;
/** Before a short jump. The last leaves a quarter of the speed. */
const BRAKING_TICKS = [0, 1, 3, 6];

/** A route that ends with a straight run on one floor, from tick `first` to tick `last`. */
export interface Leg extends Route {
  first: number;
  last: number;
}

/** It keeps the route's first `from` ticks, or has a `start` of its own. */
export type Move = { cues: Cue[] } & ({ from: number } | { start: Vec3 });

export interface MoveOptions {
  /** Every so many ticks is tried. */
  stride: number;
  /** Short jumps and double jumps, which are slow to try and never have a wide window. */
  triesRareMoves: boolean;
  /** The player may have steered before the start. */
  mayLineUp: boolean;
}

/** The kinds of move, simplest first. Each lists its moves only when it is called. */
export function movesFrom(ground: Playground, leg: Leg, options: MoveOptions): (() => Move[])[] {
  const { states, first, last } = leg;
  const { stride, mayLineUp, triesRareMoves } = options;
  const { arena, sidestep } = ground;
  const arc = jumpArc(arena.player, 0);
  const jump = { metres: arc[arc.length - 1].z + 2 * arena.player.radius, ticks: arc.length };
  const [x, , endZ] = states[last].position;
  const isThorough = stride === 1;
  const cueAt = (key: number, tick: number, isPress = true): Cue => cueOf(leg, { key, isPress, tick });
  const keyToward = (lane: number): number => (lane > x ? KEY.right : KEY.left);

  /** In rising order, and always with `last`. */
  function ticksFrom(tick: number, step = stride): number[] {
    const count = Math.floor((last - tick) / step) + 1;
    return Array.from({ length: count }, (_, i) => last - step * (count - 1 - i));
  }

  /** The take-offs from which a jump can pass the end of the run. */
  const nearEnd = states.findIndex(({ position }, tick) => tick >= first && position[2] >= endZ - jump.metres);
  const lanes = (fromZ: number): number[] =>
    lanesAlong(arena, [fromZ, endZ + jump.metres]).filter((lane) => Math.abs(lane - x) > arena.player.radius / 4);
  const lanesAhead = (): number[] => lanes(endZ - arena.player.radius);

  function onReaching(lane: number, key: number, isPress: boolean): Cue {
    const sign = Math.sign(lane - x);
    return { key, isPress, axis: 0, sign, at: sign * lane - sidestep / 2, delay: 0 };
  }

  const steer = (lane: number, tick: number): Cue[] => [
    cueAt(keyToward(lane), tick),
    onReaching(lane, keyToward(lane), false),
  ];

  function lineUps(): { start: Vec3; cues: Cue[] }[] {
    return lanes(states[0].position[2]).flatMap((lane) => {
      // Steering moves in whole ticks. Only an opening narrower than that needs a start between them.
      const offsets =
        sidestep === 0 ? [lane - x] : [sidestep * Math.round((lane - x) / sidestep), ...(isThorough ? [lane - x] : [])];
      const cues = sidestep === 0 ? [] : [cueAt(keyToward(lane), 0, false)];
      return offsets.flatMap((metres) => {
        const start = placeBeside(arena, states[0].position, metres);
        return start ? { start, cues } : [];
      });
    });
  }

  const jumps = (): Move[] => ticksFrom(first).map((from) => ({ from, cues: [cueAt(KEY.jump, from)] }));

  const linedUpJumps = (): Move[] =>
    lineUps().flatMap(({ start, cues }) =>
      ticksFrom(nearEnd).map((tick) => ({ start, cues: [...cues, cueAt(KEY.jump, tick)] })),
    );

  const sidestepTicks = ticksFrom(first, isThorough ? 2 : Math.ceil((last + 1 - first) / MAX_SIDESTEP_TICKS));
  const sidesteps = (): Move[] =>
    lanes(states[first].position[2]).flatMap((lane) =>
      [first, ...sidestepTicks].map((from) => ({ from, cues: steer(lane, from) })),
    );

  /** The sidestep begins at the take-off, or so early that half or all of it is done by then. */
  const steeredJumps = (): Move[] =>
    lanesAhead().flatMap((lane) =>
      (isThorough ? [0, 0.5, 1] : [0, 1]).flatMap((share) =>
        ticksFrom(nearEnd).map((tick) => {
          const from = Math.max(first, tick - Math.ceil((share * Math.abs(lane - x)) / sidestep));
          return { from, cues: [...steer(lane, from), cueAt(KEY.jump, tick)] };
        }),
      ),
    );

  /** The player stops running for as long as the sidestep takes. That helps only where time is short. */
  const stops = (): Move[] =>
    lanesAhead()
      .filter((lane) => Math.abs(lane - x) / sidestep + WINDOW_LIMIT.ample > last - first)
      .flatMap((lane) =>
        ticksFrom(nearEnd, 2 * stride).map((from) => ({
          from,
          cues: [cueAt(KEY.run, from, false), ...steer(lane, from), onReaching(lane, KEY.run, true)],
        })),
      );

  /** The player lets go of the run key for a shorter jump, and holds it again in the air. */
  const shortJumps = (): Move[] =>
    BRAKING_TICKS.flatMap((delay) =>
      ticksFrom(nearEnd).map((from) => {
        const release = cueAt(KEY.run, from, false);
        const runAgain = { ...release, isPress: true, delay: delay + (jump.ticks >> 2) };
        return { from, cues: [release, { ...cueAt(KEY.jump, from), delay }, runAgain] };
      }),
    );

  /** The second jump begins just before the first lands, and so goes higher. */
  const doubleJumps = (): Move[] =>
    ticksFrom(first).flatMap((from) => {
      let state = ground.step(states[from], KEY.run | KEY.jump);
      for (let tick = 0; tick < jump.ticks && state.outcome === 'going' && !state.isGrounded; tick++)
        state = ground.step(state, KEY.run);
      const takeOff = cueAt(KEY.jump, from);
      return state.isGrounded ? { from, cues: [takeOff, { ...takeOff, at: state.position[2] }] } : [];
    });

  const canSteer = sidestep > 0;
  return [
    mayLineUp ? () => [...lineUps(), ...jumps()] : jumps,
    mayLineUp && linedUpJumps,
    canSteer && sidesteps,
    canSteer && steeredJumps,
    canSteer && !arena.player.mustRun && stops,
    triesRareMoves && !arena.player.mustRun && shortJumps,
    triesRareMoves && doubleJumps,
  ].filter((kind) => kind !== false);
}
