// Keeps the dashboards at the playhead. After a jump the nearest checkpoint stands in until main has caught up.
import type { DashboardAt } from '../../../bridge/calls/replay';
import type { Bridge } from '../../../bridge/client/bridge';
import { messageOf } from '../../../core/input-error';
import type { ResultsSource } from '../../dashboards/source';
import type { ReplayPlayer } from './player';

/** Milliseconds between updates during play, since each draws the charts again. */
const PLAYING_MS = 400;
/** Milliseconds that the playhead must rest before the intervals, which read every tile, are worked out. */
const RESTING_MS = 700;

/** Each is tens of kilobytes. */
const MAX_CHECKPOINTS = 60;

export interface DashboardFollower extends ResultsSource {
  dispose(): void;
}

export function followPlayhead(
  { key, store, index }: Pick<ReplayPlayer, 'key' | 'store' | 'index'>,
  { call }: Pick<Bridge, 'call'>,
  onShow: (shown: DashboardAt) => void,
): DashboardFollower {
  let checkpoints: DashboardAt[] = [];
  let shown: DashboardAt | null = null;
  let asked: { tick: number; intervals: boolean } | null = null;
  let line: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isBusy = false;
  const lifetime = new AbortController();
  const { signal } = lifetime;

  /** Calls are sent in order, because main can advance its results cheaply but must start again to go back. */
  function enqueue<T>(action: () => Promise<T>): Promise<T> {
    const result = line.then(action);
    line = result.catch(() => {});
    return result;
  }

  function offer(candidate: DashboardAt): void {
    const gap = ({ tick }: DashboardAt): number => Math.abs(tick - store.getState().tick);
    if (signal.aborted || candidate === shown || (shown && gap(candidate) > gap(shown))) return;
    shown = candidate;
    onShow(candidate);
  }

  async function ask(intervals: boolean): Promise<void> {
    isBusy = true;
    try {
      await enqueue(async () => {
        const { tick } = store.getState();
        asked = { tick, intervals };
        offer({ tick, dashboard: await call('dashboardAt', { key, tick, intervals }) });
      });
    } catch (error) {
      if (!signal.aborted) store.setState({ isPlaying: false, error: messageOf(error) });
    }
    if (store.getState().isPlaying) await new Promise((resolve) => setTimeout(resolve, PLAYING_MS));
    isBusy = false;
    follow();
  }

  function follow(): void {
    clearTimeout(timer);
    if (signal.aborted) return;
    const { tick, isPlaying, error } = store.getState();
    const checkpoint = checkpoints.findLast((candidate) => candidate.tick <= tick);
    if (checkpoint && shown?.tick !== tick) offer(checkpoint);
    if (isBusy) return;
    if (asked?.tick !== tick || (shown?.tick !== tick && !error)) void ask(false);
    else if (!isPlaying && !error && !asked.intervals) timer = setTimeout(ask, RESTING_MS, true);
  }

  /** In the background: the checkpoints, then any verdicts that the session lacks. */
  async function prepare(): Promise<void> {
    const stride = Math.ceil(index.spans.length / MAX_CHECKPOINTS);
    const ticks = index.spans.filter((_, i) => i % stride === 0).map(({ firstTick }) => firstTick);
    if (ticks.length > 1) checkpoints = await call('listCheckpoints', { key, ticks }, { signal });
    await call('fillVerdicts', { key }, { signal });
    asked &&= { ...asked, intervals: false };
    follow();
  }

  const unsubscribe = store.subscribe((now, before) => {
    // A seek clears an error even if it stays at its tick, and is the user's way to try again.
    if (now.tick !== before.tick || now.isPlaying !== before.isPlaying || (before.error && !now.error)) follow();
  });
  follow();
  // The dashboards' own call reports any failure.
  prepare().catch(() => {});

  const at = (): { key: typeof key; tick: number } => ({ key, tick: asked?.tick ?? 0 });
  return {
    records: (query) => enqueue(() => call('recordsAt', { ...at(), query })),
    scoreboard: () => enqueue(() => call('readScoreboard', at())),
    stretch: (id) => enqueue(() => call('readStretch', { ...at(), id })),
    difficulty: () => enqueue(() => call('readDifficulty', at())),
    route: (id) => enqueue(() => call('readRoute', { ...at(), id })),
    dispose() {
      lifetime.abort();
      clearTimeout(timer);
      unsubscribe();
    },
  };
}
