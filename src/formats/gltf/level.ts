// A glTF file as a whole level. Every visible mesh is solid, and there is no floor but the file's.
import { formatCount, formatNames, formatNumber } from '../../core/analysis/format';
import { sum } from '../../core/analysis/statistics';
import { groupBy } from '../../core/group-by';
import { InputError, quote } from '../../core/input-error';
import { roundToMilli } from '../../core/math/portable';
import type { Catalogue, LevelMesh } from '../../core/runner/model/catalogue';
import { assembleCourse, type Course, checkCount, courseExtent, spanOf } from '../../core/runner/model/course';
import {
  type Bounds,
  boundsOf,
  centerOf,
  type Obstacle,
  roundPoint,
  sizeOf,
  unionBounds,
  type Vec3,
} from '../../core/runner/model/geometry';
import { isInside } from '../../core/runner/model/meshes';
import { buildShapeLibrary, MIN_MODEL_THICKNESS, placeObject } from '../../core/runner/model/shapes';
import { standingPlaces } from '../../core/runner/model/standing';
import type { CourseContext } from '../courses/course-format';
import { catchDamage, type GltfFile, openGltf, parseGltf } from './file';
import { findMarkers, isNamed, levelFrame, type Markers, originOf } from './level-frame';
import { type Conversion, hasArea, toMesh } from './meshes';
import { isUprightBox, splitIntoPieces } from './pieces';
import { posedVertices, type SceneNode, type ScenePart, sceneNodes, sceneParts, triangleCount } from './scene';

const MAX_LEVEL_TRIANGLES = 6_000_000;
/** Metres from the start. */
const MAX_VERTEX_DISTANCE = 1_000_000;
/** Metres. A level that is shorter than `length`, or whose median piece is wider than `piece`, is probably in other units. */
const USUAL_SIZE = { length: 3, piece: 100 };
/** Metres by which a marker may lie under its floor. */
const MARKER_SINK = 0.25;
/** Metres. A goal on the far edge is moved in by this much, so that the player can stand past it. */
const GOAL_INSET = 0.5;
/** The body with which floors under markers are found, since the player's size is not known yet. */
const PROBE = { radius: 0.05, height: 0.2 };

interface Level {
  obstacles: Obstacle[];
  meshes: LevelMesh[];
}

/** A file that cannot be parsed counts, so that a folder scan reports it. */
export function mayBeLevel(bytes: Uint8Array, fileName: string): boolean {
  try {
    return parseGltf(bytes, fileName).json.nodes?.some(({ name }) => isNamed(name, 'start')) ?? false;
  } catch {
    return true;
  }
}

function isWithin(placed: SceneNode | null, test: (ancestor: SceneNode) => boolean): boolean {
  return placed !== null && (test(placed) || isWithin(placed.parent, test));
}

const isHazard = ({ node }: SceneNode): boolean => /^\s*hazard/i.test(node.getName());

/** In glTF's axes. */
function boundsOfParts(parts: readonly ScenePart[]): Bounds {
  return unionBounds(parts.map((part) => boundsOf(posedVertices(part))));
}

/** Equal pieces share a mesh, and an upright box needs none. */
function buildLevel(parts: readonly ScenePart[], conversion: Conversion): Level {
  const obstacles: Obstacle[] = [];
  const meshes = new Map<string, LevelMesh>();
  // A mesh with several materials is several primitives, which are closed only together.
  for (const ofNode of groupBy(parts, ({ owner }) => owner).values()) {
    const hazard = isWithin(ofNode[0].owner, isHazard);
    for (const instance of groupBy(ofNode, ({ matrices }) => matrices[0]).values()) {
      const mesh = toMesh(instance, conversion);
      if (!hasArea(mesh)) continue;
      for (const piece of splitIntoPieces(mesh)) {
        const bounds = boundsOf(piece.vertices);
        let shape = 'box';
        if (!isUprightBox(piece)) {
          const vertices = piece.vertices.map((value, i) => roundToMilli(value - bounds.min[i % 3]));
          const key = `${mesh.color} ${vertices} ${piece.indices}`;
          shape = meshes.get(key)?.name ?? `level mesh ${meshes.size + 1}`;
          meshes.set(key, { ...piece, vertices, name: shape, color: mesh.color });
        }
        // A centre falls on a half millimetre.
        const position = centerOf(bounds).map((metres) => roundToMilli(2 * metres) / 2) as Vec3;
        const size = roundPoint(
          sizeOf(bounds).map((length) => Math.max(length, shape === 'box' ? 0 : MIN_MODEL_THICKNESS)) as Vec3,
        );
        obstacles.push({ name: mesh.name, shape, position, size, yaw: 0, ...(hazard && { hazard }) });
      }
      checkCount(obstacles.length, 'obstacles', conversion.fileName);
    }
  }
  return { obstacles, meshes: [...meshes.values()] };
}

/** The height of the floor under a point, or of the one that it is buried in. */
function floorAt([x, y, z]: Vec3, { obstacles, meshes }: Level, catalogue: Catalogue): number | undefined {
  const covers = (obstacle: Obstacle, axis: 'x' | 'z', value: number): boolean => {
    const [low, high] = spanOf(obstacle, axis);
    return low <= value + PROBE.radius && high >= value - PROBE.radius;
  };
  const near = obstacles.filter((obstacle) => covers(obstacle, 'z', z) && covers(obstacle, 'x', x));
  const used = new Set(near.map(({ shape }) => shape));
  const shapes = buildShapeLibrary({ ...catalogue, levelMeshes: meshes.filter(({ name }) => used.has(name)) });
  const solids = near.flatMap((obstacle) => placeObject({ ...obstacle, id: obstacle.name }, shapes).solids);
  const floors = standingPlaces([], solids, PROBE, { xs: [x], zs: [z] })[0].map((place) => roundToMilli(place[1]));
  const isBuried = solids.some(({ object, vertices, indices, part }) =>
    isInside(
      [x - object.position[0], y - object.position[1], z - object.position[2]],
      { vertices, indices },
      part.enclosure,
    ),
  );
  const above = floors.find((floor) => floor >= y - MARKER_SINK);
  if (isBuried) return above;
  return floors.findLast((floor) => floor <= y + MARKER_SINK) ?? above;
}

function scaleWarnings({ obstacles }: Level, length: number): string[] {
  const widths = obstacles.map(({ size }) => size.toSorted((a, b) => a - b)[1]).sort((a, b) => a - b);
  const isHuge = widths[Math.floor(widths.length / 2)] > USUAL_SIZE.piece;
  if (length >= USUAL_SIZE.length && !isHuge) return [];
  return [`The level is ${formatNumber(length, 2)} m long, and may be far out of scale. Export it in metres.`];
}

function markerWarnings(markers: Markers, parts: readonly ScenePart[]): string[] {
  const solid = Object.values(markers).filter((marker) =>
    parts.some(({ owner }) => isWithin(owner, (one) => one === marker)),
  );
  if (solid.length === 0) return [];
  const names = formatNames(solid.map(({ node }) => quote(node.getName())));
  return [`The mesh of ${names} is solid like any other. Use an empty node as a marker if it is in the way.`];
}

async function readLevel(file: GltfFile, context: CourseContext): Promise<{ course: Course; meshes: LevelMesh[] }> {
  const { name: fileName, json } = file;
  const nodes = sceneNodes(await openGltf(file, context.readInFolder ?? (async () => null)), fileName);
  const parts = sceneParts(nodes, fileName).filter(({ primitive }) => triangleCount(primitive) > 0);
  const triangles = sum(parts.map(({ primitive }) => triangleCount(primitive)));
  if (triangles === 0)
    throw new InputError(`${fileName}: found no visible mesh in its default scene, expected a level.`);
  if (triangles > MAX_LEVEL_TRIANGLES) {
    throw new InputError(
      `${fileName}: found ${formatNumber(triangles)} triangles, expected at most ${formatNumber(MAX_LEVEL_TRIANGLES)}. Export its collision meshes alone, or split it.`,
    );
  }
  const markers = findMarkers(nodes, fileName);
  const warnings = markerWarnings(markers, parts);
  if (json.animations?.length) {
    warnings.push(
      `The level has ${formatCount(json.animations.length, 'animation')}, but is judged in its default pose.`,
    );
  }
  const warn = (text: string): number => warnings.push(text);
  const toOurs = levelFrame(markers, boundsOfParts(parts), { fileName, forward: context.forward, warn });
  const level = buildLevel(parts, { fileName, toOurs, maxDistance: MAX_VERTEX_DISTANCE });
  const course = assembleCourse({ ground: [], obstacles: level.obstacles, preset: 'level' }, fileName);
  const [first, last] = courseExtent(course, 'z');
  warnings.push(...scaleWarnings(level, last - first));

  if (markers.start) {
    const [x, y, z] = roundPoint(toOurs(originOf(markers.start)));
    const floor = floorAt([x, y, z], level, context.catalogue);
    if (floor === undefined) {
      throw new InputError(
        `${fileName}: found nothing to stand on under the node "start", expected a floor that is no hazard. Export with +Y up.`,
      );
    }
    course.start = [x, floor, z];
  }
  if (markers.goal) {
    const [x, y, markedZ] = roundPoint(toOurs(originOf(markers.goal)));
    const z = roundToMilli(Math.min(markedZ, last - GOAL_INSET));
    if (z < (course.start?.[2] ?? first) + GOAL_INSET) {
      throw new InputError(`${fileName}: found no level before the node "goal", expected it ahead of the start.`);
    }
    if (markedZ > last + GOAL_INSET) {
      throw new InputError(
        `${fileName}: found the node "goal" ${formatNumber(markedZ - last, 1)} m past the end of the level, expected it over a floor.`,
      );
    }
    const floor = floorAt([x, y, z], level, context.catalogue);
    if (floor === undefined) warn('There is nothing to stand on under the goal, so any floor past it counts.');
    course.goal = { z, ...(floor !== undefined && { y: floor }) };
  }
  return { course: { ...course, ...(warnings.length > 0 && { warnings }) }, meshes: level.meshes };
}

export function readGltfLevel(
  bytes: Uint8Array,
  fileName: string,
  context: CourseContext,
): ReturnType<typeof readLevel> {
  return catchDamage(fileName, async () => readLevel(parseGltf(bytes, fileName), context));
}
