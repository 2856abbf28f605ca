import { Minus, Plus, RotateCcw } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactElement, useState } from 'react';
import { clamp } from '../../core/math/portable';
import { layoutOf } from '../../core/scenery/layout';
import {
  type Curve,
  curveAt,
  depthsOf,
  IDENTITY_CURVE,
  MAX_CURVE_POINTS,
  speedFactor,
} from '../../core/scenery/parallax';
import type { TrainContent } from '../../core/scenery/train/content';
import type { TrainConfig } from '../../core/scenery/train/settings';
import { IconButton } from '../components/button';
import { Definition } from '../components/definition';
import { changeSetting, useDraft } from '../stores/draft';

/** The plot's size and padding, in SVG units. */
const [WIDTH, HEIGHT, PAD] = [200, 64, 6];
const STEP = 0.01;
const KEY_MOVES: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-0.05, 0],
  ArrowRight: [0.05, 0],
  ArrowUp: [0, 0.05],
  ArrowDown: [0, -0.05],
};
const HELP =
  "Across: 1 − distance effect × depth, so far lanes lie to the left. Up: the share of the train's speed. The small dots are the lanes, and the dashed line is the falloff.\nDrag a point, or move it with the arrow keys.";

const snap = (value: number): number => Number(value.toFixed(2));
const setCurve = (curve: Curve): void => changeSetting('scenery.curve', curve);
const toSvg = (x: number, y: number): { cx: number; cy: number } => ({ cx: x * WIDTH, cy: (1 - y) * HEIGHT });

/** Moves a point. The end points keep their x, and the others stay in order. */
function withPointAt(curve: Curve, index: number, x: number, y: number): Curve {
  const [before, after] = [curve[index - 1]?.[0], curve[index + 1]?.[0]];
  const wanted = snap(clamp(x, before + STEP, after - STEP));
  return curve.with(index, [wanted > before && wanted < after ? wanted : curve[index][0], snap(clamp(y, 0, 1))]);
}

/** The index of the point that ends the widest piece. */
function widestPiece(curve: Curve): number {
  const widths = curve.map(([x], i) => (i === 0 ? 0 : x - curve[i - 1][0]));
  return widths.indexOf(Math.max(...widths));
}

export function CurveEditor(): ReactElement {
  const parallax = useDraft((state) => (state.plan.config as TrainConfig).scenery);
  const tables = useDraft((state) => (state.plan.content as TrainContent).scenery);
  const { curve, falloff, distanceEffect } = parallax;
  const [chosen, setChosen] = useState(0);
  const depths = [...new Set(depthsOf(layoutOf(tables).lanes))];

  function drag(event: PointerEvent<SVGCircleElement>, index: number): void {
    const toPlot = event.currentTarget.getScreenCTM()?.inverse();
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPlot);
    setCurve(withPointAt(curve, index, x / WIDTH, 1 - y / HEIGHT));
  }

  function nudge(event: KeyboardEvent, index: number): void {
    const move = KEY_MOVES[event.key];
    if (!move) return;
    event.preventDefault();
    setCurve(withPointAt(curve, index, curve[index][0] + move[0], curve[index][1] + move[1]));
  }

  function addPoint(): void {
    const index = widestPiece(curve);
    const x = snap((curve[index - 1][0] + curve[index][0]) / 2);
    setCurve(curve.toSpliced(index, 0, [x, snap(curveAt(curve, x))]));
    setChosen(index);
  }

  return (
    <div>
      <div className="row curve-tools">
        <span className="grow">
          <Definition text={HELP}>Speed curve</Definition>
        </span>
        <IconButton
          icon={Plus}
          label="Add a point"
          data-repeats
          disabled={curve.length >= MAX_CURVE_POINTS}
          onClick={addPoint}
        />
        <IconButton
          icon={Minus}
          label="Remove the point"
          data-repeats
          disabled={curve.length === 2}
          onClick={() => setCurve(curve.toSpliced(clamp(chosen, 1, curve.length - 2), 1))}
        />
        <IconButton icon={RotateCcw} label="Straighten the curve" onClick={() => setCurve(IDENTITY_CURVE)} />
      </div>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot hold shapes */}
      <svg
        className="curve"
        role="group"
        aria-label="Speed curve"
        viewBox={`${-PAD} ${-PAD} ${WIDTH + 2 * PAD} ${HEIGHT + 2 * PAD}`}
      >
        <rect width={WIDTH} height={HEIGHT} />
        <path className="curve-floor" d={`M0 ${toSvg(0, falloff).cy}H${WIDTH}`} />
        <polyline points={curve.map(([x, y]) => Object.values(toSvg(x, y))).join(' ')} />
        {depths.map((depth) => (
          <circle
            key={depth}
            className="curve-lane"
            r={2}
            {...toSvg(1 - distanceEffect * depth, speedFactor(parallax, depth))}
          />
        ))}
        {curve.map(([x, y], index) => (
          <circle
            // biome-ignore lint/suspicious/noArrayIndexKey: a point is its place in the curve, and keeps the focus as it moves
            key={index}
            className="curve-point"
            r={4.5}
            {...toSvg(x, y)}
            role="slider"
            tabIndex={0}
            aria-label={`Curve point ${index + 1}`}
            aria-valuemin={0}
            aria-valuemax={1}
            aria-valuenow={y}
            aria-valuetext={`${y} at ${x}`}
            onFocus={() => setChosen(index)}
            onKeyDown={(event) => nudge(event, index)}
            onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
            onPointerMove={(event) => drag(event, index)}
          />
        ))}
      </svg>
    </div>
  );
}
