// The moves that the route search tries from one straight run: jumps, sidesteps, and both at once.
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { lanesAlong, placeBeside } from './places';
import type { Playground } from './playground';
import { type Cue, cueOf, lastState, type Route } from './route';
import { WINDOW_LIMIT } from './windows';

/** A quick search tries at most this many ticks at which to begin a sidestep. */
const MAX_SIDESTEP_TICKS = 8;
/** Before a short jump. The last leaves a quarter of the speed. */
const BRAKING_TICKS = [0, 1, 3, 6];

/** Metres. A floor this much higher is another one. */
export const FLOOR_STEP = 0.3;
/** A slide ends this many radii beyond the place where the player was stopped. */
const SLIDE_RADII = 4;

/** A route that ends with a straight run on one floor, from tick `first` to tick `last`. */
export interface Leg extends Route {
  first: number;
  last: number;
  /** The move that led to it runs into something on purpose. */
  isSlide?: boolean;
}

/** It keeps the route's first `from` ticks, or has a `start` of its own. */
export type Move = { cues: Cue[]; isSlide?: boolean } & ({ from: number } | { start: Vec3 });

export interface MoveOptions {
  /** Every so many ticks is tried. */
  stride: number;
  /** Short jumps and double jumps, which are slow to try and never have a wide window. */
  triesRareMoves: boolean;
  /** The player may have steered before the start. */
  mayLineUp: boolean;
}

export interface MoveKind {
  list(): Move[];
  /** It is left out once a move this good is known. `never` gives a lone obstacle its widest window. */
  unless: 'never' | 'safe' | 'fair' | 'possible';
}

/** Simplest first. */
export function movesFrom(ground: Playground, leg: Leg, options: MoveOptions): MoveKind[] {
  const { states, first, last } = leg;
  const { stride, mayLineUp, triesRareMoves } = options;
  const { arena, sidestep, jump } = ground;
  const [x, endY, endZ] = states[last].position;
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

  /** An earlier jump than those that pass the run's end is of use only if it can land on something higher. */
  function mayClimb(tick: number): boolean {
    const [, y, z] = states[tick].position;
    return arena
      .objectsBetween(z, z + jump.metres)
      .some(
        ({ bounds: { min, max } }) =>
          max[1] > endY + FLOOR_STEP && min[1] < y + jump.height && min[0] <= x && max[0] >= x,
      );
  }

  const jumps = (): Move[] =>
    ticksFrom(first)
      .filter((from) => from >= nearEnd || ((isThorough || (last - from) % 2 === 0) && mayClimb(from)))
      .map((from) => ({ from, cues: [cueAt(KEY.jump, from)] }));

  /** The player runs into a wall, and steers along it until it ends or opens. */
  const slides = (): Move[] =>
    lastState(leg).isGrounded && lastState(leg).outcome === 'going'
      ? [KEY.left, KEY.right].map((key) => {
          const press = cueAt(key, last);
          const release = { ...press, isPress: false, at: endZ + SLIDE_RADII * arena.player.radius };
          return { from: last, cues: [press, release], isSlide: true };
        })
      : [];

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
  const shortJumps = (): (Move & { from: number })[] =>
    BRAKING_TICKS.flatMap((delay) =>
      ticksFrom(nearEnd).map((from) => {
        const release = cueAt(KEY.run, from, false);
        const runAgain = { ...release, isPress: true, delay: delay + (jump.ticks >> 2) };
        return { from, cues: [release, { ...cueAt(KEY.jump, from), delay }, runAgain] };
      }),
    );

  const steeredShortJumps = (): Move[] =>
    lanesAhead().flatMap((lane) =>
      shortJumps().map(({ from, cues }) => ({ from, cues: [...steer(lane, from), ...cues] })),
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
  const canBrake = !arena.player.mustRun;
  const kinds: (MoveKind | false)[] = [
    mayLineUp && { list: lineUps, unless: 'never' },
    { list: jumps, unless: 'never' },
    canSteer && !arena.player.fatalContact && { list: slides, unless: first === 0 ? 'never' : 'safe' },
    canSteer && { list: sidesteps, unless: first === 0 && !mayLineUp ? 'never' : 'safe' },
    mayLineUp && { list: linedUpJumps, unless: 'safe' },
    canSteer && { list: steeredJumps, unless: mayLineUp ? 'fair' : 'safe' },
    canSteer && canBrake && { list: stops, unless: 'fair' },
    triesRareMoves && canBrake && { list: shortJumps, unless: 'fair' },
    triesRareMoves && { list: doubleJumps, unless: 'fair' },
    triesRareMoves && canSteer && canBrake && { list: steeredShortJumps, unless: 'possible' },
  ];
  return kinds.filter((kind) => kind !== false);
}
