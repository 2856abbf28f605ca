// What the buttons and the keys do to the player.
import { clamp } from '../../../core/math/portable';
import { nextInTurn } from '../../components/next-in-turn';
import type { ReplayPlayer } from './player';
import { neighbouringMark, zoomRange } from './timeline-scale';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export function togglePlay(player: ReplayPlayer): void {
  player.afterSeek(() => player.setPlaying(!player.store.getState().isPlaying));
}

export function stopAt(player: ReplayPlayer, tick: number): void {
  player.setPlaying(false);
  player.seek(tick);
}

export function step(player: ReplayPlayer, ticks: number): void {
  player.afterSeek(() => {
    player.setPlaying(false);
    player.seek(player.store.getState().tick + ticks);
  });
}

export function changeSpeed({ store }: ReplayPlayer, direction: 1 | -1): void {
  const place = SPEEDS.indexOf(store.getState().speed) + direction;
  store.setState({ speed: SPEEDS[clamp(place, 0, SPEEDS.length - 1)] });
}

export function toggleLoop({ store }: ReplayPlayer): void {
  store.setState(({ loops }) => ({ loops: !loops }));
}

export function goToMark(player: ReplayPlayer, direction: 1 | -1): void {
  player.afterSeek(() => {
    const { lane, tick } = player.store.getState();
    const mark = neighbouringMark(player.index.marks[lane], tick, direction);
    if (mark !== undefined) stopAt(player, mark);
  });
}

export function nextLane({ store, lanes }: ReplayPlayer): void {
  const names = lanes.map(({ name }) => name);
  store.setState({ lane: nextInTurn(names, store.getState().lane) });
}

/** Zooms around `pivot`, which is the playhead by default. */
export function zoomTimeline({ store, lastTick }: ReplayPlayer, factor: number, pivot = store.getState().tick): void {
  store.setState(({ range }) => ({ range: zoomRange(range, factor, pivot, lastTick) }));
}

export function nextDashboards({ store }: ReplayPlayer): void {
  const next = { playhead: 'session', session: 'hidden', hidden: 'playhead' } as const;
  store.setState(({ dashboards }) => ({ dashboards: next[dashboards] }));
}

/** Opening a record goes to the tick at which it was made. */
export function selectRecord(player: ReplayPlayer, selected: unknown): void {
  player.store.setState(selected ? { selected, orbit: null } : { selected });
  if (selected) stopAt(player, (selected as { tick: number }).tick);
}
