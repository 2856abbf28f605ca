// A prefab drawn on a plain canvas, so that a gallery of hundreds needs no WebGL.
import { Color, Euler, Line3, MathUtils, Matrix4, Triangle, Vector3 } from 'three';
import type { Vec3 } from '../../core/runner/model/geometry';
import type { Shape, ShapePart } from '../../core/runner/model/shapes';

const COLLIDER_COLOR = '#d55e00';
const TILT_DEGREES = 22;
const LIGHT = new Vector3(-0.4, 0.7, 0.6).normalize();
/** An edge between faces whose normals agree this closely is only a diagonal. */
const FLAT = 0.9995;

interface Face {
  triangle: Triangle;
  normal: Vector3;
  corners: number[];
  color: string;
}

function facesOf({ vertices, indices, color }: ShapePart, view: Matrix4): Face[] {
  const points = Array.from({ length: vertices.length / 3 }, (_, i) =>
    new Vector3().fromArray(vertices, 3 * i).applyMatrix4(view),
  );
  return Array.from({ length: indices.length / 3 }, (_, i) => {
    // The view mirrors z, so the corners are taken in reverse.
    const corners = indices.slice(3 * i, 3 * i + 3).reverse();
    const triangle = new Triangle(...corners.map((corner) => points[corner]));
    return { triangle, normal: triangle.getNormal(new Vector3()), corners, color };
  });
}

/** The edges of front-facing faces, without the diagonals of flat ones. */
function creasesOf(faces: readonly Face[]): Line3[] {
  const edges = new Map<string, { line: Line3; normals: Vector3[] }>();
  for (const { triangle, normal, corners } of faces) {
    const points = [triangle.a, triangle.b, triangle.c];
    for (const [from, to] of [0, 1, 2].map((i) => [i, (i + 1) % 3])) {
      const key = String([corners[from], corners[to]].sort());
      const edge = edges.get(key) ?? { line: new Line3(points[from], points[to]), normals: [] };
      edges.set(key, edge);
      edge.normals.push(normal);
    }
  }
  const isShown = ([a, b]: Vector3[]): boolean => !b || (a.dot(b) < FLAT && Math.max(a.z, b.z) > 0);
  return [...edges.values()].filter(({ normals }) => isShown(normals)).map(({ line }) => line);
}

function viewOf(size: Vec3, turnDegrees: number, { width, height }: HTMLCanvasElement): Matrix4 {
  const tilt = MathUtils.degToRad(TILT_DEGREES);
  const across = Math.hypot(size[0], size[2]);
  const zoom = 0.94 * Math.min(width / across, height / (size[1] * Math.cos(tilt) + across * Math.sin(tilt)));
  return new Matrix4()
    .makeRotationFromEuler(new Euler(tilt, MathUtils.degToRad(turnDegrees), 0))
    .scale(new Vector3(size[0], size[1], -size[2]).multiplyScalar(zoom));
}

/** Draws the prefab as the approaching player sees it, from a little above, with the collider's edges over it. */
export function drawThumbnail(
  canvas: HTMLCanvasElement,
  shape: Shape,
  turnDegrees: number,
  showsCollider: boolean,
): void {
  const context = canvas.getContext('2d');
  if (!context) return;
  const view = viewOf(shape.size, turnDegrees, canvas);
  context.reset();
  context.setTransform(1, 0, 0, -1, canvas.width / 2, canvas.height / 2);
  context.lineJoin = 'round';
  const depth = ({ triangle: { a, b, c } }: Face): number => a.z + b.z + c.z;
  const faces = shape.looks.flatMap((part) =>
    facesOf(part, view).filter(({ normal }) => normal.z > 0 || part.enclosure === 'open'),
  );
  for (const { triangle, normal, color } of faces.sort((a, b) => depth(a) - depth(b))) {
    const light = Math.max(0, Math.sign(normal.z) * normal.dot(LIGHT));
    context.fillStyle = new Color(color).multiplyScalar(0.4 + 0.8 * light).getStyle();
    context.strokeStyle = context.fillStyle;
    context.beginPath();
    for (const { x, y } of [triangle.a, triangle.b, triangle.c]) context.lineTo(x, y);
    context.closePath();
    context.fill();
    context.stroke();
  }
  if (!showsCollider) return;
  context.beginPath();
  for (const { start, end } of shape.parts.flatMap((part) => creasesOf(facesOf(part, view)))) {
    context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
  }
  Object.assign(context, { strokeStyle: COLLIDER_COLOR, lineWidth: 1.5 }).stroke();
}
