// The moments that the search has reached, and which of them to play on from next.
import FlatQueue from 'flatqueue';
import { type Random, randomIndex } from '../../math/random';
import type { Moment } from './trial';

/** Metres, and m/s. Moments that differ by less are one place, of which only the most promising is kept. */
const PLACE = { x: 0.12, y: 0.15, z: 0.3, speed: 6 };
/** Metres. Tries are shared out by zone, so that a crowded zone gets no more of them than a bare one. */
const ZONE = { x: 1.5, y: 0.6, z: 1 };
/** Metres of promise by which a moment must beat the one kept for its place. */
const MIN_IMPROVEMENT = 0.004;
/** A zone's rank is its z in metres, plus so much per metre of height, less so much for each try. */
const RANK = { height: 4, try: 3 };
/** A try from the air counts as this many, since fewer keys work there. */
const AIR_TRIES = 6;
/** The share of tries that go to the least tried zone anywhere, and not to the best ranked. */
const ANYWHERE_SHARE = 0.2;
/** Metres behind the front at which zones are given up. */
const MAX_BACKTRACK = 300;

/** One tick of an attempt. */
export interface Node {
  moment: Moment;
  /** The node one tick earlier, and the keys held since. Null at a start. */
  parent: Node | null;
  keys: number;
  /** The z at which the player last stood. */
  stoodAt: number;
  /** `played`: an exact trial had this very moment. `refuted`: it, or an earlier one, came out otherwise. */
  status: 'predicted' | 'played' | 'refuted';
  /** How many refutations there had been when the way here was last checked for one. */
  checkedAt: number;
}

interface Zone {
  z: number;
  rank: number;
  triesEach: number;
  tries: number;
  places: number[];
}

export interface Archive {
  /** The node that stands farthest along the track. */
  readonly front: Node | null;
  /** Returns whether the node's place is new or improved. */
  keep(node: Node): boolean;
  /** Null if there is nothing left to try. */
  pick(): Node | null;
  /** Forgets the front, after the way there was refuted. */
  retreatTo(node: Node): void;
}

/** A hash of whole numbers. Two places that share one are taken for one, which only costs the search a try. */
function keyOf(x: number, y: number, z: number, extra: number): number {
  return (Math.imul(x, 73856093) ^ Math.imul(y, 19349663) ^ Math.imul(z, 83492791) ^ Math.imul(extra, 2654435761)) >> 1;
}

/** Within one place, the moment that is higher, farther on and faster can do more. In metres, roughly. */
function promiseOf({ position, velocity, isGrounded }: Moment): number {
  return position[1] + (isGrounded ? 0 : 0.1 * position[2] + 0.2 * velocity[1] + 0.02 * velocity[2]);
}

/** Whether the way to a node has been refuted. Every node on it remembers the answer, since the ways are long. */
function isRefuted(node: Node, refutations: number): boolean {
  let known = node;
  while (known.status === 'predicted' && known.checkedAt < refutations && known.parent) known = known.parent;
  for (let at = node; at !== known; at = at.parent as Node) {
    at.checkedAt = refutations;
    if (known.status === 'refuted') at.status = 'refuted';
  }
  return known.status === 'refuted';
}

export function createArchive(random: Random): Archive {
  const nodes = new Map<number, Node>();
  const zones = new Map<number, Zone>();
  const [byRank, byTries] = [new FlatQueue<Zone>(), new FlatQueue<Zone>()];
  let front: Node | null = null;
  let refutations = 0;

  // Among equally tried zones, the one with the better rank comes first.
  const triesOrder = ({ tries, rank }: Zone): number => tries - rank * 1e-6;
  const rankOrder = ({ tries, rank }: Zone): number => tries * RANK.try - rank;

  function addPlace({ moment, stoodAt }: Node, place: number): void {
    const [x, y, z] = moment.position;
    const key = keyOf(
      Math.round(x / ZONE.x),
      Math.round(y / ZONE.y),
      Math.round(z / ZONE.z),
      Number(moment.isGrounded),
    );
    const known = zones.get(key);
    if (known && known.places.push(place) > 1) return;
    const triesEach = moment.isGrounded ? 1 : AIR_TRIES;
    // A body in the air has got no farther than its take-off until it lands.
    const rank = moment.isGrounded
      ? z + RANK.height * y
      : stoodAt - RANK.try * AIR_TRIES + RANK.height * Math.min(y, 0);
    const zone = known ?? { z, rank, triesEach, tries: triesEach - 1, places: [place] };
    zones.set(key, zone);
    byRank.push(zone, rankOrder(zone));
    byTries.push(zone, triesOrder(zone));
  }

  /** Drops the refuted nodes that it meets. */
  function nodeIn({ places }: Zone): Node | null {
    while (places.length > 0) {
      const i = randomIndex(random, places.length);
      const node = nodes.get(places[i]) as Node;
      if (!isRefuted(node, refutations)) return node;
      nodes.delete(places[i]);
      places.splice(i, 1);
    }
    return null;
  }

  return {
    get front() {
      return front;
    },
    keep(node) {
      const { position, velocity, isGrounded, jumping } = node.moment;
      if (isGrounded && (!front || position[2] > front.stoodAt)) front = node;
      const phase = isGrounded ? 0 : !jumping ? 1 : velocity[1] > 0 ? 2 : 3;
      const place = keyOf(
        Math.round(position[0] / PLACE.x),
        Math.round(position[1] / PLACE.y),
        Math.round(position[2] / PLACE.z),
        4 * Math.round(velocity[2] / PLACE.speed) + phase,
      );
      const known = nodes.get(place);
      const isBetter =
        !known || promiseOf(node.moment) > promiseOf(known.moment) + MIN_IMPROVEMENT || isRefuted(known, refutations);
      if (isBetter) nodes.set(place, node);
      if (!known) addPlace(node, place);
      return isBetter;
    },
    pick() {
      const [queue, orderOf] = random() < ANYWHERE_SHARE ? [byTries, triesOrder] : [byRank, rankOrder];
      for (let zone = queue.pop(); zone; zone = queue.pop()) {
        const node = zone.z > (front?.stoodAt ?? 0) - MAX_BACKTRACK ? nodeIn(zone) : null;
        if (!node) continue;
        zone.tries += zone.triesEach;
        queue.push(zone, orderOf(zone));
        return node;
      }
      return null;
    },
    retreatTo(node) {
      front = node;
      refutations++;
    },
  };
}
