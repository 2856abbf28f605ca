// The carriage, in world axes, centred on the passenger's bay. The rails are at y = 0.
import { Mesh, ShaderMaterial } from 'three';
import type { Vec3 } from '../../../core/runner/model/geometry';
import { facetedGeometry, type PaintedMesh, piece } from '../stage/faceted-geometry';
import { DRAW_ORDER, SHADE_GLSL } from '../stage/materials';

const BAY = 2.3;
/** Bays on each side of the passenger's. */
const BAYS = 3;
const LENGTH = (2 * BAYS + 1) * BAY;
const WALL_X = 1.45;
const [FLOOR, SILL, LINTEL, CEILING] = [1.1, 1.88, 2.98, 3.5];
const WINDOW_LENGTH = 1.96;

const COLORS = {
  wall: '#efe9de',
  panel: '#cdbfa9',
  frame: '#4a505a',
  seat: '#2d5a80',
  headrest: '#e9e6de',
  table: '#b07f4f',
  metal: '#a9b0b8',
  floor: '#4b5060',
  carpet: '#7d3f42',
  livery: '#1f5a7a',
  lamp: '#fff6dc',
};

type Range = [number, number];

function block(x: Range, y: Range, z: Range, color: string, glow = false): PaintedMesh {
  const ranges = [x, y, z];
  const center = ranges.map(([from, to]) => (from + to) / 2) as Vec3;
  return piece('box', center, ranges.map(([from, to]) => Math.abs(to - from)) as Vec3, color, { glow });
}

/** A window with its share of the wall, a table, two pairs of seats and a rack. `side` is −1 or 1. */
function halfBay(side: number, z: number): PaintedMesh[] {
  const across = (from: number, to: number): Range => [side * from, side * to];
  const along = (from: number, to: number): Range => [z + from, z + to];
  const [half, pane] = [BAY / 2, WINDOW_LENGTH / 2];
  const frame = across(WALL_X - 0.015, WALL_X + 0.06);
  const ends = [-1, 1].flatMap((end) => [
    block(across(WALL_X, WALL_X + 0.05), [SILL, LINTEL], along(end * pane, end * half), COLORS.wall),
    block(frame, [SILL, LINTEL], along(end * (pane - 0.03), end * (pane + 0.01)), COLORS.frame),
    ...[SILL + 0.03, LINTEL - 0.03].map((y) =>
      piece('box', [side * (WALL_X + 0.02), y, z + end * (pane - 0.03)], [0.06, 0.06, 0.06], COLORS.frame, {
        rotation: [45, 0, 0],
      }),
    ),
    ...[0.62, 1.15].flatMap((x) => [
      block(across(x - 0.25, x + 0.25), [FLOOR + 0.28, FLOOR + 0.46], along(end * 0.52, end * 1.05), COLORS.seat),
      piece('box', [side * x, FLOOR + 0.78, z + end * 1.05], [0.5, 0.8, 0.17], COLORS.seat, { taper: 0.82 }),
      block(across(x - 0.15, x + 0.15), [FLOOR + 0.95, FLOOR + 1.19], along(end * 0.968, end * 1.12), COLORS.headrest),
    ]),
  ]);
  return [
    ...ends,
    block(frame, [SILL - 0.01, SILL + 0.03], along(-pane, pane), COLORS.frame),
    block(frame, [LINTEL - 0.03, LINTEL + 0.01], along(-pane, pane), COLORS.frame),
    block(across(0.62, WALL_X), [FLOOR + 0.68, FLOOR + 0.72], along(-0.32, 0.32), COLORS.table),
    block(across(0.75, 0.81), [FLOOR, FLOOR + 0.68], along(-0.03, 0.03), COLORS.metal),
    block(across(1.1, WALL_X), [3.12, 3.14], along(-pane, pane), COLORS.metal),
  ];
}

function shell(): PaintedMesh[] {
  const whole: Range = [-LENGTH / 2, LENGTH / 2];
  const width: Range = [-WALL_X - 0.05, WALL_X + 0.05];
  const sides = [-1, 1].flatMap((side) => {
    const [inside, outside]: Range[] = [WALL_X, WALL_X + 0.05].map((x) => [side * x, side * (x + 0.04)]);
    const end: Range = [(side * LENGTH) / 2, side * (LENGTH / 2 + 0.1)];
    const door: Range = [side * (LENGTH / 2 - 0.03), side * (LENGTH / 2 + 0.12)];
    const bogie: Range = [side * (LENGTH / 2 - 3.6), side * (LENGTH / 2 - 1)];
    return [
      block(inside, [FLOOR, SILL], whole, COLORS.panel),
      block(inside, [LINTEL, CEILING], whole, COLORS.wall),
      block(outside, [0.7, SILL], whole, COLORS.livery),
      block([side * 0.55, side * 0.7], [CEILING - 0.03, CEILING], whole, COLORS.lamp, true),
      block(width, [FLOOR, CEILING], end, COLORS.panel),
      block([-0.4, 0.4], [FLOOR, 3.1], door, COLORS.livery),
      block([-1.1, 1.1], [0.05, 0.9], bogie, COLORS.frame),
    ];
  });
  return [
    ...sides,
    block(width, [0.8, FLOOR], whole, COLORS.floor),
    block([-0.3, 0.3], [FLOOR, FLOOR + 0.01], whole, COLORS.carpet),
    piece('box', [0, CEILING + 0.15, 0], [2 * WALL_X + 0.1, 0.3, LENGTH + 0.2], COLORS.wall),
  ];
}

/** A cup and a book on each of the passenger's tables. */
function belongings(side: number): PaintedMesh[] {
  const top = FLOOR + 0.72;
  return [
    piece('cylinder', [side * 1.27, top + 0.05, -0.2], [0.075, 0.1, 0.075], '#f6f3ec', { sides: 12, taper: 1.25 }),
    piece('cylinder', [side * 1.27, top + 0.105, -0.2], [0.08, 0.012, 0.08], '#5a3a28', { sides: 12 }),
    piece('box', [side * 1.22, top + 0.012, 0.12], [0.2, 0.024, 0.14], '#b23a2c', { rotation: [0, 14, 0] }),
  ];
}

/** Lit by its own lamps, whatever the weather. */
function interiorMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      attribute vec4 paint;
      varying vec4 shade;
      void main() {
        float light = 0.86 + 0.06 * normal.y + 0.06 * abs(normal.y) + 0.07 * normal.z + 0.09 * (position.y - 2.2);
        shade = vec4(paint.rgb * max(light, paint.a), 1.0);
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }
    `,
  });
}

export function createCarriage(): Mesh {
  // The passenger's bay first, since it hides the most.
  const places = Array.from({ length: 2 * BAYS + 1 }, (_, i) => (i % 2 ? 1 : -1) * Math.ceil(i / 2) * BAY);
  const bays = places.flatMap((z) => [...halfBay(-1, z), ...halfBay(1, z)]);
  const geometry = facetedGeometry([...belongings(-1), ...belongings(1), ...bays, ...shell()]);
  return Object.assign(new Mesh(geometry, interiorMaterial()), { renderOrder: DRAW_ORDER.floor - 1 });
}
