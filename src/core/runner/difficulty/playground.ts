// An arena to make thousands of attempts in. They differ by only a few ticks, so it keeps a graph of the player's states:
// each tick is simulated once, and then looked up.
import { TICK_SECONDS } from '../../session/time';
import { jumpArc } from '../engine/player/hazards';
import type { Vec3 } from '../model/geometry';
import { isUprightBox } from '../model/shapes';
import type { Arena } from '../oracle/arena';
import { atRest, createTrial, type Moment, type Outcome, type Trial } from '../oracle/trial';

/** States in one cell count as one. Metres and m/s; `stride` is a share of a tick's run, and replaces `z` at speed. */
const CELL = { x: 0.02, y: 0.02, z: 0.005, stride: 1 / 8, speed: 0.1 };

export interface State extends Moment {
  outcome: Outcome;
  /** A second hash of its cell, which tells apart two cells with the same key. */
  checksum: number;
  /** The state one tick later, by the keys held. */
  next: (State | undefined)[];
}

export interface Stepper {
  startAt(position: Vec3): State;
  step(state: State, keys: number): State;
}

export interface Playground extends Stepper {
  arena: Arena;
  /** Metres that a side key moves the player in one tick. */
  sidestep: number;
  /** A running jump on level ground. Its length includes the body's width. */
  jump: { metres: number; height: number; ticks: number };
  /** The work done so far, in physics steps. */
  readonly steps: number;
  dispose(): void;
}

function stateOf({ position, velocity, jumping, isGrounded }: Moment, outcome: Outcome): State {
  return { position, velocity, jumping, isGrounded, outcome, checksum: 0, next: [] };
}

/** Plays one attempt on a new trial, tick after tick, and remembers nothing. */
export function singleAttempt(trial: Trial): Stepper {
  return {
    startAt: (position) => stateOf(atRest(position), 'going'),
    step(_, keys) {
      const outcome = trial.press(keys);
      return stateOf(trial.moment(), outcome);
    },
  };
}

/** No floor lies below this, so an attempt that does has fallen. */
function lowestFloorY({ ground, solids }: Arena): number {
  return solids
    .filter(({ object }) => !object.hazard)
    .reduce(
      (y, solid) => Math.min(y, solid.bounds[isUprightBox(solid) ? 'max' : 'min'][1]),
      ground.length > 0 ? 0 : Infinity,
    );
}

/** `checkIn` is called often, and may throw to end the work. */
export async function createPlayground(arena: Arena, checkIn: () => void): Promise<Playground> {
  const trial = await createTrial(arena, [0, 0, arena.entrances[0].z[0]], 'quick');
  const { runSpeed, sideSpeed } = arena.player;
  const arc = jumpArc(arena.player, 0);
  const lowestY = lowestFloorY(arena) - arena.player.radius;
  const states = new Map<number, State>();
  const starts = new Map<string, State>();
  const cell = new Float64Array(6);
  /** The state that the trial is in. */
  let current: State | null = null;

  /** The first state that was seen in the same cell. */
  function merged(state: State): State {
    if (state.outcome !== 'going') return state;
    const { position, velocity, jumping, isGrounded } = state;
    const cellZ = velocity[2] > runSpeed / 2 ? CELL.stride * runSpeed * TICK_SECONDS : CELL.z;
    cell[0] = position[0] / CELL.x;
    cell[1] = position[1] / CELL.y;
    cell[2] = position[2] / cellZ;
    // The keys set the side speed afresh on the ground and in a jump.
    cell[3] = isGrounded || jumping ? 0 : velocity[0] / CELL.speed;
    cell[4] = velocity[1] / CELL.speed;
    cell[5] = velocity[2] / CELL.speed;
    let key = Number(jumping);
    let checksum = Number(isGrounded);
    for (let i = 0; i < cell.length; i++) {
      key = Math.imul(key ^ (key >>> 15) ^ Math.round(cell[i]), 0x85ebca6b);
      checksum = Math.imul((checksum ^ (checksum >>> 13)) + Math.round(cell[i]), 0xc2b2ae35);
    }
    // Maps are much faster with keys of 30 bits.
    state.checksum = checksum >> 2;
    const known = states.get(key >> 2);
    if (known?.checksum === state.checksum) return known;
    states.set(key >> 2, state);
    return state;
  }

  function simulate(from: State, keys: number): State {
    if (from !== current) {
      checkIn();
      trial.resume(from);
    }
    const outcome = trial.press(keys);
    const moment = trial.moment();
    current = stateOf(moment, moment.position[1] < lowestY ? 'fell' : outcome);
    from.next[keys] = merged(current);
    return from.next[keys];
  }

  return {
    arena,
    sidestep: sideSpeed * TICK_SECONDS,
    jump: {
      metres: arc[arc.length - 1].z + 2 * arena.player.radius,
      height: Math.max(...arc.map(({ y }) => y)),
      ticks: arc.length,
    },
    get steps() {
      return trial.steps;
    },
    dispose: trial.dispose,
    startAt(position) {
      const start = starts.get(String(position)) ?? stateOf(atRest(position), 'going');
      starts.set(String(position), start);
      return start;
    },
    step: (state, keys) => state.next[keys] ?? simulate(state, keys),
  };
}
