// Converts the core's triangles to flat-shaded, vertex-coloured geometry in view space.
import { BufferGeometry, Euler, Float32BufferAttribute, MathUtils, Matrix4, Vector3 } from 'three';
import { mapVertices, type Primitive, type TriangleMesh, type Vec3 } from '../../../core/runner/model/geometry';
import { unitPrimitive } from '../../../core/runner/model/primitives';
import { rgb } from './atmosphere';

/** In world axes. */
export interface PaintedMesh extends TriangleMesh {
  color: string;
  glow: boolean;
}

export function facetedGeometry(meshes: readonly PaintedMesh[]): BufferGeometry {
  const positions: number[] = [];
  const paints: number[] = [];
  for (const { vertices, indices, color, glow } of meshes) {
    const { r, g, b } = rgb(color);
    // Mirroring z turns each triangle inside out; taking the corners in reverse turns it back.
    for (const index of indices.toReversed()) {
      positions.push(vertices[3 * index], vertices[3 * index + 1], -vertices[3 * index + 2]);
      paints.push(r, g, b, glow ? 1 : 0);
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new Float32BufferAttribute(positions, 3));
  geometry.setAttribute('paint', new Float32BufferAttribute(paints, 4));
  geometry.computeVertexNormals();
  return geometry;
}

interface PieceOptions {
  sides?: number;
  taper?: number;
  /** Degrees about x, y and z. */
  rotation?: Vec3;
  glow?: boolean;
}

/** One primitive of a model that is only drawn, and so is not in the catalogue. */
export function piece(
  shape: Primitive,
  center: Vec3,
  size: Vec3,
  color: string,
  { sides = 8, taper, rotation = [0, 0, 0], glow = false }: PieceOptions = {},
): PaintedMesh {
  const [aboutX, aboutY, aboutZ] = rotation.map(MathUtils.degToRad);
  const placement = new Matrix4()
    .makeRotationFromEuler(new Euler(aboutX, aboutY, aboutZ))
    .scale(new Vector3(...size))
    .setPosition(...center);
  const { vertices, indices } = unitPrimitive(shape, sides, taper);
  const place = (point: Vec3): Vec3 => new Vector3(...point).applyMatrix4(placement).toArray();
  return { vertices: mapVertices(vertices, place), indices, color, glow };
}
