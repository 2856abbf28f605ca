// An arena to make thousands of attempts in. They differ by only a few ticks, so it keeps a graph of the player's states:
// each tick is simulated once, and then looked up.
import { TICK_SECONDS } from '../../session/time';
import type { Vec3 } from '../model/geometry';
import { isUprightBox } from '../model/shapes';
import type { Arena } from '../oracle/arena';
import { atRest, createTrial, type Moment, type Outcome, type Trial } from '../oracle/trial';

/** States in one cell count as one. Metres and m/s; `stride` is a share of a tick's run, and replaces `z` at speed. */
const CELL = { x: 0.02, y: 0.02, z: 0.005, stride: 1 / 8, speed: 0.1 };

export interface State extends Moment {
  outcome: Outcome;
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
  /** The work done so far, in physics steps. */
  readonly steps: number;
  dispose(): void;
}

function stateOf({ position, velocity, jumping, isGrounded }: Moment, outcome: Outcome): State {
  return { position, velocity, jumping, isGrounded, outcome, next: [] };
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

export async function createPlayground(arena: Arena): Promise<Playground> {
  const trial = await createTrial(arena, [0, 0, arena.entrances[0].z[0]], 'quick');
  const { runSpeed, sideSpeed } = arena.player;
  const lowestY = lowestFloorY(arena) - arena.player.radius;
  const states = new Map<number, State>();
  /** The state that the trial is in. */
  let current: State | null = null;

  /** A 52-bit hash of the state's cell. */
  function cellOf({ position: [x, y, z], velocity: [vx, vy, vz], jumping, isGrounded }: Moment): number {
    const cellZ = vz > runSpeed / 2 ? CELL.stride * runSpeed * TICK_SECONDS : CELL.z;
    // The keys set the side speed afresh on the ground and in a jump.
    const drift = isGrounded || jumping ? 0 : vx;
    let [low, high] = [Number(jumping), Number(isGrounded)];
    for (const value of [x / CELL.x, y / CELL.y, z / cellZ, drift / CELL.speed, vy / CELL.speed, vz / CELL.speed]) {
      low = Math.imul(low ^ (low >>> 15) ^ Math.round(value), 0x85ebca6b);
      high = Math.imul((high ^ (high >>> 13)) + Math.round(value), 0xc2b2ae35);
    }
    return (high >>> 12) * 0x1_0000_0000 + (low >>> 0);
  }

  function merged(state: State): State {
    if (state.outcome !== 'going') return state;
    const cell = cellOf(state);
    const known = states.get(cell);
    if (!known) states.set(cell, state);
    return known ?? state;
  }

  function simulate(from: State, keys: number): State {
    if (from !== current) trial.resume(from);
    const outcome = trial.press(keys);
    const moment = trial.moment();
    current = stateOf(moment, moment.position[1] < lowestY ? 'fell' : outcome);
    from.next[keys] = merged(current);
    return from.next[keys];
  }

  return {
    arena,
    sidestep: sideSpeed * TICK_SECONDS,
    get steps() {
      return trial.steps;
    },
    dispose: trial.dispose,
    startAt: (position) => merged(stateOf(atRest(position), 'going')),
    step: (state, keys) => state.next[keys] ?? simulate(state, keys),
  };
}
