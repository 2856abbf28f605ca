// Builds flat-shaded view-space geometry from a scenery mesh's parts, oriented for the right of the track.
import { BufferGeometry, Float32BufferAttribute, MathUtils, Triangle, Vector3 } from 'three';
import type { TriangleMesh } from '../../../core/runner/model/geometry';
import { unitPrimitive } from '../../../core/runner/model/primitives';
import type { SceneryPart } from '../../../core/scenery/scenery-tables';
import { rgb } from '../stage/atmosphere';

const X_AXIS = new Vector3(1, 0, 0);
const DEFAULT_SIDES = 6;

/** The unit box with its top pinched to a ridge, across the given axis. */
function prism(pinchedAxis: 0 | 2): TriangleMesh {
  const { vertices, indices } = unitPrimitive('box');
  const isTop = (i: number): boolean => vertices[i - (i % 3) + 1] > 0;
  return { vertices: vertices.map((value, i) => (i % 3 === pinchedAxis && isTop(i) ? 0 : value)), indices };
}

function unitShape({ shape, sides = DEFAULT_SIDES, taper }: SceneryPart): TriangleMesh {
  if (shape === 'roof' || shape === 'gable') return prism(shape === 'roof' ? 0 : 2);
  return unitPrimitive(shape, sides, taper);
}

/** A corner's position on a wall, in bays and storeys. Integers lie between windows, so (0, 0) is plain wall. */
function facadeAt(unit: Vector3, normal: Vector3, { size, windows }: SceneryPart): [number, number] {
  if (!windows || Math.abs(normal.y) > 0.5) return [0, 0];
  const [along, length] = Math.abs(normal.x) > Math.abs(normal.z) ? [unit.z, size[2]] : [unit.x, size[0]];
  const count = (metres: number, each: number): number => Math.max(1, Math.round(metres / each));
  return [(along + 0.5) * count(length, windows[0]), (unit.y + 0.5) * count(size[1], windows[1])];
}

export function modelGeometry(parts: readonly SceneryPart[]): BufferGeometry {
  const [positions, normals, paints, facades]: number[][] = [[], [], [], []];
  for (const part of parts) {
    const { vertices, indices } = unitShape(part);
    const { r, g, b } = rgb(part.color);
    const place = (unit: Vector3): Vector3 => {
      const point = unit.clone().multiply(new Vector3(...part.size));
      point.applyAxisAngle(X_AXIS, MathUtils.degToRad(part.tilt ?? 0)).add(new Vector3(...part.position));
      return point.setZ(-point.z);
    };
    for (let i = 0; i < indices.length; i += 3) {
      // Mirroring z turns each triangle inside out; taking the corners in reverse turns it back.
      const units = [2, 1, 0].map((corner) => new Vector3().fromArray(vertices, 3 * indices[i + corner]));
      const [first, second, third] = units.map(place);
      const normal = Triangle.getNormal(first, second, third, new Vector3());
      const top = Math.max(first.y, second.y, third.y);
      const isJustShown = normal.lengthSq() === 0 || top <= 0;
      if (isJustShown) continue;
      for (const [corner, point] of [first, second, third].entries()) {
        positions.push(point.x, point.y, point.z);
        normals.push(normal.x, normal.y, normal.z);
        paints.push(r, g, b, part.glow ? 1 : 0);
        facades.push(...facadeAt(units[corner], normal, part));
      }
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('paint', new Float32BufferAttribute(paints, 4))
    .setAttribute('facade', new Float32BufferAttribute(facades, 2));
}
