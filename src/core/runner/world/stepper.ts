// Steps a Rapier world, with as much care as the player's surroundings need.
import RAPIER from '@dimforge/rapier3d-compat';

/**
 * Without contacts solved firmly, the body sinks into what it meets, and squeezes through a door a fifth narrower than
 * itself. Without the sweep it tunnels. But the sweep bounds every hull in the world anew at each step, and one pass
 * solves a lone contact, so both are spared while the body rests on a flat floor with nothing else to meet.
 */
const PRECISION = {
  full: { numSolverIterations: 4, numInternalPgsIterations: 4, maxCcdSubsteps: 1 },
  fast: { numSolverIterations: 1, numInternalPgsIterations: 1, maxCcdSubsteps: 0 },
};

export type Precision = keyof typeof PRECISION;

export interface Stepper {
  /** Returns the handles of colliders between which a force acted, of those that report forces. A plain step finds none. */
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
