// The stretch from above, to scale, with rulers. The pointer carries the player's outline, and a drag measures.
import { type PointerEvent, type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { formatNumber, formatValue } from '../../../core/analysis/format';
import type { RunnerPose } from '../../../core/runner/model/events';
import { footprint } from '../../../core/runner/model/footprints';
import { type GroundRect, unionBounds } from '../../../core/runner/model/geometry';
import { type Orbit, zoomOrbit } from '../../scene/stage/orbit';
import type { OrbitMove } from '../../scene/stage/orbit-controls';
import { WHEEL_DOUBLING } from '../../scene/stage/orbit-controls';
import type { StretchScene } from '../../stretch/stretch-scene';
import { type PlanFrame, planFrame, RULER, ticksBetween } from './plan-frame';

/** Pixels that the pointer must move for a click to become a measurement. */
const MIN_DRAG = 4;
/** The camera's distance, in metres, after a click on the plan. */
const CLOSE_UP = 12;
/** Pixels, roughly. */
const LETTER = { width: 6.5, height: 12 };

type Place = [x: number, z: number];

interface PlanProps {
  scene: StretchScene;
  orbit: Orbit;
  onOrbit(move: OrbitMove): void;
  pose: RunnerPose;
}

interface HeightNote {
  id: string;
  at: Place;
  text: string;
}

interface LayerProps {
  scene: StretchScene;
  frame: PlanFrame;
}

function boxOf({ left, top, scale }: PlanFrame, { x, z }: GroundRect): Record<'x' | 'y' | 'width' | 'height', number> {
  return { x: left(x[0]), y: top(z[1]), width: (x[1] - x[0]) * scale, height: (z[1] - z[0]) * scale };
}

/** How high each object stands, or how much room it leaves beneath, for those that a body in the scope could touch. */
function heightNotes({ stretch, solids, allowedX }: StretchScene): HeightNote[] {
  return stretch.objects.flatMap((object) => {
    const near = solids.filter(
      ({ object: owner, bounds }) => owner === object && bounds.max[0] > allowedX[0] && bounds.min[0] < allowedX[1],
    );
    if (near.length === 0) return [];
    const { min, max } = unionBounds(near.map(({ bounds }) => bounds));
    const text = `${min[1] > 0.05 ? `${formatNumber(min[1], 1)}–` : ''}${formatValue(max[1], 'm', 1)}`;
    return { id: object.id, at: [(Math.max(min[0], allowedX[0]) + Math.min(max[0], allowedX[1])) / 2, max[2]], text };
  });
}

/** Lifts a note that would cover another. */
function spreadOut(notes: readonly HeightNote[], frame: PlanFrame): (HeightNote & { x: number; y: number })[] {
  const placed: ReturnType<typeof spreadOut> = [];
  for (const note of notes) {
    const next = { ...note, x: frame.left(note.at[0]), y: frame.top(note.at[1]) - 4 };
    const covers = ({ x, y, text }: typeof next): boolean =>
      Math.abs(y - next.y) < LETTER.height &&
      Math.abs(x - next.x) < (LETTER.width * (text.length + next.text.length)) / 2;
    while (placed.some(covers)) next.y -= LETTER.height / 2;
    placed.push(next);
  }
  return placed;
}

function PlanShapes({ scene, frame }: LayerProps): ReactElement {
  const { stretch, ground, solids, drawnZ: whole, player, allowedX } = scene;
  const outlines = useMemo(() => solids.map(footprint), [solids]);
  return (
    <>
      <rect className="plan-gap" {...boxOf(frame, { x: stretch.trackX, z: whole })} />
      {ground.map((rect) => (
        <rect key={`${rect.x} ${rect.z}`} className="plan-ground" {...boxOf(frame, rect)} />
      ))}
      <rect className="plan-scope" {...boxOf(frame, { x: allowedX, z: whole })} />
      {solids.map(({ bounds, object }, i) => (
        <polygon
          // biome-ignore lint/suspicious/noArrayIndexKey: parts have no names of their own, and never change places
          key={i}
          className="plan-solid"
          data-overhead={ground.length > 0 && bounds.min[1] >= (stretch.startY ?? 0) + player.height}
          data-hazard={object.hazard}
          points={outlines[i].map(([z, x]) => `${frame.left(x)},${frame.top(z)}`).join(' ')}
        >
          <title>{`From ${formatValue(Math.max(0, bounds.min[1]), 'm', 2)} to ${formatValue(bounds.max[1], 'm', 2)} above the ground`}</title>
        </polygon>
      ))}
      {spreadOut(heightNotes(scene), frame).map(({ id, x, y, text }) => (
        <text key={id} className="plan-note" x={x} y={y}>
          {text}
        </text>
      ))}
    </>
  );
}

/** Along the track, metres are counted from the stretch's start. */
function Rulers({ scene, frame, size: [width, height] }: LayerProps & { size: number[] }): ReactElement {
  const foot = height - RULER.bottom;
  const { zStart } = scene.stretch;
  const [[leftX, nearZ], [rightX, farZ]] = [frame.place(RULER.left + 8, foot - 6), frame.place(width - 10, 8)];
  const label = (metres: number): string => formatNumber(metres, Number.isInteger(metres) ? 0 : 1);
  return (
    <g className="plan-ruler">
      <path className="plan-ruler-face" d={`M0,0H${RULER.left}V${foot}H${width}V${height}H0Z`} />
      <path d={`M${RULER.left},0V${foot}H${width}`} />
      {ticksBetween(nearZ - zStart, farZ - zStart, frame.scale).map((metres) => (
        <g key={metres} transform={`translate(${RULER.left},${frame.top(zStart + metres)})`}>
          <path d="M-4,0H0" />
          <text x={-7} y={3.5} textAnchor="end">
            {label(metres)}
          </text>
        </g>
      ))}
      {ticksBetween(leftX, rightX, frame.scale).map((metres) => (
        <g key={metres} transform={`translate(${frame.left(metres)},${foot})`}>
          <path d="M0,0V4" />
          <text y={16} textAnchor="middle">
            {label(metres)}
          </text>
        </g>
      ))}
      <text x={8} y={foot + 16}>
        m
      </text>
    </g>
  );
}

function MeasuringLine({ frame, ends: [from, to] }: { frame: PlanFrame; ends: [Place, Place] }): ReactElement {
  const [x1, y1, x2, y2] = [frame.left(from[0]), frame.top(from[1]), frame.left(to[0]), frame.top(to[1])];
  return (
    <g className="plan-tape">
      <line x1={x1} y1={y1} x2={x2} y2={y2} />
      <text className="plan-note" x={(x1 + x2) / 2} y={(y1 + y2) / 2 - 7}>
        {formatValue(Math.hypot(to[0] - from[0], to[1] - from[1]), 'm', 2)}
      </text>
    </g>
  );
}

export function LabelPlan({ scene, orbit, onOrbit, pose }: PlanProps): ReactElement {
  const svg = useRef<SVGSVGElement>(null);
  const pressed = useRef<Place | null>(null);
  const [size, setSize] = useState<number[] | null>(null);
  const [pointer, setPointer] = useState<Place | null>(null);
  const [tape, setTape] = useState<{ of: StretchScene; ends: [Place, Place] } | null>(null);
  const frame = useMemo(() => size && planFrame(scene, orbit, size), [scene, orbit, size]);
  // The player moves on every frame of an attempt, and the rest need not be drawn again.
  const layout = useMemo(() => frame && <PlanShapes scene={scene} frame={frame} />, [scene, frame]);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: box }]) =>
      setSize(box.width > RULER.left ? [box.width, box.height] : null),
    );
    observer.observe(svg.current as Element);
    return () => observer.disconnect();
  }, []);

  function placeOf({ clientX, clientY, currentTarget }: PointerEvent): Place {
    const { left, top } = currentTarget.getBoundingClientRect();
    return frame?.place(clientX - left, clientY - top) ?? [0, 0];
  }

  function onPress(event: PointerEvent): void {
    event.currentTarget.setPointerCapture(event.pointerId);
    pressed.current = placeOf(event);
    setTape(null);
  }

  function onMove(event: PointerEvent): void {
    const [from, to] = [pressed.current, placeOf(event)];
    setPointer(from ? null : to);
    if (from && frame && Math.hypot(to[0] - from[0], to[1] - from[1]) * frame.scale >= MIN_DRAG)
      setTape({ of: scene, ends: [from, to] });
  }

  function onRelease(event: PointerEvent): void {
    const [x, z] = placeOf(event);
    if (pressed.current && !tape)
      onOrbit((now) => ({ ...now, target: [x, 1, z], distance: Math.min(now.distance, CLOSE_UP) }));
    pressed.current = null;
  }

  const body = ([x, z]: Place, className: string): ReactElement | null =>
    frame && (
      <circle className={className} cx={frame.left(x)} cy={frame.top(z)} r={scene.player.radius * frame.scale} />
    );

  return (
    <svg
      ref={svg}
      className="label-plan"
      role="img"
      aria-label="The stretch from above, to scale. The player runs upward."
      onPointerDown={onPress}
      onPointerMove={onMove}
      onPointerUp={onRelease}
      onPointerLeave={() => setPointer(null)}
      onWheel={({ deltaY }) => onOrbit((now) => zoomOrbit(now, 2 ** (deltaY / WHEEL_DOUBLING)))}
    >
      {layout}
      {body([pose.playerX, pose.playerZ], 'plan-player')}
      {pointer && body(pointer, 'plan-probe')}
      {frame && tape?.of === scene && <MeasuringLine frame={frame} ends={tape.ends} />}
      {frame && size && <Rulers scene={scene} frame={frame} size={size} />}
    </svg>
  );
}
