// Part of a level from above and from the side, with the witness's path or the place where the player is stopped.
import type { Marker, PlanChart, PlanShape } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { formatValue } from '../../analysis/format';
import { rectangle } from '../model/footprints';
import type { Solid } from '../model/shapes';
import type { Ruling } from '../oracle/verdict';
import { feetWithin, pathShape, SIDE_VIEW_KEY, type SideScene, sideView } from './side-view';
import { type SolidStyle, type SolidTone, solidShapes, solidTone, VIEW_AXIS } from './solid-shapes';

/** Metres kept in view beside the track. */
const MARGIN = 1;

export const SCENE_PLAN_KEY = `The player runs to the right, and the axes are in metres. Hazards are pink, and the dashed blue lines are the corridor’s edges. The green line is the witness, a run that gets through; an upright line marks where the player is stopped. From above, a dashed part is over the head of a player on the ground. ${SIDE_VIEW_KEY}`;

export interface PlanScene extends Pick<SideScene, 'ground' | 'solids' | 'player' | 'corridorX'> {
  trackX: Span;
}

export interface PlanRequest extends Pick<SideScene, 'along' | 'drawn'> {
  title: string;
  ruling?: Pick<Ruling, 'verdict' | 'witness' | 'stoppedAt'> | null;
  /** The ids of the objects to mark. */
  culprits?: readonly string[];
}

function stopMarker({ ruling }: PlanRequest): Marker | undefined {
  if (!ruling || ruling.verdict === 'passable' || ruling.stoppedAt === null) return undefined;
  const [value, place] = [ruling.stoppedAt, formatValue(ruling.stoppedAt, 'm', 1)];
  return ruling.verdict === 'impassable'
    ? { value, label: `Stopped at ${place}`, tone: 'alert' }
    : { value, label: `Best attempt: ${place}`, tone: 'ground' };
}

export function scenePlan(scene: PlanScene, request: PlanRequest): PlanChart {
  const { solids, player, trackX, corridorX } = scene;
  const { title, along, drawn, culprits = [] } = request;
  const witness = request.ruling?.witness;
  const across: Span = [trackX[0] - MARGIN, trackX[1] + MARGIN];
  const ground = scene.ground.filter(({ z }) => z[1] > drawn[0] && z[0] < drawn[1]);
  const toneOf = (solid: Solid): SolidTone => solidTone(solid, culprits.includes(solid.object.id));
  function styleOf(solid: Solid): SolidStyle {
    // Without ground, a high solid is as likely to be the floor.
    const dashed = scene.ground.length > 0 && solid.bounds.min[1] >= player.height;
    return { fill: toneOf(solid), stroke: toneOf(solid), opacity: dashed ? 0.08 : 0.25, dashed };
  }
  const [outline, ...others] = ground.map(({ x, z }) => rectangle(z, x));
  const groundShapes: PlanShape[] = outline ? [{ outline, others, fill: 'grid', opacity: 0.6 }] : [];
  const shownX: Span = [trackX[0] - player.radius, trackX[1] + player.radius];
  return {
    kind: 'plan',
    title,
    along,
    across,
    shapes: [
      ...groundShapes,
      ...solidShapes(solids, { axis: VIEW_AXIS.top, along: drawn, across, styleOf }),
      { outline: rectangle(drawn, corridorX), stroke: 'aerial', dashed: true },
      ...pathShape(witness ? feetWithin(witness, drawn) : [], VIEW_AXIS.top),
    ],
    crosses: [],
    side: sideView({ ...scene, ground, along, drawn, shownX, witness, toneOf }),
    marker: stopMarker(request),
  };
}
