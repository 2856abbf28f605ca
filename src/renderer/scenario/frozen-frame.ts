// The picture that a stage goes on showing while no session runs.
import { useRun } from '../stores/run';

export interface FrozenFrame<Moment> {
  freeze(moment: Moment): void;
  /** Call it when the live loop takes over the drawing. */
  thaw(): void;
  /** Draws it again, in the next frame. */
  refresh(): void;
  dispose(): void;
}

/** It is drawn again when the view options or the selected record change. */
export function createFrozenFrame<Moment>(
  show: (moment: Moment) => void,
  viewOptions: { subscribe(listener: () => void): () => void },
): FrozenFrame<Moment> {
  let frozen: Moment | null = null;
  let request = 0;

  function refresh(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => frozen && show(frozen));
  }

  const subscriptions = [
    viewOptions.subscribe(refresh),
    useRun.subscribe((now, before) => now.selectedRecord !== before.selectedRecord && refresh()),
  ];

  return {
    freeze(moment) {
      frozen = moment;
      refresh();
    },
    thaw() {
      frozen = null;
    },
    refresh,
    dispose() {
      cancelAnimationFrame(request);
      for (const unsubscribe of subscriptions) unsubscribe();
    },
  };
}
