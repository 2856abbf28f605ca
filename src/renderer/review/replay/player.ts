// The replay's state: the playhead, the speed and the selection. The frame loop runs only while the playhead moves.
import { createStore, type StoreApi } from 'zustand';
import type { SessionKey } from '../../../bridge/calls/library';
import type { OpenedReplay } from '../../../bridge/calls/replay';
import type { Span } from '../../../core/analysis/chart-basics';
import { messageOf } from '../../../core/input-error';
import { clamp } from '../../../core/math/portable';
import { scenarioNamed } from '../../../core/registry/scenarios';
import type { Moment, Replay } from '../../../core/session/replay/replay';
import { slowLane, type TimelineLane } from '../../../core/session/replay/timeline';
import { TICKS_PER_SECOND } from '../../../core/session/time';
import type { Orbit } from '../../scene/stage/orbit';
import { rangeShowing } from './timeline-scale';

/** Milliseconds between updates of the store during play; the picture and the playhead's line follow every frame. */
const READOUT_MS = 120;
/** A longer frame, as after the window was hidden, does not skip ahead. */
const MAX_FRAME_MS = 500;
/** Ticks ahead at which the next window is fetched: over a second's warning at the highest speed. */
const PREFETCH_TICKS = 20 * TICKS_PER_SECOND;

export type DashboardScope = 'playhead' | 'session' | 'hidden';

export interface PlayerState {
  tick: number;
  /** Metres along the track; null until the first moment is shown. */
  position: number | null;
  isPlaying: boolean;
  speed: number;
  /** Playback loops over `range`. */
  loops: boolean;
  /** The ticks that the timeline shows. */
  range: Span;
  /** The lane whose marks are stepped through. */
  lane: string;
  selected: unknown;
  /** Null unless the camera is free. Its target's z is measured from that of the scenario's own camera. */
  orbit: Orbit | null;
  dashboards: DashboardScope;
  error: string | null;
}

export interface ReplayPlayer extends OpenedReplay {
  key: SessionKey;
  lastTick: number;
  lanes: readonly TimelineLane[];
  store: StoreApi<PlayerState>;
  /** The moment at the playhead, once its window is in. */
  shown(): Promise<Moment>;
  seek(tick: number): void;
  /** Seeks to the tick at which this distance was first reached. The look-up is asynchronous, and a later seek cancels it. */
  seekDistance(metres: number): void;
  /** Runs `action` once any pending `seekDistance` has finished. Use it for moves relative to the playhead. */
  afterSeek(action: () => void): void;
  setPlaying(isPlaying: boolean): void;
  redraw(): void;
  /** Returns a function that unsubscribes. */
  onFrame(listener: (moment: Moment) => void): () => void;
  dispose(): void;
}

export function createPlayer(key: SessionKey, opened: OpenedReplay, replay: Replay): ReplayPlayer {
  const { lastTick } = replay;
  const { timeline } = scenarioNamed(opened.header.scenario);
  const lanes = [...timeline.lanes, slowLane(opened.header)];
  const store = createStore<PlayerState>(() => ({
    tick: 0,
    position: null,
    isPlaying: false,
    speed: 1,
    loops: false,
    range: [0, lastTick],
    lane: lanes[0].name,
    selected: null,
    orbit: null,
    dashboards: 'playhead',
    error: null,
  }));
  const listeners = new Set<(moment: Moment) => void>();
  /** In ticks; whole while paused. */
  let time = 0;
  let request: number | null = null;
  let lastFrameMs: number | null = null;
  let readoutMs = -Infinity;
  let isLoading = false;
  let isDisposed = false;
  /** The actions that wait for `seekDistance`; null if none is pending. */
  let awaiting: (() => void)[] | null = null;

  const fail = (error: unknown): void => store.setState({ isPlaying: false, error: messageOf(error) });

  function redraw(): void {
    if (!isDisposed) request ??= requestAnimationFrame(frame);
  }

  function advance(elapsedMs: number): void {
    const { speed, loops, range } = store.getState();
    const end = loops ? range[1] : lastTick;
    time = loops && time >= end ? range[0] : Math.min(end, time + (speed * TICKS_PER_SECOND * elapsedMs) / 1000);
    if (!loops && time === end) store.setState({ isPlaying: false });
    // A failure is reported if the playhead gets there.
    replay.load(loops && time + PREFETCH_TICKS > end ? range[0] : time + PREFETCH_TICKS).catch(() => {});
  }

  /** One at a time, so that scrubbing asks only for where the playhead has got to. */
  function fetchWindow(): void {
    lastFrameMs = null;
    if (isLoading) return;
    isLoading = true;
    replay
      .load(time)
      .finally(() => {
        isLoading = false;
      })
      .then(redraw, fail);
  }

  function publish({ tick, pose }: Moment): void {
    const { range, isPlaying, loops } = store.getState();
    const shown = isPlaying && !loops ? rangeShowing(range, tick, lastTick) : range;
    store.setState({ tick, position: pose[timeline.positionColumn], range: shown });
  }

  function frame(nowMs: number): void {
    request = null;
    if (store.getState().isPlaying) advance(Math.min(nowMs - (lastFrameMs ?? nowMs), MAX_FRAME_MS));
    try {
      const moment = replay.peek(time);
      if (moment) show(moment, nowMs);
      else fetchWindow();
    } catch (error) {
      fail(error);
    }
  }

  function show(moment: Moment, nowMs: number): void {
    const { isPlaying } = store.getState();
    lastFrameMs = isPlaying ? nowMs : null;
    for (const listener of listeners) listener(moment);
    if (!isPlaying || nowMs - readoutMs >= READOUT_MS) {
      readoutMs = nowMs;
      publish(moment);
    }
    if (isPlaying) redraw();
  }

  function moveTo(tick: number): void {
    time = clamp(Math.round(tick), 0, lastTick);
    store.setState({ tick: time, range: rangeShowing(store.getState().range, time, lastTick), error: null });
    redraw();
  }

  function afterSeek(action: () => void): void {
    if (awaiting) awaiting.push(action);
    else action();
  }

  async function seekDistance(metres: number): Promise<void> {
    const actions: (() => void)[] = [];
    awaiting = actions;
    const arrive = await replay.tickAt(metres).then(
      (tick) => () => moveTo(tick),
      (error) => () => fail(error),
    );
    if (awaiting !== actions) return;
    awaiting = null;
    for (const action of [arrive, ...actions]) action();
  }

  store.subscribe((now, before) => (now.orbit !== before.orbit || now.selected !== before.selected) && redraw());

  return {
    ...opened,
    key,
    lastTick,
    lanes,
    store,
    redraw,
    seekDistance,
    afterSeek,
    seek(tick) {
      awaiting = null;
      moveTo(tick);
    },
    shown: () => new Promise((resolve) => afterSeek(() => resolve(replay.seek(time)))),
    setPlaying(isPlaying) {
      const state = store.getState();
      if (isPlaying === state.isPlaying) return;
      const [start, end] = state.loops ? state.range : [0, lastTick];
      store.setState({ isPlaying });
      moveTo(isPlaying && (time >= end || time < start) ? start : Math.ceil(time));
    },
    onFrame(listener) {
      listeners.add(listener);
      redraw();
      return () => listeners.delete(listener);
    },
    dispose() {
      isDisposed = true;
      if (request !== null) cancelAnimationFrame(request);
    },
  };
}
