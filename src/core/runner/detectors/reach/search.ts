// A search of the grid. Every state is a jump in progress, and standing is a jump about to begin.
import type { Start, Stretch } from '../../../../../types/content';
import { TICK_SECONDS } from '../../../session/time';
import { createFrontier } from './frontier';
import type { Grid, Opening, State } from './grid';
import type { Jump } from './jump';

/** The steps of work that trying one move counts as. */
const MOVE_WORK = 10;
/** A jump must be this many metres higher, ticks later or metres lower than those that came before, to be followed. */
const MIN_GAIN = { metres: 0.02, ticks: 0.1, lower: 0.5 };
/** The round foot rides up over an edge by at most this share of its radius, and at most one tick's travel. */
const MAX_RIDE_UP = 0.45;
/** Metres by which the feet may be above a start's highest floor. */
const START_TOLERANCE = 0.01;

export function findsWay(grid: Grid, jump: Jump, starts: Start[], { player, goal }: Stretch): boolean {
  const { xs, zs } = grid;
  const { radius, groundRay, sideSpeed, runSpeed, mustRun, fatalContact } = player;
  const sideStride = sideSpeed * TICK_SECONDS;
  // Jumping slows the player along the track, and so may let it steer more sharply than running does.
  const sidePerMetre = sideSpeed / Math.min(runSpeed, jump.meanSpeed);
  // On a steeper slope, the ground ray does not reach the floor.
  const maxSlope = Math.sqrt(groundRay * (2 * radius + groundRay)) / radius;
  const frontier = createFrontier(zs.length);
  let isThrough = false;

  /** A slower or earlier jump is at its top sooner, so the apex counts from take-off on. */
  const heightOf = (baseY: number, tick: number): number =>
    baseY + (tick <= jump.apexTick ? jump.apex : jump.heightAt(tick));

  /** Follows a jump only if it sets one of the opening's records. */
  function offer(
    lane: number,
    row: number,
    opening: Opening,
    baseY: number,
    tick: number,
    forwardTick: number,
    steering: number,
  ): void {
    // Under a ceiling that it may yet hit, a jump counts only for the height that it has.
    const y = baseY + jump.apex > opening.ceiling ? baseY + jump.heightAt(tick) : heightOf(baseY, tick);
    const { highest, latest, lowest, freest } = opening;
    const isHighest =
      !highest ||
      y > highest.y + MIN_GAIN.metres ||
      (y > highest.y - MIN_GAIN.metres && tick < highest.tick - MIN_GAIN.ticks);
    const isLatest =
      !latest ||
      tick < latest.tick - MIN_GAIN.ticks ||
      (tick < latest.tick + MIN_GAIN.ticks && y > latest.y + MIN_GAIN.metres);
    // It may go on rising through a window whose top the others would hit.
    const isLowest =
      tick < jump.apexTick &&
      (!lowest ||
        baseY < lowest.baseY - MIN_GAIN.lower ||
        (baseY < lowest.baseY + MIN_GAIN.metres && tick < lowest.tick - MIN_GAIN.ticks));
    const isFreest = mustRun && (!freest || steering > freest.steering + MIN_GAIN.metres);
    if (!isHighest && !isLatest && !isLowest && !isFreest) return;
    const state = { lane, row, opening, baseY, tick, y, forwardTick, steering };
    if (isHighest) opening.highest = state;
    if (isLatest) opening.latest = state;
    if (isLowest) opening.lowest = state;
    if (isFreest) opening.freest = state;
    frontier.add(state);
  }

  function stand(lane: number, row: number, opening: Opening, steering: number): void {
    if (Number.isNaN(opening.support)) return;
    isThrough ||= zs[row] >= goal.z[0] && opening.floor >= goal.minY;
    // A second jump can begin as soon as the ground ray finds the floor.
    offer(lane, row, opening, Math.min(opening.support + groundRay, opening.ceiling), 0, 0, steering);
  }

  /** Moves to the next row if `side` is 0, and otherwise to the next lane on that side. Says whether anything let it. */
  function move(from: State, side: number, mayWait: boolean): boolean {
    const lane = from.lane + side;
    const row = side === 0 ? from.row + 1 : from.row;
    if (lane < 0 || lane >= xs.length || row >= zs.length) return false;
    grid.budget -= MOVE_WORK;
    const metres = side === 0 ? zs[row] - zs[from.row] : Math.abs(xs[lane] - xs[from.lane]);
    let { tick, forwardTick, steering } = from;
    let walkSteering = 0;
    let rideUp = 0;
    if (side === 0) {
      forwardTick = jump.tickAfter(forwardTick, metres);
      const ticks = forwardTick - from.forwardTick;
      const kept = mustRun ? Math.min(steering, laneGapAt(lane)) : steering;
      tick += ticks;
      steering = kept + ticks * sideStride;
      walkSteering = kept + metres * sidePerMetre;
      if (ticks < Infinity) rideUp = Math.min(MAX_RIDE_UP * radius, jump.strideAt(forwardTick));
    } else {
      if (metres > steering && !mayWait) return false;
      tick += Math.max(0, metres - steering) / sideStride;
      steering = walkSteering = Math.max(0, steering - metres);
    }
    const y = heightOf(from.baseY, tick);
    const { floor, ceiling } = from.opening;
    let isLet = false;
    for (let to: Opening | null = grid.lowestAt(lane, row); to && to.floor < ceiling; to = to.above) {
      if (to.ceiling <= floor) continue;
      // Steering into a slope or an edge in mid-jump climbs it.
      const climb = side === 0 || fatalContact ? 0 : Math.max(Math.min(metres, radius), side * to.slopeX * metres);
      const fliesIn = to.floor <= y + (to.isFatal ? 0 : rideUp + climb);
      const walksIn = from.tick === 0 && !to.isFatal && Math.abs(to.floor - floor) <= maxSlope * metres;
      if (!fliesIn && !walksIn) continue;
      isLet = true;
      stand(lane, row, to, mustRun ? (walksIn ? walkSteering : steering) : 0);
      if (!fliesIn) continue;
      const isBumped = from.baseY + jump.heightAt(tick) > to.ceiling;
      if (isBumped || (climb > 0 && to.floor > y)) {
        // It falls afresh from the ceiling that it hit, or the slope that it climbed.
        const next = isBumped ? Math.max(tick, jump.apexTick) : jump.apexTick;
        offer(lane, row, to, (isBumped ? to.ceiling : to.floor) - jump.heightAt(next), next, forwardTick, steering);
      } else offer(lane, row, to, from.baseY, tick, forwardTick, steering);
    }
    return isLet;
  }

  const laneGapAt = (lane: number): number =>
    Math.max(xs[lane] - xs[Math.max(0, lane - 1)], xs[Math.min(xs.length - 1, lane + 1)] - xs[lane]);

  for (const { z, maxY, position } of starts) {
    const isMarked = position !== null && position[0] >= xs[0] && position[0] <= xs[xs.length - 1];
    for (let row = zs.indexOf(z[0]); zs[row] <= z[1] && grid.budget > 0; row++) {
      for (let lane = 0; lane < xs.length; lane++) {
        if (isMarked && Math.abs(xs[lane] - position[0]) > radius) continue;
        for (let at: Opening | null = grid.lowestAt(lane, row); at; at = at.above) {
          const isTooLow = position !== null && at.floor < position[1] - radius;
          if (at.floor <= maxY + START_TOLERANCE && !at.isFatal && !isTooLow) stand(lane, row, at, 0);
        }
      }
    }
  }
  for (let state = frontier.take(); state && !isThrough && grid.budget > 0; state = frontier.take()) {
    const { highest, latest, lowest, freest } = state.opening;
    // Better jumps came while it waited.
    if (state !== highest && state !== latest && state !== lowest && state !== freest) continue;
    const goesOn = move(state, 0, false);
    if (sideSpeed === 0) continue;
    // A player who must run can stop only against a wall.
    const mayWait = !mustRun || (!goesOn && !fatalContact);
    move(state, -1, mayWait);
    move(state, 1, mayWait);
  }
  return isThrough && grid.budget > 0;
}
