// The one Rapier set-up. Callers speak true coordinates; Rapier's 32-bit floats only ever see local ones.
import RAPIER from '@dimforge/rapier3d-compat';
import { TICK_SECONDS } from '../../session/time';
import type { RunnerConfig } from '../settings';
import { ALL_LAYERS, describeSolid, interactionGroups, LAYER, SEES_FOOTING, SEES_OBSTACLES } from './colliders';
import {
  type Bounds,
  centerOf,
  clipGround,
  GROUND_DEPTH,
  type GroundRect,
  hasGroundAt,
  sizeOf,
  type Vec3,
} from './geometry';
import { isInside } from './meshes';
import type { PlacedObject, Solid } from './shapes';

export type BodySettings = Pick<RunnerConfig['player'], 'radius' | 'height' | 'damping' | 'gravity'>;

const NO_ROTATION = { x: 0, y: 0, z: 0, w: 1 };

/** Metres. The origin is a multiple of this, a power of two, so a shift loses nothing to rounding. */
const ORIGIN_STEP = 256;

/** Metres. Feet deeper than this are not resting on the ground, but past its edge. */
const RESTING_DEPTH = 0.05;

interface Fixture {
  collider: RAPIER.Collider;
  /** True. */
  position: Vec3;
}

let rapierLoaded: Promise<void> | undefined;

/** Call once, and wait, before making a Physics. */
export function loadPhysics(): Promise<void> {
  rapierLoaded ??= RAPIER.init();
  return rapierLoaded;
}

/** Owns a Rapier world that holds the ground, the obstacles and the player's body. Queries see changes only after a step. */
export class Physics {
  private readonly world: RAPIER.World;
  private readonly events = new RAPIER.EventQueue(true);
  private readonly body: RAPIER.RigidBody;
  private readonly capsuleDesc: RAPIER.ColliderDesc;
  private capsule: RAPIER.Collider;
  private readonly halfHeight: number;
  private readonly ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: -1, z: 0 });
  private readonly scratch = { x: 0, y: 0, z: 0 };
  private readonly fixturesByObject = new Map<string, Fixture[]>();
  private readonly solidsByHandle = new Map<number, Solid>();
  /** Rapier knows only their surfaces, so a query that lies inside one is answered here. */
  private readonly closedMeshes = new Map<number, Solid>();
  private slabs: readonly GroundRect[] = [];
  private laidSlabs: { rect: GroundRect; collider: RAPIER.Collider; isMuted: boolean }[] = [];
  private origin = 0;

  /** `nearZ` is where the player will be placed. */
  constructor({ radius, height, damping, gravity }: BodySettings, nearZ: number) {
    this.origin = Math.floor(nearZ / ORIGIN_STEP) * ORIGIN_STEP;
    this.halfHeight = height / 2;
    this.world = new RAPIER.World({ x: 0, y: -gravity, z: 0 });
    this.world.timestep = TICK_SECONDS;
    // Rapier sweeps a body only if it moves over half its radius in a step. Without contacts foreseen that far, and
    // solved firmly, a slower one sinks into what it meets, and squeezes through a door a fifth narrower than itself.
    this.world.integrationParameters.normalizedPredictionDistance = radius / 2;
    this.world.integrationParameters.numInternalPgsIterations = 4;
    this.body = this.world.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic().lockRotations().setLinearDamping(damping).setCanSleep(false),
    );
    const capsule = RAPIER.ColliderDesc.capsule(height / 2 - radius, radius)
      .setFriction(0)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
      .setCollisionGroups(interactionGroups(LAYER.player, ALL_LAYERS));
    this.capsuleDesc = capsule;
    this.capsule = this.world.createCollider(capsule, this.body);
  }

  /** Call after a teleport. Rapier would keep a contact's old normal, and drag the player back through a thin wall. */
  forgetContacts(): void {
    this.world.removeCollider(this.capsule, true);
    this.capsule = this.world.createCollider(this.capsuleDesc, this.body);
  }

  get originZ(): number {
    return this.origin;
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
    this.body.setLinvel({ x, y, z }, true);
  }

  /** Replaces the ground with the result of `mergeIntoSlabs`. */
  setGround(slabs: readonly GroundRect[]): void {
    this.slabs = slabs;
    // Only the player touches the ground, and it keeps within this range.
    const near = clipGround(slabs, this.origin - ORIGIN_STEP, this.origin + 2 * ORIGIN_STEP);
    if (JSON.stringify(near) === JSON.stringify(this.laidSlabs.map(({ rect }) => rect))) return;
    this.liftGround();
    this.laidSlabs = near.map((rect) => {
      const bounds: Bounds = { min: [rect.x[0], -GROUND_DEPTH, rect.z[0]], max: [rect.x[1], 0, rect.z[1]] };
      const [width, height, length] = sizeOf(bounds);
      const desc = RAPIER.ColliderDesc.cuboid(width / 2, height / 2, length / 2);
      return { rect, collider: this.fix(desc, centerOf(bounds), LAYER.ground), isMuted: false };
    });
  }

  addObject({ object, solids }: PlacedObject): void {
    const fixtures = solids.map((solid): Fixture => {
      const { desc, position } = describeSolid(solid);
      const collider = this.fix(
        desc.setActiveEvents(RAPIER.ActiveEvents.CONTACT_FORCE_EVENTS),
        position,
        LAYER.obstacles,
      );
      this.solidsByHandle.set(collider.handle, solid);
      if (solid.part.enclosure === 'closed') this.closedMeshes.set(collider.handle, solid);
      return { collider, position };
    });
    this.fixturesByObject.set(object.id, fixtures);
  }

  /** Does nothing if the object is gone already. Queries miss it at once. */
  removeObject(id: string): void {
    for (const { collider } of this.fixturesByObject.get(id) ?? []) {
      this.solidsByHandle.delete(collider.handle);
      this.closedMeshes.delete(collider.handle);
      this.world.removeCollider(collider, false);
    }
    this.fixturesByObject.delete(id);
  }

  /** Moves the origin if `z` has strayed from it, and says whether it did. */
  keepOriginNear(z: number): boolean {
    if (z >= this.origin - ORIGIN_STEP / 2 && z < this.origin + ORIGIN_STEP) return false;
    const { position } = this;
    this.origin = Math.floor(z / ORIGIN_STEP) * ORIGIN_STEP;
    this.position = position;
    for (const fixtures of this.fixturesByObject.values()) {
      for (const { collider, position } of fixtures) collider.setTranslation(this.toLocal(position));
    }
    this.liftGround();
    this.setGround(this.slabs);
    return true;
  }

  /** Advances one tick, and returns the solids that pushed on the player. */
  step(): Solid[] {
    if (this.laidSlabs.length > 1) this.muteSpareSlabs();
    this.stepPipeline();
    const touched: Solid[] = [];
    this.events.drainContactForceEvents((event) => {
      const solid = this.solidsByHandle.get(event.collider1()) ?? this.solidsByHandle.get(event.collider2());
      if (solid) touched.push(solid);
    });
    return touched;
  }

  /** Shows a newly built world to queries without letting time pass. It changes later results, so use it only at the start. */
  refreshQueries(): void {
    this.world.timestep = 0;
    this.stepPipeline();
    this.world.timestep = TICK_SECONDS;
  }

  /** Whether ground or an obstacle lies within `length` straight below a point. */
  hasFooting(from: Vec3, length: number): boolean {
    return this.castDown(from, length, SEES_FOOTING) !== null;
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
    this.events.free();
    this.world.free();
  }

  private meshesAround(point: Vec3): Solid[] {
    const around: Solid[] = [];
    for (const solid of this.closedMeshes.values()) {
      if (point.some((value, axis) => value < solid.bounds.min[axis] || value > solid.bounds.max[axis])) continue;
      const relative = point.map((value, axis) => value - solid.object.position[axis]) as Vec3;
      if (isInside(relative, solid, 'closed')) around.push(solid);
    }
    return around;
  }

  private toLocal([x, y, z]: Vec3): RAPIER.Vector {
    return { x, y, z: z - this.origin };
  }

  private fix(desc: RAPIER.ColliderDesc, position: Vec3, layer: number): RAPIER.Collider {
    const { x, y, z } = this.toLocal(position);
    return this.world.createCollider(
      desc.setTranslation(x, y, z).setCollisionGroups(interactionGroups(layer, ALL_LAYERS)),
    );
  }

  /**
   * Where the ground changes width, slabs overlap, and the buried edge of one would trip a player running on another.
   * So while one slab carries the player through the whole tick, the rest do not touch it.
   */
  private muteSpareSlabs(): void {
    const [[x, y, z], [sideways, , forward]] = [this.position, this.velocity];
    const carries = (rect: GroundRect): boolean =>
      hasGroundAt([rect], x, z) && hasGroundAt([rect], x + sideways * TICK_SECONDS, z + forward * TICK_SECONDS);
    const carrier = y > -RESTING_DEPTH ? this.laidSlabs.find(({ rect }) => carries(rect)) : undefined;
    for (const slab of this.laidSlabs) {
      const isMuted = carrier !== undefined && slab !== carrier;
      if (isMuted === slab.isMuted) continue;
      slab.isMuted = isMuted;
      slab.collider.setCollisionGroups(
        interactionGroups(LAYER.ground, isMuted ? ALL_LAYERS & ~LAYER.player : ALL_LAYERS),
      );
    }
  }

  private liftGround(): void {
    for (const { collider } of this.laidSlabs) this.world.removeCollider(collider, false);
    this.laidSlabs = [];
  }

  private castDown(from: Vec3, length: number, groups: number): RAPIER.RayColliderHit | null {
    this.ray.origin = this.toLocal(from);
    return this.world.castRay(this.ray, length, true, undefined, groups);
  }

  /** `World.step` also walks every collider in search of soft bodies, which costs more than the step itself. */
  private stepPipeline(): void {
    const { world } = this;
    world.physicsPipeline.step(
      world.gravity,
      world.integrationParameters,
      world.islands,
      world.broadPhase,
      world.narrowPhase,
      world.bodies,
      world.colliders,
      world.softBodies,
      world.impulseJoints,
      world.multibodyJoints,
      world.ccdSolver,
      this.events,
    );
  }
}
