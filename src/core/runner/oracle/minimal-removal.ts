// The fewest objects whose removal opens a stretch's corridor.
import { jumpLength } from '../engine/player/hazards';
import { arenaFor } from './arena';
import { judgeArena } from './judge';
import { type Question, withoutObjects } from './question';

/** Physics steps: for the stretch as it stands, for each set of objects tried, and for the whole job. */
const STEPS = { asItStands: 20_000, eachSet: 3000, inAll: 60_000 };
/** What laying out and flooding one arena counts as, in steps, so that many quick proofs also use up the budget. */
const STEPS_PER_ARENA = 1000;

/**
 * The ids to remove: none if the corridor is passable, or if no removal can open it, as with a pit.
 * Null if that could not be decided. Sets are tried from the smallest up, and the first with a witness wins.
 */
export async function findMinimalRemoval(question: Question): Promise<string[] | null> {
  const own = new Set(question.stretch.objects.map(({ id }) => id));
  const range = jumpLength(question.player);
  const sets = new Map<string, string[]>([['', []]]);
  let spent = 0;
  let isProvedShut = true;
  // A Map's iterator also visits what is added meanwhile, which makes this a breadth-first search.
  for (const removed of sets.values()) {
    if (spent > STEPS.inAll) return null;
    const arena = arenaFor(withoutObjects(question, removed), 'corridor');
    const { verdict, steps, stoppedAt } = await judgeArena(arena, {
      budget: removed.length === 0 ? STEPS.asItStands : STEPS.eachSet,
    });
    spent += steps + STEPS_PER_ARENA;
    if (verdict === 'passable') return removed;
    if (verdict === 'undecided' && removed.length === 0) return null;
    isProvedShut &&= verdict === 'impassable';
    // Only what stands where the player is stopped, or within a jump of there, can be in the way.
    const z = verdict === 'impassable' && stoppedAt !== null ? stoppedAt - arena.zOffset : null;
    const suspects = arena.solids.filter(
      ({ object, bounds }) =>
        own.has(object.id) && (z === null || (bounds.min[2] <= z + range && bounds.max[2] >= z - range)),
    );
    for (const { object } of suspects) {
      const larger = [...removed, object.id].sort();
      sets.set(larger.join(), larger);
    }
  }
  return isProvedShut ? [] : null;
}
