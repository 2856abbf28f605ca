// Converts a glTF scene to plain triangles in Outrider's axes.
import { ColorUtils, type Document, MathUtils, type mat4, type Node, Primitive } from '@gltf-transform/core';
import { formatNumber } from '../core/analysis/format';
import { sum } from '../core/analysis/statistics';
import { InputError } from '../core/input-error';
import { clamp } from '../core/math/portable';
import type { ModelMesh } from '../core/runner/model/catalogue';
import { roundPoint, type Vec3 } from '../core/runner/model/geometry';
import { PRIMITIVE_COLOR } from '../core/runner/model/shapes';
import { cornersOf, normalOf, vectorLength } from './triangles';

const MAX_MODEL_TRIANGLES = 200_000;
const MAX_PARTS = 256;
const MAX_NODE_DEPTH = 100;
/** Metres from the model's origin. */
const MAX_VERTEX_DISTANCE = 10_000;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;

interface Placed {
  name: string;
  primitive: Primitive;
  matrix: mat4;
}

function placedPrimitives(node: Node, path: string, depth = 1): Placed[] {
  if (depth > MAX_NODE_DEPTH) throw new InputError(`${path}: found nodes nested over ${MAX_NODE_DEPTH} deep.`);
  const mesh = node.getMesh();
  const own = (mesh?.listPrimitives() ?? []).map((primitive) => ({
    name: node.getName() || mesh?.getName() || 'part',
    primitive,
    matrix: node.getWorldMatrix(),
  }));
  return [...own, ...node.listChildren().flatMap((child) => placedPrimitives(child, path, depth + 1))];
}

function triangleCount(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(0, corners - 2);
  return mode === TRIANGLES ? Math.floor(corners / 3) : 0;
}

function cornerIndices(mode: number, triangle: number): number[] {
  if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
  if (mode === TRIANGLE_STRIP) return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
  return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
}

function colorOf(primitive: Primitive): string {
  const factor = primitive.getMaterial()?.getBaseColorFactor().slice(0, 3);
  // Pure white is what a material has when all its colour is in a texture.
  if (!factor || factor.every((value) => value === 1)) return PRIMITIVE_COLOR;
  const hex = ColorUtils.factorToHex(factor.map((value) => clamp(value, 0, 1) || 0));
  return `#${hex.toString(16).padStart(6, '0')}`;
}

/** Rounds to 1 mm, merges duplicate vertices and drops degenerate triangles. */
function toMesh({ name, primitive, matrix: m }: Placed, scale: number, path: string): ModelMesh {
  const [positions, listed] = [primitive.getAttribute('POSITION'), primitive.getIndices()];
  const mesh: ModelMesh = { name, color: colorOf(primitive), vertices: [], indices: [] };
  const indexByPlace = new Map<string, number>();

  function indexAt(corner: number): number {
    const [x, y, z] = positions?.getElement(listed ? listed.getScalar(corner) : corner, [0, 0, 0]) ?? [0, 0, 0];
    const world = [0, 1, 2].map((row) => scale * (m[row] * x + m[row + 4] * y + m[row + 8] * z + m[row + 12]));
    if (!world.every((value) => Math.abs(value) <= MAX_VERTEX_DISTANCE)) {
      throw new InputError(
        `${path}: found a vertex of ${name} at [${world}], expected numbers within ±${MAX_VERTEX_DISTANCE} m.`,
      );
    }
    // glTF is right-handed: a model's right is −x, where Outrider's is +x.
    const point: Vec3 = roundPoint([-world[0], world[1], world[2]]);
    const key = String(point);
    if (!indexByPlace.has(key)) indexByPlace.set(key, mesh.vertices.push(...point) / 3 - 1);
    return indexByPlace.get(key) as number;
  }

  // Mirroring x reverses a triangle's winding, unless the node is mirrored too.
  const stretch: Vec3 = [1, 1, 1];
  MathUtils.decompose(m, [0, 0, 0], [0, 0, 0, 1], stretch);
  const isMirrored = stretch[0] * stretch[1] * stretch[2] > 0;
  for (let triangle = 0, count = triangleCount(primitive); triangle < count; triangle++) {
    const corners = cornerIndices(primitive.getMode(), triangle).map(indexAt);
    if (new Set(corners).size === 3) mesh.indices.push(...(isMirrored ? corners.reverse() : corners));
  }
  return mesh;
}

function hasArea(mesh: ModelMesh): boolean {
  return mesh.indices.some((_, i) => i % 3 === 0 && vectorLength(normalOf(cornersOf(mesh, i / 3))) > 1e-9);
}

/** A mesh for each primitive of the default scene. */
export function meshesOf(document: Document, scale: number, path: string, note: (text: string) => void): ModelMesh[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const tops = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
  const placed = tops.flatMap((node) => placedPrimitives(node, path));
  const triangles = sum(placed.map(({ primitive }) => triangleCount(primitive)));
  if (triangles > MAX_MODEL_TRIANGLES || placed.length > MAX_PARTS) {
    throw new InputError(
      `${path}: found ${formatNumber(triangles)} triangles in ${placed.length} parts, expected at most ${formatNumber(MAX_MODEL_TRIANGLES)} in ${MAX_PARTS}. Simplify or join them.`,
    );
  }
  const meshes = placed.map((part) => toMesh(part, scale, path)).filter(hasArea);
  if (meshes.length === 0) {
    throw new InputError(
      `${path} is empty: found no triangle over 1 mm in its scene, expected a mesh. If it is tiny, set "scale".`,
    );
  }
  if (meshes.length < placed.length) {
    note(
      `${path}: ${placed.length - meshes.length} of its ${placed.length} parts have no triangles, and were left out.`,
    );
  }
  return meshes;
}
