// Converts the parts of a glTF scene to plain triangles in Outrider's axes.
import { ColorUtils, type Primitive } from '@gltf-transform/core';
import { InputError, quote } from '../../core/input-error';
import { clamp } from '../../core/math/portable';
import type { ModelMesh } from '../../core/runner/model/catalogue';
import { roundPoint, type Vec3 } from '../../core/runner/model/geometry';
import { PRIMITIVE_COLOR } from '../../core/runner/model/shapes';
import { cornersOf, normalOf, vectorLength } from '../triangles';
import { determinant, posedVertices, type ScenePart, triangleCorners, triangleCount } from './scene';

export interface Conversion {
  fileName: string;
  /** It must mirror, since glTF is right-handed and Outrider is left-handed. */
  toOurs(point: Vec3): Vec3;
  /** Metres from the origin. */
  maxDistance: number;
}

function colorOf(primitive: Primitive): string {
  const factor = primitive.getMaterial()?.getBaseColorFactor().slice(0, 3);
  // Pure white is what a material has when all its colour is in a texture.
  if (!factor || factor.every((value) => value === 1)) return PRIMITIVE_COLOR;
  const hex = ColorUtils.factorToHex(factor.map((value) => clamp(value, 0, 1) || 0));
  return `#${hex.toString(16).padStart(6, '0')}`;
}

/** One mesh from several parts. It rounds to 1 mm, joins vertices at one place and drops triangles that collapse. */
export function toMesh(parts: readonly ScenePart[], { fileName, toOurs, maxDistance }: Conversion): ModelMesh {
  const mesh: ModelMesh = { name: parts[0].name, color: colorOf(parts[0].primitive), vertices: [], indices: [] };
  const indexByPlace = new Map<string, number>();
  for (const part of parts) {
    const posed = posedVertices(part);
    const joined = new Int32Array(posed.length / 3).fill(-1);
    const indexOf = (vertex: number): number => {
      if (joined[vertex] >= 0) return joined[vertex];
      const point = roundPoint(toOurs([posed[3 * vertex], posed[3 * vertex + 1], posed[3 * vertex + 2]]));
      if (!point.every((value) => Math.abs(value) <= maxDistance)) {
        throw new InputError(
          `${fileName}: found a vertex of ${quote(part.name)} at [${point}], expected numbers within ±${maxDistance} m.`,
        );
      }
      const key = String(point);
      joined[vertex] = indexByPlace.get(key) ?? mesh.vertices.push(...point) / 3 - 1;
      indexByPlace.set(key, joined[vertex]);
      return joined[vertex];
    };
    // Mirroring turns a triangle inside out, and a node that mirrors too turns it back.
    const isInsideOut = determinant(part.matrices[0]) > 0;
    const cornersAt = triangleCorners(part.primitive);
    for (let triangle = 0, count = triangleCount(part.primitive); triangle < count; triangle++) {
      const [a, b, c] = cornersAt(triangle).map(indexOf);
      if (a !== b && b !== c && a !== c) mesh.indices.push(isInsideOut ? c : a, b, isInsideOut ? a : c);
    }
  }
  return mesh;
}

export function hasArea(mesh: ModelMesh): boolean {
  return mesh.indices.some((_, i) => i % 3 === 0 && vectorLength(normalOf(cornersOf(mesh, i / 3))) > 1e-9);
}
