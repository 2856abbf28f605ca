// What the buttons and the keys do to the player.
import { clamp } from '../../../core/math/portable';
import { nextInTurn } from '../../components/next-in-turn';
import type { Player } from './player';
import { neighbouringMark, zoomRange } from './timeline-scale';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export function togglePlay(player: Player): void {
  player.afterSeek(() => player.setPlaying(!player.store.getState().isPlaying));
}

export function stopAt(player: Player, tick: number): void {
  player.setPlaying(false);
  player.seek(tick);
}

export function step(player: Player, ticks: number): void {
  player.afterSeek(() => {
    player.setPlaying(false);
    player.seek(player.store.getState().tick + ticks);
  });
}

export function changeSpeed({ store }: Player, direction: 1 | -1): void {
  const place = SPEEDS.indexOf(store.getState().speed) + direction;
  store.setState({ speed: SPEEDS[clamp(place, 0, SPEEDS.length - 1)] });
}

export function toggleLoop({ store }: Player): void {
  store.setState(({ loops }) => ({ loops: !loops }));
}

export function goToMark(player: Player, direction: 1 | -1): void {
  player.afterSeek(() => {
    const { lane, tick } = player.store.getState();
    const mark = neighbouringMark(player.index.marks[lane], tick, direction);
    if (mark !== undefined) stopAt(player, mark);
  });
}

export function nextLane({ store, lanes }: Player): void {
  const names = lanes.map(({ name }) => name);
  store.setState({ lane: nextInTurn(names, store.getState().lane) });
}

/** Zooms around `pivot`, which is the playhead by default. */
export function zoomTimeline({ store, lastTick }: Player, factor: number, pivot = store.getState().tick): void {
  store.setState(({ range }) => ({ range: zoomRange(range, factor, pivot, lastTick) }));
}

export function nextDashboards({ store }: Player): void {
  const next = { playhead: 'session', session: 'hidden', hidden: 'playhead' } as const;
  store.setState(({ dashboards }) => ({ dashboards: next[dashboards] }));
}

/** Opening a record goes to the tick at which it was made. */
export function selectRecord(player: Player, selected: unknown): void {
  player.store.setState(selected ? { selected, orbit: null } : { selected });
  if (selected) stopAt(player, (selected as { tick: number }).tick);
}
