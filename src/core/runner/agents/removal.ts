// What the aerial agent destroys: every culprit at once, or, after a fixed delay, the fewest objects that open the corridor.
import { type Pending, pending } from '../../session/pending';
import type { RunnerContext } from '../content';
import type { Stretch } from '../oracle/stretches';
import { questionAbout, withoutObjects } from '../oracle/verdict';
import type { Terrain } from '../world/terrain';
import type { World } from '../world/world';
import type { Condemnation } from './inspection';

export interface Remover {
  /** Null unless the next tick needs a job that is still running. */
  waiting(): Promise<void> | null;
  /** Takes this tick's condemnations, applies what is due, and says whether anything was removed. */
  update(condemnations: readonly Condemnation[]): boolean;
}

interface Deferred extends Condemnation {
  dueTick: number;
  /** Null, or a result of null, is undecided: the culprits go. */
  choice: Pending<string[] | null> | null;
}

export function createRemover(context: RunnerContext, world: World, terrain: Terrain): Remover {
  const deferred: Deferred[] = [];
  // A stretch is flagged once for each segment that it blocks, but one choice serves them all.
  const choices = new WeakMap<Stretch, Pending<string[] | null>>();

  function choiceFor(stretch: Stretch): Pending<string[] | null> {
    const gone = stretch.objects.map(({ id }) => id).filter((id) => !world.hasObject(id));
    const question = withoutObjects(questionAbout(stretch, context.config, world.shapes), gone);
    const choice = choices.get(stretch) ?? pending(context.offload('minimalRemoval', question));
    choices.set(stretch, choice);
    return choice;
  }

  function defer(condemnation: Condemnation): void {
    const dueTick = context.tick + context.config.aerial.removalDelay;
    for (const id of new Set(condemnation.objects)) {
      // A stretch that runs on past the generated track cannot be judged yet.
      const stretch = terrain.stretches.find(({ objects }) => objects.some((object) => object.id === id));
      deferred.push({ ...condemnation, objects: [id], dueTick, choice: stretch ? choiceFor(stretch) : null });
    }
  }

  function remove({ blockage, policy }: Condemnation, ids: readonly string[]): boolean {
    // Two records may name the same object.
    const objects = ids.filter((id) => world.removeObject(id));
    if (objects.length > 0) context.emit({ type: 'removal', blockage, policy, objects });
    return objects.length > 0;
  }

  return {
    waiting() {
      for (const { dueTick, choice } of deferred) {
        const waiting = dueTick <= context.tick + 1 ? choice?.waiting() : null;
        if (waiting) return waiting;
      }
      return null;
    },
    update(condemnations) {
      let hasRemoved = false;
      while (deferred[0]?.dueTick <= context.tick) {
        const due = deferred.shift() as Deferred;
        hasRemoved = remove(due, due.choice?.take() ?? due.objects) || hasRemoved;
      }
      for (const condemnation of condemnations) {
        if (condemnation.policy === 'minimal') defer(condemnation);
        else hasRemoved = remove(condemnation, condemnation.objects) || hasRemoved;
      }
      return hasRemoved;
    },
  };
}
