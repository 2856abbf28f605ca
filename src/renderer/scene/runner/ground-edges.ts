// Where the ground ends: the outline of a union of rectangles, without the seams between them.
import type { GroundRect, Interval } from '../../../core/runner/model/geometry';

export interface GroundEdge {
  /** The axis that the edge faces along: `x` for a side of the track, `z` for the lip of a pit across it. */
  axis: 'x' | 'z';
  /** Which way along that axis the drop lies. */
  outward: -1 | 1;
  at: number;
  /** The edge's extent along the other axis. */
  span: Interval;
}

/** Metres. Logs hold positions to 1 mm, so a narrower crack is only rounding. */
const CRACK = 0.0015;

function subtract(span: Interval, [low, high]: Interval): Interval[] {
  const pieces: Interval[] = [
    [span[0], Math.min(span[1], low)],
    [Math.max(span[0], high), span[1]],
  ];
  return pieces.filter(([from, to]) => to - from > CRACK);
}

/** The parts of a rectangle's border that no other ground adjoins or covers. */
export function exposedEdges(rect: GroundRect, ground: readonly GroundRect[]): GroundEdge[] {
  return (['x', 'z'] as const).flatMap((axis) =>
    ([-1, 1] as const).flatMap((outward) => {
      const along = axis === 'x' ? 'z' : 'x';
      const at = rect[axis][outward < 0 ? 0 : 1];
      const beyond = at + outward * CRACK;
      let spans = [rect[along]];
      for (const other of ground) {
        if (other[axis][0] < beyond && beyond < other[axis][1]) spans = spans.flatMap((s) => subtract(s, other[along]));
      }
      return spans.map((span) => ({ axis, outward, at, span }));
    }),
  );
}

/** Cuts an interval at each multiple of `step`, and says which step each piece lies in. */
export function cutAtSteps([low, high]: Interval, step: number): { index: number; span: Interval }[] {
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first }, (_, i) => ({
    index: first + i,
    span: [Math.max(low, (first + i) * step), Math.min(high, (first + i + 1) * step)],
  }));
}
