// The aerial agent's removal policies. `all-culprits` removes every culprit at once. `minimal` waits a fixed delay,
// then removes the fewest objects that open the corridor.
import { type Pending, pending } from '../../../session/jobs';
import type { World } from '../../engine/world';
import type { RunnerContext } from '../../model/content';
import type { Stretch } from '../../model/stretches';
import { questionAbout, withoutObjects } from '../../oracle/question';
import { MINIMAL_REMOVAL_JOB } from '../jobs';
import type { Terrain } from '../terrain';
import type { RemovalRequest } from './inspection';

interface Remover {
  /** Null unless the next tick needs a job that is still running. */
  waiting(): Promise<void> | null;
  /** Takes this tick's requests and applies those that are due. Returns whether it removed anything. */
  update(removalRequests: readonly RemovalRequest[]): boolean;
}

interface DeferredRemoval extends RemovalRequest {
  dueTick: number;
  /** The objects that the oracle chose. If this or its result is null, every culprit is removed. */
  choice: Pending<string[] | null> | null;
}

export function createRemover(context: RunnerContext, world: World, terrain: Terrain): Remover {
  const deferred: DeferredRemoval[] = [];
  // A stretch is flagged once for each blocked segment, but the oracle is asked only once.
  const choices = new WeakMap<Stretch, Pending<string[] | null>>();

  function choiceFor(stretch: Stretch): Pending<string[] | null> {
    const gone = stretch.objects.map(({ id }) => id).filter((id) => !world.hasObject(id));
    const question = withoutObjects(questionAbout(stretch, context.config, world.shapes), gone);
    const choice = choices.get(stretch) ?? pending(context.offload(MINIMAL_REMOVAL_JOB, question));
    choices.set(stretch, choice);
    return choice;
  }

  function defer(request: RemovalRequest): void {
    const dueTick = context.tick + context.config.aerial.removalDelay;
    for (const id of new Set(request.objects)) {
      // A stretch that runs on past the generated track cannot be judged yet.
      const stretch = terrain.stretches.find(({ objects }) => objects.some((object) => object.id === id));
      deferred.push({ ...request, objects: [id], dueTick, choice: stretch ? choiceFor(stretch) : null });
    }
  }

  function remove({ blockage, policy }: RemovalRequest, ids: readonly string[]): boolean {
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
    update(removalRequests) {
      let hasRemoved = false;
      while (deferred[0]?.dueTick <= context.tick) {
        const due = deferred.shift() as DeferredRemoval;
        hasRemoved = remove(due, due.choice?.take() ?? due.objects) || hasRemoved;
      }
      for (const request of removalRequests) {
        if (request.policy === 'minimal') defer(request);
        else hasRemoved = remove(request, request.objects) || hasRemoved;
      }
      return hasRemoved;
    },
  };
}
