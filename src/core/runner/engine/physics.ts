// Wraps Rapier. Callers use world coordinates; Rapier's 32-bit floats hold local ones, near a shifting origin.
import RAPIER from '@dimforge/rapier3d-compat';
import { TICK_SECONDS } from '../../session/time';
import {
  type Bounds,
  centerOf,
  clipGround,
  type GroundRect,
  isWithin,
  MIN_FLOOR_NORMAL_Y,
  sizeOf,
  type Vec3,
} from '../model/geometry';
import { isInside } from '../model/meshes';
import type { ObjectIndex } from '../model/object-index';
import type { RunnerConfig } from '../model/settings';
import type { PlacedObject, Solid } from '../model/shapes';
import {
  ALL_LAYERS,
  createGroundColliders,
  describeSolid,
  type GroundColliders,
  interactionGroups,
  LAYER,
  SEES_HAZARDS,
  SEES_OBSTACLES,
  SEES_SUPPORT,
} from './colliders';
import { createStepper, type Precision, type Stepper } from './stepper';

export type BodySettings = Pick<RunnerConfig['player'], 'radius' | 'height' | 'damping' | 'gravity'>;

const NO_ROTATION = { x: 0, y: 0, z: 0, w: 1 };

/** Metres. The origin is a multiple of this, a power of two, so a shift loses nothing to rounding. */
const ORIGIN_STEP = 256;

/** Metres. Feet deeper than this have fallen off the ground's edge. */
const PAST_EDGE_DEPTH = 0.05;
/** Metres. Feet that stay this close to ground level for a tick are neither jumping nor landing. */
const RESTING_TOLERANCE = 0.001;

/** Metres. A solid this close to the body touches it. */
const TOUCH_DISTANCE = 0.005;
/** A point is part of a floor if it lies this share of a radius below the centre of the body's foot, along the floor's normal. */
const FLUSH_SHARE = 0.9;

export interface Touch {
  solid: Solid;
  /** The upward part of the contact's normal: 1 on a level floor, 0 at a wall. */
  normalY: number;
  /** The solid pushed on the player, and did not only graze it. */
  isPushing: boolean;
  /** Metres between the two as the step began. It is negative if the body had sunk in. */
  gap: number;
}

interface Fixture {
  collider: RAPIER.Collider;
  /** In world coordinates. */
  position: Vec3;
}

let rapierLoaded: Promise<void> | undefined;

/** Call once, and wait, before making a Physics. */
export function loadPhysics(): Promise<void> {
  rapierLoaded ??= RAPIER.init();
  return rapierLoaded;
}

/** Owns the Rapier world: ground, obstacles and the player's body. Queries see additions only after a step. */
export class Physics {
  private readonly world: RAPIER.World;
  private readonly stepper: Stepper;
  private readonly ground: GroundColliders;
  private readonly body: RAPIER.RigidBody;
  private readonly capsuleDesc: RAPIER.ColliderDesc;
  private capsule: RAPIER.Collider;
  private readonly halfHeight: number;
  private readonly radius: number;
  private readonly ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: -1, z: 0 });
  private readonly scratch = { x: 0, y: 0, z: 0 };
  /** Reused, because Rapier's wrapper would allocate and finalise a vector on each call. */
  private readonly rawVelocity = RAPIER.VectorOps.intoRaw(this.scratch);
  private readonly objects = new Map<string, Fixture[]>();
  private readonly solidsByHandle = new Map<number, Solid>();
  /** Rapier treats these as hollow, so this class answers queries that lie inside one. */
  private readonly closedMeshes = new Map<number, Solid>();
  private readonly hazards = new Set<number>();
  private slabs: readonly GroundRect[] = [];
  private origin = 0;

  /** `nearZ` is where the player will start. `objectsBetween` must list every object that has been added here. */
  constructor(
    { radius, height, damping, gravity }: BodySettings,
    nearZ: number,
    private readonly objectsBetween: ObjectIndex['between'],
  ) {
    this.origin = Math.floor(nearZ / ORIGIN_STEP) * ORIGIN_STEP;
    this.halfHeight = height / 2;
    this.radius = radius;
    this.world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
    this.world.timestep = TICK_SECONDS;
    // Rapier uses CCD only when a body moves over half its radius in a step, so it must predict contacts that far.
    this.world.integrationParameters.normalizedPredictionDistance = radius / 2;
    this.stepper = createStepper(this.world);
    this.ground = createGroundColliders(this.world, (desc, position) => this.addCollider(desc, position, LAYER.ground));
    this.body = this.world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().lockRotations().setLinearDamping(damping).setCanSleep(false),
    );
    this.capsuleDesc = RAPIER.ColliderDesc.capsule(height / 2 - radius, radius)
      .setFriction(0)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
      .setCollisionGroups(interactionGroups(LAYER.player, ALL_LAYERS));
    this.capsule = this.world.createCollider(this.capsuleDesc, this.body);
  }

  /** Call after a teleport. Rapier would keep a contact's old normal, and drag the player back through a thin wall. */
  forgetContacts(): void {
    // Create before removing, to avoid the leak described in `createGroundColliders`.
    const old = this.capsule;
    this.capsule = this.world.createCollider(this.capsuleDesc, this.body);
    this.world.removeCollider(old, true);
  }

  get originZ(): number {
    return this.origin;
  }

  get hasHazards(): boolean {
    return this.hazards.size > 0;
  }

  /** The player's feet. */
  get position(): Vec3 {
    const { x, y, z } = this.body.translation(this.scratch);
    return [x, y - this.halfHeight, z + this.origin];
  }

  set position([x, y, z]: Vec3) {
    this.body.setTranslation({ x, y: y + this.halfHeight, z: z - this.origin }, true);
  }

  get velocity(): Vec3 {
    const { x, y, z } = this.body.linvel(this.scratch);
    return [x, y, z];
  }

  set velocity([x, y, z]: Vec3) {
    this.rawVelocity.x = x;
    this.rawVelocity.y = y;
    this.rawVelocity.z = z;
    this.world.bodies.raw.rbSetLinvel(this.body.handle, this.rawVelocity, true);
  }

  /** Replaces the ground with the result of `mergeIntoSlabs`. */
  setGround(slabs: readonly GroundRect[]): void {
    this.slabs = slabs;
    // Only the range that the player can reach before the origin next moves.
    this.ground.update(clipGround(slabs, this.origin - ORIGIN_STEP, this.origin + 2 * ORIGIN_STEP), this.origin);
  }

  addObject(placed: PlacedObject): void {
    const fixtures = placed.solids.map((solid): Fixture => {
      const { desc, position } = describeSolid(solid);
      const collider = this.addCollider(
        desc.setActiveEvents(RAPIER.ActiveEvents.CONTACT_FORCE_EVENTS),
        position,
        placed.object.hazard ? LAYER.obstacles | LAYER.hazards : LAYER.obstacles,
      );
      if (placed.object.hazard) this.hazards.add(collider.handle);
      this.solidsByHandle.set(collider.handle, solid);
      if (solid.part.enclosure === 'closed') this.closedMeshes.set(collider.handle, solid);
      return { collider, position };
    });
    this.objects.set(placed.object.id, fixtures);
  }

  hasObject(id: string): boolean {
    return this.objects.has(id);
  }

  /** Takes effect on queries at once. Does nothing if the object is already gone. */
  removeObject(id: string): void {
    for (const { collider } of this.objects.get(id) ?? []) {
      this.solidsByHandle.delete(collider.handle);
      this.closedMeshes.delete(collider.handle);
      this.hazards.delete(collider.handle);
      this.world.removeCollider(collider, false);
    }
    this.objects.delete(id);
  }

  /** Moves the origin if `z` has strayed from it, and says whether it did. */
  keepOriginNear(z: number): boolean {
    if (z >= this.origin - ORIGIN_STEP / 2 && z < this.origin + ORIGIN_STEP) return false;
    const { position } = this;
    this.origin = Math.floor(z / ORIGIN_STEP) * ORIGIN_STEP;
    this.position = position;
    for (const fixtures of this.objects.values()) {
      for (const { collider, position } of fixtures) collider.setTranslation(this.toLocal(position));
    }
    this.setGround(this.slabs);
    return true;
  }

  /** Advances one tick, and returns the solids that pushed on the player. Open ground uses `minPrecision`. */
  step(minPrecision: Precision = 'fast'): Solid[] {
    const { position: from, velocity } = this;
    const to: Vec3 = [
      from[0] + velocity[0] * TICK_SECONDS,
      from[1] + velocity[1] * TICK_SECONDS,
      from[2] + velocity[2] * TICK_SECONDS,
    ];
    const support = from[1] > -PAST_EDGE_DEPTH ? this.ground.slabUnder(from, to) : undefined;
    this.ground.collideOnlyWith(support);
    const isResting = Math.abs(from[1]) < RESTING_TOLERANCE && Math.abs(to[1]) < RESTING_TOLERANCE;
    const isInTheOpen = support !== undefined && isResting && !this.isNearObstacle(from, to);
    return this.stepper
      .step(isInTheOpen ? minPrecision : 'full')
      .flatMap((handle) => this.solidsByHandle.get(handle) ?? []);
  }

  /** Updates queries for a new world without advancing time. It affects later results, so use it only at the start. */
  refreshQueries(): void {
    this.world.timestep = 0;
    this.stepper.step('full');
    this.world.timestep = TICK_SECONDS;
  }

  /** What the player touched in the last step. A mesh may be listed once for each of its triangles. */
  touches(): Touch[] {
    const contacts: (Omit<Touch, 'normalY'> & { normal: Vec3 })[] = [];
    const near: RAPIER.Collider[] = [];
    this.world.contactPairsWith(this.capsule, (collider) => void near.push(collider));
    for (const collider of near) {
      const solid = this.solidsByHandle.get(collider.handle);
      if (!solid) continue;
      this.world.contactPair(collider, this.capsule, (manifold, isFlipped) => {
        let [isPushing, gap] = [false, Infinity];
        for (let i = 0; i < manifold.numContacts(); i++) {
          isPushing ||= manifold.contactImpulse(i) > 0;
          gap = Math.min(gap, manifold.contactDist(i));
        }
        if (!isPushing && gap >= TOUCH_DISTANCE) return;
        const { x, y, z } = manifold.normal();
        contacts.push({ solid, isPushing, gap, normal: isFlipped ? [-x, -y, -z] : [x, y, z] });
      });
    }
    // Rapier predicts a contact with the edge at the top of a ramp, though it lies in the ramp's own plane.
    const floors = contacts.filter(({ normal }) => normal[1] >= MIN_FLOOR_NORMAL_Y);
    return contacts.map(({ solid, isPushing, gap, normal: [x, y, z] }) => {
      const floor = floors.find(
        ({ normal }) =>
          (this.radius + gap) * (x * normal[0] + y * normal[1] + z * normal[2]) >= FLUSH_SHARE * this.radius,
      );
      return { solid, isPushing, gap, normalY: Math.max(y, floor?.normal[1] ?? y) };
    });
  }

  /** Whether ground or an obstacle lies within `reach` straight below a point. A hazard hides whatever is under it. */
  hasSupport(from: Vec3, reach: number): boolean {
    const hazard = this.hasHazards ? this.castDown(from, reach, SEES_HAZARDS) : null;
    const length = hazard ? hazard.timeOfImpact - TOUCH_DISTANCE : reach;
    if (length < 0) return false;
    const isOverGround = from[1] >= 0 && from[1] <= length && this.ground.slabUnder(from, from) !== undefined;
    return isOverGround || this.castDown(from, length, SEES_SUPPORT) !== null;
  }

  /** The first obstacle between a point and ground level. A ray that starts inside one hits it. */
  obstacleBelow(from: Vec3): { solid: Solid; y: number } | null {
    const [around] = this.meshesAround(from);
    if (around) return { solid: around, y: from[1] };
    const hit = this.castDown(from, from[1], SEES_OBSTACLES);
    const solid = hit && this.solidsByHandle.get(hit.collider.handle);
    return solid ? { solid, y: from[1] - hit.timeOfImpact } : null;
  }

  obstaclesIn(bounds: Bounds): Solid[] {
    const [width, height, depth] = sizeOf(bounds);
    const handles: number[] = [];
    this.world.intersectionsWithShape(
      this.toLocal(centerOf(bounds)),
      NO_ROTATION,
      new RAPIER.Cuboid(width / 2, height / 2, depth / 2),
      (collider) => handles.push(collider.handle) > 0,
      undefined,
      SEES_OBSTACLES,
    );
    const touched = handles.flatMap((handle) => this.solidsByHandle.get(handle) ?? []);
    return [...new Set([...touched, ...this.meshesAround(centerOf(bounds))])];
  }

  dispose(): void {
    this.rawVelocity.free();
    this.stepper.dispose();
    this.world.free();
  }

  private meshesAround(point: Vec3): Solid[] {
    const around: Solid[] = [];
    for (const solid of this.closedMeshes.values()) {
      if (!isWithin(point, solid.bounds)) continue;
      const relative = point.map((value, axis) => value - solid.object.position[axis]) as Vec3;
      if (isInside(relative, solid, 'closed')) around.push(solid);
    }
    return around;
  }

  private toLocal([x, y, z]: Vec3): RAPIER.Vector {
    return { x, y, z: z - this.origin };
  }

  private addCollider(desc: RAPIER.ColliderDesc, position: Vec3, layer: number): RAPIER.Collider {
    const { x, y, z } = this.toLocal(position);
    return this.world.createCollider(
      desc.setTranslation(x, y, z).setCollisionGroups(interactionGroups(layer, ALL_LAYERS)),
    );
  }

  /** Whether an obstacle's bounds are within two radii of the move, in plan: one for the body, one for prediction. */
  private isNearObstacle(from: Vec3, to: Vec3): boolean {
    const reach = 2 * this.radius;
    const [left, right] = [Math.min(from[0], to[0]) - reach, Math.max(from[0], to[0]) + reach];
    return this.objectsBetween(Math.min(from[2], to[2]) - reach, Math.max(from[2], to[2]) + reach).some(
      ({ object, bounds }) => bounds.max[0] >= left && bounds.min[0] <= right && this.objects.has(object.id),
    );
  }

  private castDown(from: Vec3, length: number, groups: number): RAPIER.RayColliderHit | null {
    this.ray.origin = this.toLocal(from);
    return this.world.castRay(this.ray, length, true, undefined, groups);
  }
}
