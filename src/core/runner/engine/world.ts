// Builds the world, and keeps its plain geometry and its physics in step.
import type { GroundRect, WorldObject } from '../model/geometry';
import { createObjectIndex, type ObjectIndex } from '../model/object-index';
import { type PlacedObject, placeObject, type ShapeLibrary } from '../model/shapes';
import { mergeIntoSlabs } from '../model/slabs';
import { type BodySettings, loadPhysics, Physics } from './physics';

/** The part of the world that does not need Rapier. */
export interface WorldGeometry {
  /** The ground, merged so that each rectangle runs as far as the ground is unbroken. */
  readonly slabs: readonly GroundRect[];
  objectsBetween: ObjectIndex['between'];
}

export interface World extends WorldGeometry {
  readonly physics: Physics;
  readonly shapes: ShapeLibrary;
  hasObject(id: string): boolean;
  setGround(ground: readonly GroundRect[]): void;
  addObject(object: WorldObject): PlacedObject;
  /** Returns false if the object is gone already. */
  removeObject(id: string): boolean;
  dispose(): void;
}

/** An empty world, for a player who will start near `nearZ`. */
export async function createWorld(body: BodySettings, shapes: ShapeLibrary, nearZ: number): Promise<World> {
  await loadPhysics();
  const index = createObjectIndex();
  const physics = new Physics(body, nearZ, index.between);
  const placedById = new Map<string, PlacedObject>();
  const world = {
    physics,
    shapes,
    hasObject: (id: string): boolean => placedById.has(id),
    slabs: [] as GroundRect[],
    objectsBetween: index.between,
    setGround(ground: readonly GroundRect[]): void {
      world.slabs = mergeIntoSlabs(ground);
      physics.setGround(world.slabs);
    },
    addObject(object: WorldObject): PlacedObject {
      const placed = placeObject(object, shapes);
      placedById.set(object.id, placed);
      index.add(placed);
      physics.addObject(placed);
      return placed;
    },
    removeObject(id: string): boolean {
      const placed = placedById.get(id);
      if (placed) index.remove(placed);
      physics.removeObject(id);
      return placedById.delete(id);
    },
    dispose: (): void => physics.dispose(),
  };
  return world;
}
