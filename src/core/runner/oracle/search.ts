// The search for a witness. It keeps one moment for each place that the player has reached, returns to places near
// the front that it has seldom tried, and plays on from there with random keys.
import { roundToMilli } from '../../math/portable';
import { type Random, randomBetween, randomIndex, randomStream } from '../../math/random';
import { TICK_SECONDS } from '../../session/time';
import { jumpArc } from '../engine/player/hazards';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import type { Arena } from './arena';
import { type Attempt, atRest, attempt, type Moment, type Trial, withTrial } from './trial';
import type { Witness } from './verdict';

/** Metres, and m/s: moments that differ by less are one place. */
const PLACE = { x: 0.12, y: 0.15, z: 0.3, speed: 6 };
/** Metres. Places are drawn zone by zone, so that a crowded zone gets no more tries than a bare one. */
const ZONE = { x: 1.5, y: 0.6, z: 1 };
const ZONES_COMPARED = 3;
/** A place where a jump can begin is worth this many tries for each that a place in the air gets. */
const FOOTING_WORTH = 6;
const LEAST_BETTERMENT = 0.01;
/** A run ends after this many ticks without reaching a new place. */
const PATIENCE_TICKS = 14;
/** The share of runs that begin again from rest before the stretch, and that begin anywhere instead of near the front. */
const RESTART_SHARE = 0.08;
const ANYWHERE_SHARE = 0.1;

interface Node {
  moment: Moment;
  /** The node one tick earlier, and the keys held since; null at a start. */
  parent: Node | null;
  keys: number;
  /** Playing its keys from the start did not come out as the search had it. */
  isDoubted: boolean;
}

interface Zone {
  z: number;
  isAirborne: boolean;
  tries: number;
  places: string[];
}

export interface Search {
  readonly steps: number;
  /** Goes on until `steps` have been spent in all. */
  runUntil(steps: number): Promise<Witness | null>;
}

function placeOf({ position: [x, y, z], velocity, jumping }: Moment): string {
  const cell = (value: number, size: number): number => Math.round(value / size);
  const air = jumping ? (velocity[1] > 0 ? 'up' : 'down') : '';
  return `${cell(x, PLACE.x)},${cell(y, PLACE.y)},${cell(z, PLACE.z)},${cell(velocity[2], PLACE.speed)}${air}`;
}

/** Within one place, the moment that is higher, farther on and faster can do more. In metres, roughly. */
function promiseOf({ position, velocity }: Moment): number {
  return position[1] + 0.1 * position[2] + 0.2 * velocity[1] + 0.02 * velocity[2];
}

function lineage(node: Node): Node[] {
  const nodes: Node[] = [];
  for (let at: Node | null = node; at; at = at.parent) nodes.push(at);
  return nodes.reverse();
}

/** A player who holds some keys for a while, then others, and never steers out of bounds. */
function randomKeys(random: Random, { xRange, player }: Arena): (trial: Trial) => number {
  const [running, jumping, steering] = [random() < 0.7 ? 1 : 0.6, random() < 0.4 ? 1 : random() * random(), random()];
  const sidestep = player.sideSpeed * TICK_SECONDS;
  let [held, ticksLeft] = [0, 0];
  return ({ player: { position } }) => {
    if (ticksLeft-- <= 0) {
      const side = random() < steering ? (random() < 0.5 ? KEY.left : KEY.right) : 0;
      held = (random() < running ? KEY.run : 0) | (random() < jumping + 0.1 ? KEY.jump : 0) | side;
      ticksLeft = Math.floor(random() * random() * 30);
    }
    const barred =
      (position[0] - sidestep < xRange[0] ? KEY.left : 0) | (position[0] + sidestep > xRange[1] ? KEY.right : 0);
    // Against a face the step is shorter, so at the edge it is sometimes worth the risk.
    return random() < 0.9 ? held & ~barred : held;
  };
}

/** `seeds` are attempts that failed, whose moments the search starts with. */
export function createSearch(arena: Arena, seeds: readonly { start: Vec3; attempt: Attempt }[]): Search {
  const random = randomStream(0, 'witness');
  const nodes = new Map<string, Node>();
  const zonesByKey = new Map<string, Zone>();
  const zones: Zone[] = [];
  /** Metres behind the front from which a jump could still matter. */
  const frontDepth = (jumpArc(arena.player, 0).at(-1)?.z ?? 0) + 3;
  const lowestUseful = Math.min(0, ...arena.solids.map(({ bounds }) => bounds.max[1])) - 2 * arena.player.radius;
  let front = -Infinity;
  let frontZones: Zone[] = [];
  let steps = 0;

  /** Returns whether the place is new or bettered. A moment that was really played replaces one that the search only resumed. */
  function keep(node: Node, wasPlayed = false): boolean {
    const place = placeOf(node.moment);
    const known = nodes.get(place);
    const isBetter = !known || known.isDoubted || promiseOf(node.moment) > promiseOf(known.moment) + LEAST_BETTERMENT;
    if (isBetter || wasPlayed) nodes.set(place, node);
    if (known) return isBetter;
    const [x, y, z] = node.moment.position;
    const key = `${Math.round(x / ZONE.x)},${Math.round(y / ZONE.y)},${Math.round(z / ZONE.z)},${node.moment.jumping}`;
    let zone = zonesByKey.get(key);
    if (!zone) {
      zone = { z, isAirborne: node.moment.jumping, tries: 0, places: [] };
      zonesByKey.set(key, zone);
      zones.push(zone);
      // A body on its way down a pit is no progress.
      if (y >= -arena.player.radius / 2) front = Math.max(front, z);
      frontZones = [...frontZones, zone].filter((other) => other.z >= front - frontDepth);
    }
    zone.places.push(place);
    return true;
  }

  function keepAttempt(start: Vec3, { keys, moments }: Attempt): void {
    let parent: Node = { moment: atRest(start), parent: null, keys: 0, isDoubted: false };
    moments.slice(0, -1).forEach((moment, tick) => {
      parent = { moment, parent, keys: keys[tick], isDoubted: false };
      if (moment.position[1] >= lowestUseful) keep(parent, true);
    });
  }

  function pickNode(): Node {
    const from = random() < ANYWHERE_SHARE ? zones : frontZones;
    if (from.length > 0 && random() >= RESTART_SHARE) {
      const zone = Array.from({ length: ZONES_COMPARED }, () => from[randomIndex(random, from.length)]).reduce(
        (best, other) => (other.tries < best.tries ? other : best),
      );
      zone.tries += zone.isAirborne ? FOOTING_WORTH : 1;
      const node = nodes.get(zone.places[randomIndex(random, zone.places.length)]) as Node;
      if (!lineage(node).some(({ isDoubted }) => isDoubted)) return node;
      node.isDoubted = true;
    }
    const z = randomBetween(random, Math.max(arena.startZ[0], arena.startZ[1] - frontDepth), arena.startZ[1]);
    const start: Vec3 = [roundToMilli(randomBetween(random, ...arena.xRange)), 0, roundToMilli(z)];
    return { moment: atRest(start), parent: null, keys: 0, isDoubted: false };
  }

  /** Returns the last node, if the run got through. */
  function playOn(trial: Trial): Node | null {
    let node = pickNode();
    const chooseKeys = randomKeys(random, arena);
    trial.resume(node.moment);
    for (let stale = 0; stale < PATIENCE_TICKS; ) {
      const keys = chooseKeys(trial);
      const outcome = trial.press(keys);
      steps++;
      node = { moment: trial.moment(), parent: node, keys, isDoubted: false };
      if (outcome === 'through') return node;
      if (outcome === 'out' || node.moment.position[1] < lowestUseful) return null;
      stale = keep(node) ? 0 : stale + 1;
    }
    return null;
  }

  async function confirm(last: Node): Promise<Witness | null> {
    const [start, ...ticks] = lineage(last);
    // The real run may lag the search's by a little, so it keeps running for a while.
    const played = await attempt(arena, start.moment.position, (tick) =>
      tick < ticks.length + PATIENCE_TICKS ? (ticks[tick]?.keys ?? KEY.run) : null,
    );
    steps += played.keys.length;
    if (played.witness) return played.witness;
    const parted = ticks.find(
      ({ moment }, tick) => !played.moments[tick] || placeOf(moment) !== placeOf(played.moments[tick]),
    );
    (parted ?? last).isDoubted = true;
    keepAttempt(start.moment.position, played);
    front = Math.max(...played.moments.map(({ position }) => position[2]));
    frontZones = zones.filter((zone) => Math.abs(zone.z - front) <= frontDepth);
    return null;
  }

  for (const seed of seeds) keepAttempt(seed.start, seed.attempt);

  return {
    get steps() {
      return steps;
    },
    runUntil: (budget) =>
      withTrial(arena, [arena.xRange[0], 0, arena.startZ[1]], async (trial) => {
        while (steps < budget) {
          const last = playOn(trial);
          const witness = last && (await confirm(last));
          if (witness) return witness;
        }
        return null;
      }),
  };
}
