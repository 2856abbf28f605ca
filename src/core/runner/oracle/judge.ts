// The oracle: can the player, with its real controls, get through a stretch?
import { type Arena, arenaFor } from './arena';
import { autopilotRuns, type Plan, straightRun } from './first-tries';
import { proveStop } from './flood';
import { createSearch } from './search';
import { type Attempt, attempt } from './trial';
import { centerRange, type Question, type Ruling, type Rulings, type Scope, type Witness } from './verdict';

/** Physics steps that the search may spend on one scope of one stretch. */
const SEARCH_STEPS = 150_000;
/** Metres of width for each lane that the autopilot starts from. */
const LANE_SPACING = 5;
/** In an arena wider than this many metres the flood is dear and a way is likely, so some searching comes first. */
const WIDE_ARENA = 4;
const EARLY_SEARCH_STEPS = 2000;

export interface ArenaRuling extends Ruling {
  /** For `impassable`, a local distance that the player cannot pass. */
  stoppedAt: number | null;
}

export async function judgeArena(arena: Arena, budget: number): Promise<ArenaRuling> {
  const failed: { start: Plan['start']; attempt: Attempt }[] = [];
  const width = arena.xRange[1] - arena.xRange[0];
  let witness: Witness | null = null;
  let triedSteps = 0;
  for (const plan of width < 0
    ? []
    : [straightRun(arena) ?? [], autopilotRuns(arena, Math.ceil(width / LANE_SPACING))].flat()) {
    const tried = await attempt(arena, plan.start, plan.drive);
    triedSteps += tried.keys.length;
    if (tried.witness) return { verdict: 'passable', witness: tried.witness, steps: triedSteps, stoppedAt: null };
    failed.push({ start: plan.start, attempt: tried });
  }

  const search = createSearch(arena, failed);
  if (width > WIDE_ARENA) witness = await search.runUntil(Math.min(budget, EARLY_SEARCH_STEPS));
  const stoppedAt = witness ? null : proveStop(arena);
  if (stoppedAt === null) witness ??= await search.runUntil(budget);
  const verdict = witness ? 'passable' : stoppedAt === null ? 'undecided' : 'impassable';
  return { verdict, witness, steps: triedSteps + search.steps, stoppedAt };
}

export async function judgeScope(question: Question, scope: Scope, budget = SEARCH_STEPS): Promise<Ruling> {
  const { stoppedAt, ...ruling } = await judgeArena(arenaFor(question, scope), budget);
  return ruling;
}

export async function judgeStretch(question: Question): Promise<Rulings> {
  const corridor = await judgeScope(question, 'corridor');
  const [[left, right], [trackLeft, trackRight]] = [centerRange(question, 'corridor'), centerRange(question, 'track')];
  // A run that keeps to the corridor keeps to the track.
  const settlesBoth = corridor.witness && left >= trackLeft && right <= trackRight;
  return { corridor, track: settlesBoth ? { ...corridor, steps: 0 } : await judgeScope(question, 'track') };
}
