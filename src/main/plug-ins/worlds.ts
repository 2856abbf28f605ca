// Times a call, and gives a detector or metric its `world`.
import type { Section, World } from '../../../types/content';
import type { Catalogue } from '../../core/runner/model/catalogue';
import type { ShapeLibrary } from '../../core/runner/model/shapes';
import type { Answer, Reply } from './protocol';

export async function timed(work: () => unknown): Promise<Answer> {
  const start = performance.now();
  const result = work();
  // Awaiting a plain value would count whatever else runs in the meantime.
  const value = typeof (result as Promise<unknown> | null)?.then === 'function' ? await result : result;
  return { value, micros: 1000 * (performance.now() - start) };
}

/** Adds the counts of queries to the reply. Without a catalogue, that of the call before still holds. */
export type AskWithWorld = <R extends Reply>(
  section: Section,
  catalogue: Catalogue | undefined,
  ask: (world: World) => Promise<R>,
) => Promise<R>;

/** On demand, since a generator needs none of it. */
async function loadEngine() {
  await (await import('../../core/runner/engine/physics')).loadPhysics();
  const { createQueryWorld } = await import('../../core/runner/engine/query-world');
  const { buildShapeLibrary } = await import('../../core/runner/model/shapes');
  return { createQueryWorld, buildShapeLibrary };
}

export function createWorlds(): AskWithWorld {
  let engine: ReturnType<typeof loadEngine> | undefined;
  let shapes: ShapeLibrary;
  return async (section, catalogue, ask) => {
    engine ??= loadEngine();
    const { createQueryWorld, buildShapeLibrary } = await engine;
    if (catalogue) shapes = buildShapeLibrary(catalogue);
    const { world, counts, dispose } = createQueryWorld(section, shapes);
    return { ...(await ask(world).finally(dispose)), ...counts };
  };
}
