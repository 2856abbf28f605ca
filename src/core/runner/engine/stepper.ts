// Steps a Rapier world at full or fast precision.
import RAPIER from '@dimforge/rapier3d-compat';

/**
 * `full` is needed near obstacles. With fewer solver iterations the body squeezes through a door a fifth narrower than
 * itself, and without continuous collision detection (CCD) it tunnels. `fast` serves on open, flat ground, where one
 * iteration solves the single contact and CCD would only recompute every hull's bounds.
 */
const PRECISION = {
  full: { numSolverIterations: 4, numInternalPgsIterations: 4, maxCcdSubsteps: 1 },
  fast: { numSolverIterations: 1, numInternalPgsIterations: 1, maxCcdSubsteps: 0 },
};

export type Precision = keyof typeof PRECISION;

export interface Stepper {
  /** Returns the handles of the colliders in each contact force event. A fast step reports none. */
  step(precision: Precision): number[];
  dispose(): void;
}

export function createStepper(world: RAPIER.World): Stepper {
  const events = new RAPIER.EventQueue(true);
  const { physicsPipeline, integrationParameters } = world;
  // `World.step` walks every collider in search of soft bodies, and the pipeline's own wrapper makes a new
  // finalised vector for gravity. Together they cost more than the step itself.
  const gravity = RAPIER.VectorOps.intoRaw(world.gravity);
  const parts = [
    gravity,
    integrationParameters.raw,
    world.islands.raw,
    world.broadPhase.raw,
    world.narrowPhase.raw,
    world.bodies.raw,
    world.colliders.raw,
    world.softBodies.raw,
    world.impulseJoints.raw,
    world.multibodyJoints.raw,
    world.ccdSolver.raw,
  ] as const;
  const noHook = null as never;
  let current: Precision | null = null;

  return {
    step(precision) {
      if (precision !== current) Object.assign(integrationParameters, PRECISION[precision]);
      current = precision;
      const handles: number[] = [];
      if (precision === 'fast') {
        physicsPipeline.raw.step(...parts);
        return handles;
      }
      physicsPipeline.raw.stepWithEvents(...parts, events.raw, noHook, noHook, noHook);
      events.drainContactForceEvents((event) => void handles.push(event.collider1(), event.collider2()));
      return handles;
    },
    dispose() {
      gravity.free();
      events.free();
    },
  };
}
