// The search for a witness: key presses that carry the real player through an arena.
//
//                      3 ___                   ┌──────────┐
//                 2 __  /   \                  │          │  goal
//                  /  \┌─────●──┐   4 ___      │          │
//     start ●──1──●────┤ step   │────●   \     │   deck   │
//     ─────────────────┴────────┴─────────x────┴──────────┴────────
//
// It keeps one moment for each place that the player has reached (archive.ts). Again and again it returns to a kept
// moment, preferring those that are far along, high up and seldom tried, and plays on from there with random moves
// (random-keys.ts). Every new place on the way is kept too.
//
// In the picture, rollout 1 runs into the step. Rollout 2 returns to a moment of that run and jumps too early, and 3
// jumps later and lands on the step. Rollout 4 runs off it and ends at the deck's wall. The places before the wall are
// the farthest, so they are tried most at first. Each try lowers their rank, until a moment on the step is picked
// again, and a jump from its edge reaches the deck.
//
// Rollouts only predict, since they resume in mid-attempt and skip Rapier in the open. A way counts once an exact trial
// has played it from the start. Where that trial departs from the prediction, the search goes on from what really happened.
import { randomIndex, randomStream } from '../../math/random';
import { jumpLength } from '../engine/player/hazards';
import { KEY } from '../model/events';
import type { Vec3 } from '../model/geometry';
import { createArchive, type Node } from './archive';
import type { Arena } from './arena';
import { randomKeys } from './random-keys';
import { atRest, createTrial, hasCrashed, type Moment, type Outcome, type Trial, witnessOf } from './trial';
import type { Witness } from './verdict';

/** A rollout ends after this many ticks without a new place. Ticks in the air count for less, so that a jump can land. */
const PATIENCE_TICKS = 14;
const AIR_TICK_SHARE = 0.25;
/** The share of rollouts that begin from rest at another starting place, while the front is near the start. */
const RESTART_SHARE = 0.08;
/**
 * Few ways need to touch anything but a floor, or to hop before a jump, and both are slow to try. So the share of
 * rollouts that may starts at 0, and would reach 1 after this many steps without progress.
 */
const BOLDNESS_STEPS = 20_000;
const MAX_BOLDNESS = 0.7;
/** Metres, and m/s. An exact trial that is farther than this from the prediction refutes it. */
const TOLERANCE = { position: 0.01, velocity: 0.2 };
/**
 * On rough ground a prediction fails every few ticks, and predicting the rest anew each time would take quadratic time.
 * So after this many `tries`, all but the last `ticks` are played with no prediction.
 */
const PREDICTION = { tries: 8, ticks: 150 };
/** Metres. On a long course, the way is played exactly in legs of this length, up to a leg behind the front. */
const LEG = 100;
const MAX_LEGS_AHEAD = 5;
/** Metres by which the front must advance to renew the budget. */
const PROGRESS = 10;
/** Steps between two calls of `onProgress`. */
const REPORT_STEPS = 500;

export interface Search {
  /** All the work done, in physics steps. */
  readonly steps: number;
  /** The farthest z at which an attempt has stood. */
  readonly front: number;
  /** Goes on until it finds a witness, or has spent `budget` steps since the front last advanced. */
  run(budget: number): Promise<Witness | null>;
  dispose(): void;
}

function startAt(position: Vec3): Node {
  return { moment: atRest(position), parent: null, keys: 0, stoodAt: position[2], status: 'played', checkedAt: 0 };
}

function childOf(parent: Node, keys: number, moment: Moment, status: Node['status']): Node {
  const stoodAt = moment.isGrounded ? moment.position[2] : parent.stoodAt;
  return { moment, parent, keys, stoodAt, status, checkedAt: 0 };
}

/** The nodes after `ancestor` up to `last`. If `ancestor` is not on the way, all of them from the start. */
function wayTo(last: Node, ancestor?: Node): Node[] {
  const nodes: Node[] = [];
  for (let at: Node | null = last; at && at !== ancestor; at = at.parent) nodes.push(at);
  return nodes.reverse();
}

function agree(a: Moment, b: Moment): boolean {
  const isClose = (key: keyof typeof TOLERANCE): boolean =>
    a[key].every((value, axis) => Math.abs(value - b[key][axis]) <= TOLERANCE[key]);
  return a.isGrounded === b.isGrounded && isClose('position') && isClose('velocity');
}

/** `starts` must not be empty. `onProgress` takes the front, and may throw to end the search. */
export async function createSearch(arena: Arena, starts: Vec3[], onProgress?: (z: number) => void): Promise<Search> {
  const random = randomStream(0, 'witness');
  const archive = createArchive(random);
  const quick = await createTrial(arena, starts[0], 'quick');
  const range = Math.max(jumpLength(arena.player), 4 * arena.player.radius);
  const floors = [
    ...arena.ground.map(() => 0),
    ...arena.solids.map(({ bounds }) => Math.min(bounds.max[1], bounds.min[1] + range)),
  ];
  const lowestUseful = floors.reduce((y, floor) => Math.min(y, floor), starts[0][1]) - arena.player.radius;
  /** The exact trial, and the node at which it stands. */
  let exact: { trial: Trial; node: Node } | null = null;
  let finishedSteps = 0;
  let milestone = { z: starts[0][2], steps: 0 };
  let confirmedZ = starts[0][2];
  /** On a long course, the exact trial's advance renews the budget too: a refuted front may lie far ahead of it. */
  let nextPlayedZ = starts[0][2] + 2 * LEG;

  const steps = (): number => finishedSteps + quick.steps + (exact?.trial.steps ?? 0);
  const front = (): number => archive.front?.stoodAt ?? starts[0][2];

  /** Plays on from a node while `keysFor` gives keys and new places turn up. Returns the last node if it got through. */
  function rollOut(
    from: Node,
    keysFor: (moment: Moment) => number | undefined,
    { patience = PATIENCE_TICKS, avoidsBumps = false } = {},
  ): Node | null {
    quick.resume(from.moment, avoidsBumps);
    for (let node = from, stale = 0; stale < patience; ) {
      const keys = keysFor(node.moment);
      if (keys === undefined) break;
      const outcome = quick.press(keys);
      if (outcome !== 'going' && outcome !== 'through') break;
      node = childOf(node, keys, quick.moment(), 'predicted');
      if (outcome === 'through') return node;
      if (node.moment.position[1] < lowestUseful) break;
      if (avoidsBumps && hasCrashed((node.parent as Node).moment, node.moment)) break;
      stale = archive.keep(node) ? 0 : stale + (node.moment.isGrounded ? 1 : AIR_TICK_SHARE);
      // Each refutation would have all the rest predicted again, so that time would grow with the square of the length.
      if (node.stoodAt > confirmedZ + MAX_LEGS_AHEAD * LEG) break;
    }
    return null;
  }

  function endExactTrial(): void {
    finishedSteps += exact?.trial.steps ?? 0;
    exact?.trial.dispose();
    exact = null;
  }

  /** Plays on in the exact trial. Returns how that ended. */
  function playOn(current: NonNullable<typeof exact>, keys: readonly number[]): Outcome {
    for (const held of keys) {
      const outcome = current.trial.press(held);
      current.node = childOf(current.node, held, current.trial.moment(), 'played');
      if (outcome !== 'going') return outcome;
      archive.keep(current.node);
    }
    return 'going';
  }

  /** Plays the way to `last` exactly. Returns the node at which it got through, if it did. */
  async function confirm(last: Node, isThrough: boolean, tries = 0): Promise<Node | null> {
    const way = wayTo(last, exact?.node);
    if (!exact || way[0]?.parent === null) {
      endExactTrial();
      const start = way.shift() as Node;
      exact = { trial: await createTrial(arena, start.moment.position), node: start };
    }
    for (const [i, node] of way.entries()) {
      const outcome: Outcome = exact.trial.press(node.keys);
      const moment = exact.trial.moment();
      const isAsPredicted = outcome === 'going' && agree(moment, node.moment) && !(isThrough && node === last);
      if (isAsPredicted) {
        exact.node = Object.assign(node, { moment, status: 'played' });
        continue;
      }
      const played = childOf(exact.node, node.keys, moment, 'played');
      if (outcome === 'through') return played;
      node.status = 'refuted';
      archive.retreatTo(exact.node);
      if (outcome !== 'going') break;
      exact.node = played;
      archive.keep(played);
      // The same keys usually still work from where the player really is.
      const keys = [...way.slice(i + 1).map((later) => later.keys), KEY.run];
      const blind = tries < PREDICTION.tries ? 'going' : playOn(exact, keys.splice(0, keys.length - PREDICTION.ticks));
      if (blind === 'through') return exact.node;
      if (blind !== 'going') break;
      const again = rollOut(exact.node, () => keys.shift(), { patience: Infinity });
      return again && confirm(again, true, tries + 1);
    }
    if (exact.node !== last) endExactTrial();
    return null;
  }

  /** Plays a long course exactly in legs, so that a refuted prediction loses little. */
  async function confirmLeg(): Promise<void> {
    let node = archive.front;
    while (node?.parent && node.stoodAt > front() - LEG) node = node.parent;
    confirmedZ = front() - LEG;
    if (node?.status !== 'predicted') return;
    await confirm(node, false);
    // A refutation stops it short, and the rest is still to be played.
    confirmedZ = Math.min(confirmedZ, exact?.node.stoodAt ?? front());
  }

  function explore(): Node | null {
    const boldness = Math.min(MAX_BOLDNESS, (steps() - milestone.steps) / BOLDNESS_STEPS);
    const [avoidsBumps, hops] = [random() > boldness, random() < boldness / 2];
    const isRestart = front() < starts[0][2] + 4 * range && random() < RESTART_SHARE;
    const from = (!isRestart && archive.pick()) || startAt(starts[randomIndex(random, starts.length)]);
    return rollOut(from, randomKeys(random, arena, range, hops), {
      avoidsBumps,
      patience: (hops ? 4 : 1) * PATIENCE_TICKS,
    });
  }

  const runOn = (from: Node | null): Node | null => from && rollOut(from, () => KEY.run, { avoidsBumps: true });

  let through = runOn(startAt(starts[0]));

  return {
    get steps() {
      return steps();
    },
    get front() {
      return front();
    },
    async run(budget) {
      for (let reportAt = 0; through || steps() - milestone.steps < budget; ) {
        const predicted = through ?? explore();
        through = null;
        const last = predicted && (await confirm(predicted, true));
        if (last) {
          const [start, ...ticks] = wayTo(last);
          return witnessOf(arena, start.moment.position, ticks);
        }
        if (front() >= confirmedZ + 2 * LEG) {
          await confirmLeg();
          through = runOn(archive.front);
        }
        if (front() >= milestone.z + PROGRESS) milestone = { z: front(), steps: steps() };
        if (exact && exact.node.stoodAt >= nextPlayedZ) {
          nextPlayedZ = exact.node.stoodAt + PROGRESS;
          milestone.steps = steps();
        }
        if (steps() < reportAt) continue;
        onProgress?.(front());
        reportAt = steps() + REPORT_STEPS;
      }
      return null;
    },
    dispose() {
      endExactTrial();
      quick.dispose();
    },
  };
}
