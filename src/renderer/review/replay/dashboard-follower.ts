// Keeps the dashboards at the playhead. After a jump the nearest checkpoint stands in until main has caught up.
import type { DashboardAt } from '../../../bridge/calls/replay';
import type { Bridge } from '../../../bridge/client/bridge';
import type { RecordSource } from '../../dashboards/source';
import { messageOf } from '../../stores/toasts';
import type { Player } from './player';

/** Milliseconds between updates during play, since each draws the charts again. */
const PLAYING_MS = 400;
/** Milliseconds that the playhead must rest before the intervals, which take a bootstrap, are worked out. */
const RESTING_MS = 700;

export interface DashboardFollower {
  records: RecordSource;
  dispose(): void;
}

export function followPlayhead(
  { key, store, checkpoints }: Pick<Player, 'key' | 'store' | 'checkpoints'>,
  { call }: Pick<Bridge, 'call'>,
  onShow: (shown: DashboardAt) => void,
): DashboardFollower {
  let shown: DashboardAt | null = null;
  let asked: { tick: number; intervals: boolean } | null = null;
  let line: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;
  let isDisposed = false;

  /** Main's results only go forward cheaply, so calls must reach it in order. */
  function inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = line.then(action);
    line = result.catch(() => {});
    return result;
  }

  function offer(candidate: DashboardAt): void {
    const gap = ({ tick }: DashboardAt): number => Math.abs(tick - store.getState().tick);
    if (isDisposed || candidate === shown || (shown && gap(candidate) > gap(shown))) return;
    shown = candidate;
    onShow(candidate);
  }

  async function ask(intervals: boolean): Promise<void> {
    isBusy = true;
    try {
      await inTurn(async () => {
        const { tick } = store.getState();
        asked = { tick, intervals };
        offer({ tick, dashboard: await call('dashboardAt', { key, tick, intervals }) });
      });
    } catch (error) {
      if (!isDisposed) store.setState({ isPlaying: false, error: messageOf(error) });
    }
    if (store.getState().isPlaying) await new Promise((resolve) => setTimeout(resolve, PLAYING_MS));
    isBusy = false;
    follow();
  }

  function follow(): void {
    clearTimeout(timer);
    if (isDisposed) return;
    const { tick, isPlaying } = store.getState();
    const checkpoint = checkpoints.findLast((candidate) => candidate.tick <= tick);
    if (checkpoint && shown?.tick !== tick) offer(checkpoint);
    if (isBusy) return;
    if (asked?.tick !== tick || (shown?.tick !== tick && !store.getState().error)) void ask(false);
    else if (!isPlaying && !asked.intervals) timer = setTimeout(ask, RESTING_MS, true);
  }

  const unsubscribe = store.subscribe(
    (now, before) => (now.tick !== before.tick || now.isPlaying !== before.isPlaying) && follow(),
  );
  follow();

  return {
    records: (query) => inTurn(() => call('recordsAt', { key, tick: asked?.tick ?? 0, query })),
    dispose() {
      isDisposed = true;
      clearTimeout(timer);
      unsubscribe();
    },
  };
}
