// The `world` of a detector or metric, as types/content.d.ts declares it.
// An obstacle gets its colliders when a query first comes near it, so a plug-in that asks nothing pays nothing.
import RAPIER from '@dimforge/rapier3d-compat';
import type { Hit, Mesh, Obstacle, Section, World } from '../../../../types/content';
import { InputError, quote } from '../../input-error';
import { spanOf } from '../model/course';
import { type Bounds, centerOf, GROUND_DEPTH, isWithin, sizeOf, type Vec3 } from '../model/geometry';
import { isInside } from '../model/meshes';
import { placeObject, type Shape, type ShapeLibrary, type Solid, shapeNamed } from '../model/shapes';
import { mergeIntoSlabs } from '../model/slabs';
import { describeSolid } from './colliders';

/** Metres added to bounds before culling, to cover Rapier's 32-bit rounding. */
const CULL_MARGIN = 0.01;
/** Metres. Longer than any course. */
const MAX_LENGTH = 1e8;
const NO_ROTATION = { x: 0, y: 0, z: 0, w: 1 };

export interface QueryCounts {
  rays: number;
  boxes: number;
}

export interface QueryWorld {
  /** Hand only this to the plug-in. Bad arguments throw an InputError. */
  world: World;
  counts: QueryCounts;
  dispose(): void;
}

/** An obstacle, or a slab of ground. */
interface Body {
  obstacle: Obstacle | null;
  bounds: Bounds;
  parts?: { collider: RAPIER.Collider; solid?: Solid }[];
}

const meshesByShape = new WeakMap<Shape, Mesh[]>();

/** A copy, so that a plug-in cannot change the colliders. Each shape always gives the same list, which callers may cache by. */
function meshesOf(shape: Shape): Mesh[] {
  const meshes =
    meshesByShape.get(shape) ??
    shape.parts.map(({ vertices, indices, enclosure }) => ({
      vertices: [...vertices],
      indices: [...indices],
      enclosure,
    }));
  meshesByShape.set(shape, meshes);
  return meshes;
}

function refuse(argument: string, found: unknown, expected: string): never {
  const text = Array.isArray(found) && found.length <= 3 ? `[${found.map(quote).join(', ')}]` : quote(found);
  throw new InputError(`world.${argument}: found ${text}, expected ${expected}.`);
}

function vector(value: unknown, argument: string): Vec3 {
  const isCoordinate = (item: unknown): boolean => typeof item === 'number' && Math.abs(item) <= MAX_LENGTH;
  if (Array.isArray(value) && value.length === 3 && value.every(isCoordinate)) return value as Vec3;
  return refuse(argument, value, 'three finite numbers, [x, y, z]');
}

function padded(spans: number[][]): Bounds {
  return {
    min: spans.map(([low]) => low - CULL_MARGIN) as Vec3,
    max: spans.map(([, high]) => high + CULL_MARGIN) as Vec3,
  };
}

function rayMeets({ min, max }: Bounds, origin: Vec3, direction: Vec3, length: number): boolean {
  let [enter, leave] = [0, length];
  for (let axis = 2; axis >= 0 && enter <= leave; axis--) {
    const toMin = (min[axis] - origin[axis]) / direction[axis];
    const toMax = (max[axis] - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(toMin, toMax));
    leave = Math.min(leave, Math.max(toMin, toMax));
  }
  return enter <= leave;
}

/** Rapier treats a closed mesh as hollow. */
function isInsideMesh(point: Vec3, solid: Solid | undefined): boolean {
  if (solid?.part.enclosure !== 'closed' || !isWithin(point, solid.bounds)) return false;
  return isInside(point.map((value, axis) => value - solid.object.position[axis]) as Vec3, solid, 'closed');
}

/** `raycast` and `overlap` need `loadPhysics` to have finished. */
export function createQueryWorld({ zStart, obstacles, ground, nearby }: Section, shapes: ShapeLibrary): QueryWorld {
  // Taken now, since the plug-in may sort or empty its lists before it first asks.
  const [allObstacles, allGround] = [obstacles.concat(nearby.obstacles), ground.concat(nearby.ground)];
  const originZ = Math.floor(zStart);
  const toLocal = ([x, y, z]: Vec3): RAPIER.Vector => ({ x, y, z: z - originZ });
  const counts = { rays: 0, boxes: 0 };
  let rapier: RAPIER.World | undefined;
  let bodies: Body[] | undefined;

  function allBodies(): Body[] {
    bodies ??= [
      ...allObstacles.map((obstacle) => ({
        obstacle,
        bounds: padded((['x', 'y', 'z'] as const).map((axis) => spanOf(obstacle, axis))),
      })),
      ...mergeIntoSlabs(allGround).map(({ x, z }) => ({ obstacle: null, bounds: padded([x, [-GROUND_DEPTH, 0], z]) })),
    ];
    return bodies;
  }

  function addCollider({ desc, position }: ReturnType<typeof describeSolid>): RAPIER.Collider {
    const { x, y, z } = toLocal(position);
    rapier ??= new RAPIER.World({ x: 0, y: 0, z: 0 });
    return rapier.createCollider(desc.setTranslation(x, y, z));
  }

  function partsOf(body: Body): NonNullable<Body['parts']> {
    if (body.parts) return body.parts;
    if (body.obstacle) {
      const { solids } = placeObject({ ...body.obstacle, id: body.obstacle.name }, shapes);
      body.parts = solids.map((solid) => ({ solid, collider: addCollider(describeSolid(solid)) }));
    } else {
      const half = sizeOf(body.bounds).map((length) => length / 2 - CULL_MARGIN) as Vec3;
      const desc = RAPIER.ColliderDesc.cuboid(...half);
      body.parts = [{ collider: addCollider({ desc, position: centerOf(body.bounds) }) }];
    }
    return body.parts;
  }

  const world: World = {
    raycast(givenOrigin, givenDirection, maxDistance) {
      const origin = vector(givenOrigin, 'raycast, origin');
      const [dx, dy, dz] = vector(givenDirection, 'raycast, direction');
      const norm = Math.sqrt(dx * dx + dy * dy + dz * dz);
      if (norm === 0) refuse('raycast, direction', givenDirection, 'a direction, such as [0, -1, 0]');
      const limit = maxDistance ?? MAX_LENGTH;
      if (typeof limit !== 'number' || !(limit >= 0)) refuse('raycast, maximum distance', limit, '0 m or more');
      counts.rays++;
      const direction: Vec3 = [dx / norm, dy / norm, dz / norm];
      const ray = new RAPIER.Ray(toLocal(origin), { x: direction[0], y: direction[1], z: direction[2] });
      let length = Math.min(limit, MAX_LENGTH);
      let nearest: Hit | null = null;
      for (const body of allBodies()) {
        if (!rayMeets(body.bounds, origin, direction, length)) continue;
        const { obstacle } = body;
        for (const { collider, solid } of partsOf(body)) {
          const hit = collider.castRayAndGetNormal(ray, length, true);
          if (hit?.timeOfImpact === 0 || isInsideMesh(origin, solid)) {
            return { distance: 0, point: [...origin], normal: [0, 0, 0], obstacle };
          }
          if (!hit || (nearest && hit.timeOfImpact >= length)) continue;
          length = hit.timeOfImpact;
          const point = origin.map((value, axis) => value + length * direction[axis]) as Vec3;
          nearest = { distance: length, point, normal: [hit.normal.x, hit.normal.y, hit.normal.z], obstacle };
        }
      }
      return nearest;
    },
    overlap(givenCenter, givenSize) {
      const center = vector(givenCenter, 'overlap, centre');
      const half = vector(givenSize, 'overlap, size').map((length) => length / 2) as Vec3;
      if (half.some((length) => length < 0)) refuse('overlap, size', givenSize, 'lengths of 0 m or more');
      counts.boxes++;
      const [box, position] = [new RAPIER.Cuboid(...half), toLocal(center)];
      const isNear = ({ min, max }: Bounds): boolean =>
        center.every((value, axis) => value + half[axis] >= min[axis] && value - half[axis] <= max[axis]);
      const isTouched = (body: Body): boolean =>
        partsOf(body).some(
          ({ collider, solid }) => collider.intersectsShape(box, position, NO_ROTATION) || isInsideMesh(center, solid),
        );
      return allBodies().flatMap((body) =>
        body.obstacle && isNear(body.bounds) && isTouched(body) ? body.obstacle : [],
      );
    },
    shape(name) {
      if (typeof name !== 'string') refuse('shape', name, 'the `shape` of an obstacle, such as "box"');
      return meshesOf(shapeNamed(shapes, name, 'world.shape'));
    },
  };
  return { world, counts, dispose: () => rapier?.free() };
}
