// The oracle: can the player, with its real controls, get through?
//
// It alternates two methods. The search (search.ts) looks for key presses that get through, which shows `passable`.
// The flood (flood.ts) over-estimates where the player can go, so if it finds no way, the verdict is `impassable`.
// A short search comes first, because most stretches are passable and the flood is slower.
import { formatNumber } from '../../analysis/format';
import { roundToMilli } from '../../math/portable';
import { type Arena, arenaFor, startingPlaces } from './arena';
import { createFlood, type FloodResult } from './flood';
import type { Question } from './question';
import { ruleOnBothScopes } from './scopes';
import { createSearch, type Search } from './search';
import type { Ruling, Rulings, Scope, Witness } from './verdict';

/** Physics steps that the search may spend without getting farther, in each round, for the track. A flood follows each. */
const ROUNDS = [1000, 8000, 100_000];

export interface JudgeOptions {
  /** Replaces the last round's budget, and caps the others. */
  budget?: number;
  /** Leaves out the middle round and the thorough floods. */
  isBrief?: boolean;
  /** Takes the share of the way that the best attempt has covered. */
  onProgress?(share: number): void;
  /** Asked often. Once it returns true, the verdict is `undecided`. */
  isOutOfTime?(): boolean;
}

class OutOfTime extends Error {}

export const OUT_OF_TIME = 'The time limit was reached.';

function undecidedReason(flood: FloodResult, z: number): string {
  const attempt = `No attempt got beyond z = ${formatNumber(z, 1)} m`;
  return flood.outcome === 'too-large'
    ? `${attempt}, and the geometry there is too large or too detailed to show that none can.`
    : `${attempt}, but what follows is so close to the limit of the player's abilities that a way cannot be ruled out.`;
}

export async function judgeArena(arena: Arena, options: JudgeOptions = {}): Promise<Ruling> {
  const { entrances, goalZ, zOffset } = arena;
  const searches: (Search | null)[] = [];
  const startZ = entrances[0].z[1];
  const front = (): number => Math.max(startZ, ...searches.map((search) => search?.front ?? startZ));
  const toTrue = (z: number): number => roundToMilli(z + zOffset);

  function checkIn(): void {
    options.onProgress?.(Math.min(1, (front() - startZ) / (goalZ[0] - startZ)));
    if (options.isOutOfTime?.()) throw new OutOfTime();
  }

  function rule(verdict: Ruling['verdict'], fields: Partial<Ruling>): Ruling {
    const steps = Math.round(searches.reduce((total, search) => total + (search?.steps ?? 0), 0));
    return { verdict, witness: null, steps, stoppedAt: null, reason: null, ...fields };
  }

  async function searchFrom(entrance: number, budget: number): Promise<Witness | null> {
    if (searches[entrance] === undefined) {
      const starts = startingPlaces(arena, entrances[entrance]);
      searches[entrance] = starts.length > 0 ? await createSearch(arena, starts, checkIn) : null;
    }
    return (await searches[entrance]?.run(budget)) ?? null;
  }

  const flood = createFlood(arena, checkIn);
  const rounds = ROUNDS.map((steps) => arena.budgetShare * steps);
  const { budget: lastBudget = rounds[rounds.length - 1], isBrief } = options;
  const budgets = [...rounds.slice(0, isBrief ? 1 : -1).map((steps) => Math.min(steps, lastBudget)), lastBudget];
  let flooded: FloodResult = { outcome: 'open' };
  try {
    checkIn();
    for (const [round, budget] of budgets.entries()) {
      let witness = await searchFrom(0, budget);
      // The way may need a height that only the earlier stretches give.
      for (let i = 1; i < entrances.length && round > 0; i++)
        witness ??= await searchFrom(i, budget / entrances.length);
      if (witness) return rule('passable', { witness });
      flooded = flood(front(), round === 0 || isBrief ? 'quick' : 'thorough');
      if (flooded.outcome === 'blocked') return rule('impassable', { stoppedAt: toTrue(flooded.z) });
    }
    return rule('undecided', { stoppedAt: toTrue(front()), reason: undecidedReason(flooded, toTrue(front())) });
  } catch (error) {
    if (error instanceof OutOfTime) return rule('undecided', { stoppedAt: toTrue(front()), reason: OUT_OF_TIME });
    throw error;
  } finally {
    for (const search of searches) search?.dispose();
  }
}

export function judgeScope(question: Question, scope: Scope, options?: JudgeOptions): Promise<Ruling> {
  return judgeArena(arenaFor(question, scope), options);
}

export function judgeStretch(question: Question, options?: JudgeOptions): Promise<Rulings> {
  return ruleOnBothScopes(question, (scope) => judgeScope(question, scope, options));
}
