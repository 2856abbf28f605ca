import type { TriangleMesh, Vec3 } from '../core/runner/model/geometry';

export function pointAt(vertices: readonly number[], index: number): Vec3 {
  return [vertices[3 * index], vertices[3 * index + 1], vertices[3 * index + 2]];
}

export function cornersOf({ vertices, indices }: TriangleMesh, triangle: number): Vec3[] {
  return [0, 1, 2].map((corner) => pointAt(vertices, indices[3 * triangle + corner]));
}

export function dot(a: Vec3, b: Vec3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function vectorLength(vector: Vec3): number {
  return Math.sqrt(dot(vector, vector));
}

/** Twice as long as the triangle's area. */
export function normalOf([a, b, c]: readonly Vec3[]): Vec3 {
  const [u, v] = [b, c].map((corner) => corner.map((value, axis) => value - a[axis]));
  return [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
}
