// Makes a headless session's log look like one that was played in a window.
import { randomBetween, randomStream } from '../../../core/math/random';
import type { ChunkEvent, FramesEvent, LogEvent } from '../../../core/session/events';
import type { SessionHeader } from '../../../core/session/header';

const FRAMES_A_SECOND = 60;

export function windowedHeader(header: SessionHeader): SessionHeader {
  const display = { renderer: 'Test', software: false, width: 640, height: 360, quality: 'high', browser: 'Test' };
  return { ...header, display: { ...display, refreshHz: FRAMES_A_SECOND } };
}

/** A second of made-up frames for a chunk's ticks, all well within the budget. */
function framesFor({ firstTick, tick }: ChunkEvent): FramesEvent {
  const random = randomStream(tick, 'frames');
  const column = <T>(value: (row: number) => T): T[] => Array.from({ length: FRAMES_A_SECOND }, (_, row) => value(row));
  const times = (least: number, most: number): number[] =>
    column(() => Math.round(1000 * randomBetween(random, least, most)) / 1000);
  return {
    type: 'frames',
    tick,
    atTick: column((row) => firstTick + Math.floor(((tick - firstTick + 1) * row) / FRAMES_A_SECOND)),
    interval: times(16, 17.4),
    physics: times(0, 1),
    scans: times(0, 1),
    scenery: column(() => 0),
    drawing: times(1, 4),
    dashboards: times(0, 2),
    gpu: times(1, 5),
    state: column(() => 'measured'),
    held: column(() => false),
    dashboardsShown: column(() => true),
  };
}

export function withFrames(events: readonly LogEvent[]): LogEvent[] {
  return events.flatMap((event) => (event.type === 'chunk' ? [event, framesFor(event as ChunkEvent)] : [event]));
}
