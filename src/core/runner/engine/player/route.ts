// Searches for keys that take the player some way ahead, over ramps, steps, decks and islands.
//
// A node is a place where the player stands. A move runs for two ticks, or jumps, and goes on until the player stands
// again. Moves are tried in order of cost less progress, so the search runs straight on while it can, and backs up
// only as far as it must. A move is played in the forecast only when its turn comes.
import FlatQueue from 'flatqueue';
import { secondsToTicks, TICK_SECONDS } from '../../../session/time';
import { KEY } from '../../model/events';
import type { PlayerSettings } from '../../model/settings';
import type { Forecast, Motion } from './forecast';

const MOVE_TICKS = 2;
const MAX_FLIGHT_TICKS = secondsToTicks(10);
/** In the forecast's units of work. */
const MAX_WORK = 800_000;
/** In metres of progress. `offCentre` is for each metre from the preferred lane, in each move. */
const COST = {
  steer: 0.3,
  turn: 0.5,
  brake: 3,
  jump: 1.5,
  airSteer: 0.03,
  nearMiss: 1.5,
  nearEdge: 1.5,
  offCentre: 0.01,
};
/** Ticks for which a jump may steer. */
const AIR_STEERING = [4, 9, 16, 26];

interface Move {
  /** Pressed in its first tick. */
  jump: boolean;
  run: boolean;
  /** Ticks of steering: to the right if positive. */
  steer: number;
  cost: number;
}

interface Node {
  motion: Motion;
  cost: number;
  /** The keys that lead here from the parent. */
  keys: number[];
  parent: Node | null;
}

export interface Route {
  /** One entry for each tick. */
  keys: number[];
  /** Where it ends, with the player standing. */
  endZ: number;
}

function movesFor({ mustRun, sideSpeed }: PlayerSettings): Record<'standing' | 'flying', Move[]> {
  const bothWays = (ticks: number[]): number[] => (sideSpeed > 0 ? ticks.flatMap((count) => [-count, count]) : []);
  const flights = (jump: boolean, run: boolean): Move[] =>
    [0, ...bothWays(AIR_STEERING)].map((steer) => ({
      jump,
      run,
      steer,
      cost: (jump ? COST.jump : 0) + (run ? 0 : COST.brake) + COST.airSteer * Math.abs(steer),
    }));
  const steps = (run: boolean): Move[] =>
    bothWays([MOVE_TICKS]).map((steer) => ({ jump: false, run, steer, cost: run ? 0 : COST.brake }));
  const running = [{ jump: false, run: true, steer: 0, cost: 0 }, ...steps(true), ...flights(true, true)];
  return {
    standing: mustRun ? running : [...running, ...steps(false), ...flights(true, false)],
    flying: flights(false, true),
  };
}

/** Returns the keys pressed, or null if the move fails. */
function play(forecast: Forecast, from: Motion, { jump, run, steer }: Move): number[] | null {
  forecast.resume(from);
  const pressed: number[] = [];
  for (let tick = 0; tick < MAX_FLIGHT_TICKS; tick++) {
    const keys =
      (run ? KEY.run : 0) |
      (jump && tick === 0 ? KEY.jump : 0) |
      (tick < Math.abs(steer) ? (steer > 0 ? KEY.right : KEY.left) : 0);
    pressed.push(keys);
    if (!forecast.press(keys)) return null;
    if (tick + 1 >= MOVE_TICKS && forecast.isGrounded) return pressed;
  }
  return null;
}

function routeTo(end: Node): Route {
  const moves: number[][] = [];
  for (let node: Node | null = end; node; node = node.parent) moves.unshift(node.keys);
  return { keys: moves.flat(), endZ: end.motion.position[2] };
}

/** A route to `goalZ`, or else to the farthest place found. It prefers the lane at x = `middle`. */
export function findRoute(forecast: Forecast, start: Motion, goalZ: number, middle: number): Route {
  const { runSpeed, sideSpeed, radius } = forecast.settings;
  const moves = movesFor(forecast.settings);
  const [stride, sidestep] = [runSpeed, sideSpeed || 1].map((speed) => 0.9 * MOVE_TICKS * speed * TICK_SECONDS);
  /** Costs are tuned for moves of about this many metres. */
  const progressOf = ({ position }: Motion): number => (0.72 * position[2]) / stride;
  const cellOf = ({ position: [x, y, z] }: Motion, width: number): string =>
    `${Math.round(x / width)},${Math.round(y / radius)},${Math.round(z / stride)}`;
  const open = new FlatQueue<{ from: Node; move: Move; cost: number }>();
  const bestCosts = new Map<string, number>();
  const jumpedFrom = new Set<string>();

  function expand(from: Node, options: readonly Move[]): void {
    const side = Math.sign(from.motion.velocity[0]);
    const toMiddle = middle - from.motion.position[0];
    for (const move of options) {
      const isStep = !move.jump && move.steer !== 0;
      const isHomeward = move.steer * toMiddle > 0 && Math.abs(toMiddle) > sidestep;
      const steering = isStep && !isHomeward ? COST.steer + (Math.sign(move.steer) === side ? 0 : COST.turn) : 0;
      const straying = isHomeward ? 0 : COST.offCentre * Math.abs(toMiddle);
      const cost = from.cost + move.cost + steering + straying;
      open.push({ from, move, cost }, cost - progressOf(from.motion));
    }
  }

  let farthest: Node = { motion: start, cost: 0, keys: [], parent: null };
  forecast.resume(start);
  expand(farthest, forecast.isGrounded ? moves.standing : moves.flying);
  const lastWork = forecast.work + MAX_WORK;
  for (let next = open.pop(); next && forecast.work < lastWork; next = open.pop()) {
    const { from, move } = next;
    if (move.jump) {
      // Jumps are dear to play, and those from neighbouring lanes end alike.
      const jump = `${cellOf(from.motion, 3 * sidestep)},${move.steer},${move.run}`;
      if (jumpedFrom.has(jump)) continue;
      jumpedFrom.add(jump);
    }
    const keys = play(forecast, from.motion, move);
    if (!keys) continue;
    const { motion, nearMisses } = forecast;
    const cost = next.cost + COST.nearMiss * nearMisses + (forecast.isNearEdge() ? COST.nearEdge : 0);
    const cell = cellOf(motion, sidestep);
    if (cost >= (bestCosts.get(cell) ?? Infinity) - COST.nearMiss) continue;
    bestCosts.set(cell, cost);
    const node = { motion, cost, keys, parent: from };
    if (motion.position[2] > farthest.motion.position[2]) farthest = node;
    if (motion.position[2] >= goalZ) break;
    expand(node, moves.standing);
  }
  return routeTo(farthest);
}

/** Whether the keys still end with the player on its feet, from where it really is. */
export function isRouteSound(forecast: Forecast, start: Motion, keys: readonly number[]): boolean {
  forecast.resume(start);
  if (!keys.every((held) => forecast.press(held))) return false;
  // It may have drifted, and land a little later.
  for (let tick = 0; !forecast.isGrounded; tick++)
    if (tick === MAX_FLIGHT_TICKS || !forecast.press(KEY.run)) return false;
  return true;
}
