// Builds each named shape's triangles, and places objects in the world as solids.
import { InputError, quote, suggestion } from '../../input-error';
import { cosDegrees, sinDegrees } from '../../math/portable';
import type { Catalogue, ModelMesh, Part, Prefab } from './catalogue';
import {
  type Bounds,
  boundsOf,
  centerOf,
  mapVertices,
  type Obstacle,
  PRIMITIVES,
  sizeOf,
  type TriangleMesh,
  unionBounds,
  type Vec3,
  type WorldObject,
} from './geometry';
import { type Enclosure, enclosureOf } from './meshes';
import { unitPrimitive } from './primitives';

/** One part, scaled so that the whole shape fills the unit cube about the origin. */
export interface ShapePart extends TriangleMesh {
  name: string;
  color: string;
  glow: boolean;
  /** An axis-aligned box, for which Rapier has an exact collider. */
  isBox: boolean;
  enclosure: Enclosure;
}

export interface Shape {
  /** What collides. */
  parts: ShapePart[];
  /** What is drawn: the parts, unless it is a model. */
  looks: ShapePart[];
  /** The size it was modelled at, in metres. */
  size: Vec3;
  isPrimitive?: boolean;
}

/** Released catalogues may have a prefab called `wedge`, which then takes the primitive's place. */
export const RESERVED_SHAPE_NAMES = PRIMITIVES.filter((name) => name !== 'wedge');

/** The primitives and every prefab, by name. */
export type ShapeLibrary = ReadonlyMap<string, Shape>;

/** A part of a placed object. Its vertices are relative to the object's position; its bounds are in world space. */
export interface Solid extends TriangleMesh {
  object: WorldObject;
  part: ShapePart;
  bounds: Bounds;
}

export interface PlacedObject {
  object: WorldObject;
  solids: Solid[];
  bounds: Bounds;
}

export const PRIMITIVE_COLOR = '#7d8ba1';

/** Metres. A flat model counts as this thick. */
export const MIN_MODEL_THICKNESS = 0.02;

/** A rotation that turns axis `from` toward axis `to`. */
function turn(degrees: number, from: number, to: number): (point: Vec3) => Vec3 {
  const [sin, cos] = [sinDegrees(degrees), cosDegrees(degrees)];
  return (point) => {
    const turned: Vec3 = [...point];
    turned[from] = point[from] * cos - point[to] * sin;
    turned[to] = point[from] * sin + point[to] * cos;
    return turned;
  };
}

function yawTurn(degrees: number): (point: Vec3) => Vec3 {
  return turn(degrees, 2, 0);
}

/** Turns a point about an obstacle's centre. */
export function rotationOf({ yaw, pitch = 0, roll = 0 }: Obstacle): (point: Vec3) => Vec3 {
  const turnYaw = yawTurn(yaw);
  if (pitch === 0 && roll === 0) return turnYaw;
  const [turnRoll, turnPitch] = [turn(roll, 0, 1), turn(pitch, 2, 1)];
  return (point) => turnYaw(turnPitch(turnRoll(point)));
}

function modelPart({ name, shape, position, size, rotation, sides, taper, color, glow }: Part): ShapePart {
  const [aboutX, aboutY, aboutZ] = rotation ?? [0, 0, 0];
  const [pitch, roll, yaw] = [turn(aboutX, 1, 2), turn(aboutZ, 0, 1), yawTurn(aboutY)];
  const unit = unitPrimitive(shape, sides, taper);
  const vertices = mapVertices(unit.vertices, ([x, y, z]) => {
    const turned = yaw(roll(pitch([x * size[0], y * size[1], z * size[2]])));
    return [turned[0] + position[0], turned[1] + position[1], turned[2] + position[2]];
  });
  const isBox = shape === 'box' && (taper ?? 1) === 1 && !aboutX && !aboutY && !aboutZ;
  return { name, color, glow: glow ?? false, isBox, enclosure: 'convex', vertices, indices: unit.indices };
}

function meshPart(mesh: ModelMesh, enclosure: Enclosure): ShapePart {
  return { ...mesh, glow: false, isBox: false, enclosure };
}

function buildShape({ parts, model }: Pick<Prefab, 'parts' | 'model'>): Shape {
  const isMesh = model?.collider === 'mesh';
  const drawn = model?.meshes.map((mesh) => meshPart(mesh, isMesh ? enclosureOf(mesh) : 'open')) ?? [];
  const hulls = model?.hulls.map((hull) => meshPart(hull, 'convex')) ?? [];
  const solid = isMesh ? drawn : [...parts.map(modelPart), ...hulls];
  return fitToUnitCube(solid, isMesh ? [] : drawn, model ? MIN_MODEL_THICKNESS : 0);
}

/** With nothing in `drawn`, the solid parts are drawn. */
function fitToUnitCube(solid: ShapePart[], drawn: ShapePart[], minThickness: number): Shape {
  const bounds = unionBounds([...solid, ...drawn].map((part) => boundsOf(part.vertices)));
  const center = centerOf(bounds);
  const size = sizeOf(bounds).map((length) => Math.max(length, minThickness)) as Vec3;
  const toUnit = (part: ShapePart): ShapePart => ({
    ...part,
    vertices: part.vertices.map((value, i) => (value - center[i % 3]) / size[i % 3]),
  });
  const unitParts = solid.map(toUnit);
  return { size, parts: unitParts, looks: drawn.length > 0 ? drawn.map(toUnit) : unitParts };
}

export function buildShapeLibrary(catalogue: Catalogue): ShapeLibrary {
  const library = new Map<string, Shape>();
  for (const shape of PRIMITIVES) {
    const part: Part = { name: shape, shape, position: [0, 0, 0], size: [1, 1, 1], color: PRIMITIVE_COLOR };
    library.set(shape, { ...buildShape({ parts: [part] }), isPrimitive: true });
  }
  const taken = new Set<string>(RESERVED_SHAPE_NAMES);
  for (const prefab of catalogue.themes.flatMap((theme) => theme.prefabs)) {
    if (taken.has(prefab.name)) throw new InputError(`The catalogue uses the shape name ${quote(prefab.name)} twice.`);
    taken.add(prefab.name);
    library.set(prefab.name, buildShape(prefab));
  }
  for (const mesh of catalogue.levelMeshes ?? []) {
    library.set(mesh.name, fitToUnitCube([meshPart(mesh, mesh.enclosure)], [], MIN_MODEL_THICKNESS));
  }
  return library;
}

/** `subject` starts the error message if the shape is unknown. */
export function shapeNamed(shapes: ShapeLibrary, name: string, subject: string): Shape {
  const shape = shapes.get(name);
  if (shape) return shape;
  throw new InputError(
    `${subject}: found shape ${quote(name)}, expected ${PRIMITIVES.join(', ')} or a prefab's name.${suggestion(name, [...shapes.keys()])}`,
  );
}

export function placeObject(object: WorldObject, shapes: ShapeLibrary): PlacedObject {
  const { position, size } = object;
  const rotate = rotationOf(object);
  const toWorld = (point: Vec3): Vec3 => [point[0] + position[0], point[1] + position[1], point[2] + position[2]];
  const solids = shapeNamed(shapes, object.shape, `Object ${object.id}`).parts.map((part): Solid => {
    const vertices = mapVertices(part.vertices, ([x, y, z]) => rotate([x * size[0], y * size[1], z * size[2]]));
    const { min, max } = boundsOf(vertices);
    return { object, part, vertices, indices: part.indices, bounds: { min: toWorld(min), max: toWorld(max) } };
  });
  return { object, solids, bounds: unionBounds(solids.map((solid) => solid.bounds)) };
}

/** The solid itself if it is convex. Otherwise each of its triangles, facing both ways. */
export function convexPieces(solid: Solid): Solid[] {
  if (solid.part.enclosure === 'convex') return [solid];
  const { position } = solid.object;
  return Array.from({ length: solid.indices.length / 3 }, (_, i) => {
    const vertices = solid.indices
      .slice(3 * i, 3 * i + 3)
      .flatMap((index) => solid.vertices.slice(3 * index, 3 * index + 3));
    const bounds = boundsOf(vertices.map((value, j) => value + position[j % 3]));
    return { ...solid, vertices, indices: [0, 1, 2, 0, 2, 1], bounds };
  });
}

export function isUprightBox({ object, part }: Solid): boolean {
  return part.isBox && !object.pitch && !object.roll;
}
