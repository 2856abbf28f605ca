// A stretch as it was generated, from above and from the side.
import type { PlanChart } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { formatSpan } from '../../analysis/format';
import { placeObject } from '../model/shapes';
import type { Question } from '../oracle/question';
import type { Ruling } from '../oracle/verdict';
import { SCENE_PLAN_KEY, scenePlan } from './scene-plan';

/** Metres of run-up and run-out in view, at the least. */
const APPROACH = 6;

export const STRETCH_PLAN_KEY = `A stretch is seen as it was generated, with at most 20 m of the free ground on either side. Objects that a record names are red. ${SCENE_PLAN_KEY}`;

/** `culprits` are the ids of the objects to mark. */
export function stretchPlan(question: Question, ruling: Ruling | null, culprits: readonly string[]): PlanChart {
  const { stretch, corridorX, shapes, player } = question;
  const { zStart, zEnd, runUp, runOut } = stretch;
  const drawn: Span = [zStart - runUp, zEnd + runOut];
  const solids = stretch.objects.flatMap((object) => placeObject(object, shapes).solids);
  // A witness may start far back: in an earlier stretch, or at the start of the course.
  const from = Math.min(zStart - APPROACH, Math.max(drawn[0], ruling?.witness?.start[2] ?? Infinity));
  const title = `Plan view of stretch ${stretch.id}, at ${formatSpan([zStart, zEnd], 'm', 0)}`;
  return scenePlan(
    { ...stretch, solids, player, corridorX },
    { title, along: [from - 1, zEnd + APPROACH], drawn, ruling, culprits },
  );
}
