// A stretch from above as it was generated, with the path of a witness through it.
import type { PlanChart, PlanShape } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { formatSpan } from '../../analysis/format';
import type { Point } from '../../math/convex-hull';
import { footprint, rectangle } from '../model/footprints';
import { placeObject } from '../model/shapes';
import type { Question } from '../oracle/question';
import type { Witness } from '../oracle/verdict';

/** Metres kept in view around the track. */
const MARGIN = 1;
/** Metres of run-up and run-out in view, at the least. */
const APPROACH = 6;
/** Metres. Feet higher than this are off the ground. */
const AIRBORNE = 0.1;

export const STRETCH_PLAN_KEY =
  'A stretch is seen from above as it was generated, in metres; the player runs to the right. Its ground is grey, with at most 20 m of the free ground on either side, and the outlined band is the scanned corridor. Objects that a record names are red, and a dashed part is wholly above the player’s head. The green line is the witness, a run that gets through; it is dashed where the feet are above the ground.';

function pathShapes({ start, path }: Witness, [from, to]: Span): PlanShape[] {
  const runs: { isAirborne: boolean; points: Point[] }[] = [];
  let previous: Point = [start[2], start[0]];
  for (let i = 0; i < path.length && previous[0] <= to; i += 3) {
    if (path[i + 2] < from) {
      previous = [path[i + 2], path[i]];
      continue;
    }
    const isAirborne = path[i + 1] > AIRBORNE;
    if (runs.at(-1)?.isAirborne !== isAirborne) runs.push({ isAirborne, points: [previous] });
    previous = [path[i + 2], path[i]];
    runs[runs.length - 1].points.push(previous);
  }
  return runs.map(({ isAirborne, points }) => ({
    outline: points,
    stroke: 'player',
    dashed: isAirborne,
    isPath: true,
  }));
}

/** `culprits` are the ids of the objects to mark. */
export function stretchPlan(question: Question, witness: Witness | null, culprits: readonly string[]): PlanChart {
  const { stretch, corridorX, shapes, player } = question;
  const { zStart, zEnd, runUp, runOut, trackX } = stretch;
  const whole: Span = [zStart - runUp, zEnd + runOut];
  const solids = stretch.objects.flatMap((object) => placeObject(object, shapes).solids);
  // A witness may start far back: in an earlier stretch, or at the start of the course.
  const from = Math.min(zStart - APPROACH, Math.max(whole[0], witness?.start[2] ?? Infinity));
  const to = zEnd + APPROACH;
  return {
    kind: 'plan',
    title: `Plan view of stretch ${stretch.id}, at ${formatSpan([zStart, zEnd], 'm', 0)}`,
    along: [from - MARGIN, to],
    across: [trackX[0] - MARGIN, trackX[1] + MARGIN],
    shapes: [
      ...stretch.ground.map(({ x, z }): PlanShape => ({ outline: rectangle(z, x), fill: 'grid', opacity: 0.6 })),
      { outline: rectangle(whole, corridorX), stroke: 'muted' },
      ...solids.map((solid): PlanShape => {
        const tone = culprits.includes(solid.object.id) ? 'alert' : 'muted';
        const dashed = solid.bounds.min[1] >= player.height;
        return { outline: footprint(solid), fill: tone, stroke: tone, opacity: dashed ? 0.08 : 0.35, dashed };
      }),
      ...(witness ? pathShapes(witness, [from, to]) : []),
    ],
    crosses: [],
  };
}
