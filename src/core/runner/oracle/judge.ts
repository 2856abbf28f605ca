// The oracle: can the player, with its real controls, get through a stretch?
import { type Arena, arenaFor } from './arena';
import { autopilotRuns, type Plan, straightRun } from './first-tries';
import { isProvedImpassable } from './reach';
import { createSearch } from './search';
import { type Attempt, attempt } from './trial';
import { centerRange, type Question, type Ruling, type Rulings, type Scope, type Witness } from './verdict';

/** Physics steps that the search may spend on one scope of one stretch. */
export const SEARCH_STEPS = 150_000;
/** Metres of width for each lane that the autopilot starts from. */
const LANE_SPACING = 5;
/** In an arena wider than this many metres the flood is dear and a way is likely, so some searching comes first. */
const WIDE_ARENA = 4;
const EARLY_SEARCH_STEPS = 8000;

async function judgeArena(arena: Arena, budget: number): Promise<Ruling> {
  const failed: { start: Plan['start']; attempt: Attempt }[] = [];
  let triedSteps = 0;
  const passable = (witness: Witness, steps: number): Ruling => ({ verdict: 'passable', witness, steps });

  const width = arena.xRange[1] - arena.xRange[0];
  if (width < 0) return { verdict: 'impassable', witness: null, steps: 0 };
  for (const plan of [straightRun(arena) ?? [], autopilotRuns(arena, Math.ceil(width / LANE_SPACING))].flat()) {
    const tried = await attempt(arena, plan.start, plan.drive);
    triedSteps += tried.keys.length;
    if (tried.witness) return passable(tried.witness, triedSteps);
    failed.push({ start: plan.start, attempt: tried });
  }

  const search = createSearch(arena, failed);
  let witness = width > WIDE_ARENA ? await search.runUntil(Math.min(budget, EARLY_SEARCH_STEPS)) : null;
  if (!witness && isProvedImpassable(arena))
    return { verdict: 'impassable', witness, steps: triedSteps + search.steps };
  witness ??= await search.runUntil(budget);
  const steps = triedSteps + search.steps;
  return witness ? passable(witness, steps) : { verdict: 'undecided', witness, steps };
}

export function judgeScope(question: Question, scope: Scope, budget = SEARCH_STEPS): Promise<Ruling> {
  return judgeArena(arenaFor(question, scope), budget);
}

export async function judgeStretch(question: Question): Promise<Rulings> {
  const corridor = await judgeScope(question, 'corridor');
  const [[left, right], [trackLeft, trackRight]] = [centerRange(question, 'corridor'), centerRange(question, 'track')];
  // A run that keeps to the corridor keeps to the track.
  const settlesBoth = corridor.witness && left >= trackLeft && right <= trackRight;
  return { corridor, track: settlesBoth ? { ...corridor, steps: 0 } : await judgeScope(question, 'track') };
}
