// An index of a log: the byte offset of each window, the timeline's marks, and when each distance was reached.
import { z } from 'zod';
import { roundToMilli } from '../../math/portable';
import type { ChunkEvent, LogEvent, SessionEvent } from '../events';
import type { SessionHeader } from '../header';
import type { Scenario } from '../scenario';
import { findSlowFrames, findSlowTicks, SLOW_LANE } from './timeline';

/** The lines that are enough to show any tick from one keyframe to the next. */
export const spanSchema = z.strictObject({
  /** The tick of its keyframe; 0 for the first span, which has none. */
  firstTick: z.int().nonnegative(),
  lastTick: z.int().nonnegative(),
  /** Where to start reading: the chunk before the keyframe, which has the pose of `firstTick`. */
  offset: z.int().nonnegative(),
  line: z.int().positive(),
});

const numbers = z.array(z.number());

export const logIndexSchema = z.object({
  hasEnd: z.boolean(),
  /** Empty if the log ends before its first chunk. */
  spans: z.array(spanSchema),
  /** For each lane, the ticks that have a mark: rising, and each once. */
  marks: z.record(z.string(), numbers),
  /** For each of the scenario's lanes, how many events it has. Several may share a mark. */
  counts: z.record(z.string(), z.int().nonnegative()),
  /** The milliseconds of each mark on the slow lane. */
  slowMs: numbers,
  /** The farthest position by the last tick of each chunk. */
  reach: z.object({ ticks: numbers, metres: numbers }),
});

export type LogSpan = z.infer<typeof spanSchema>;
export type LogIndex = z.infer<typeof logIndexSchema>;

export interface Indexer {
  readonly index: LogIndex;
  /** Takes every event in log order, with its line's byte offset and number. */
  add(event: LogEvent, offset: number, line: number): void;
}

export function createIndexer(scenario: Scenario, header: SessionHeader): Indexer {
  const { timeline } = scenario;
  const names = [...timeline.lanes.map(({ name }) => name), SLOW_LANE];
  const index: LogIndex = {
    hasEnd: false,
    spans: [],
    marks: Object.fromEntries(names.map((name) => [name, []])),
    counts: Object.fromEntries(timeline.lanes.map(({ name }) => [name, 0])),
    slowMs: [],
    reach: { ticks: [], metres: [] },
  };
  const { spans, marks, counts, slowMs, reach } = index;
  /** The next span. It is indexed only once it has a chunk, since events without poses cannot be shown. */
  let opening: Omit<LogSpan, 'lastTick'> | null = null;
  let lastChunk = { offset: 0, line: 0 };

  function addSlow(tick: number, ms: number): void {
    if (tick <= (marks[SLOW_LANE].at(-1) ?? -1)) slowMs.push(Math.max(slowMs.pop() ?? 0, roundToMilli(ms)));
    else {
      marks[SLOW_LANE].push(tick);
      slowMs.push(roundToMilli(ms));
    }
  }

  function addChunk(chunk: ChunkEvent): void {
    if (opening) spans.push({ ...opening, lastTick: chunk.tick });
    opening = null;
    spans[spans.length - 1].lastTick = chunk.tick;
    reach.ticks.push(chunk.tick);
    reach.metres.push(Math.max(reach.metres.at(-1) ?? -Infinity, ...chunk.poses[timeline.positionColumn]));
    if (!header.display) findSlowTicks(chunk, addSlow);
  }

  function mark(lane: string, tick: number): void {
    counts[lane]++;
    if (tick > (marks[lane].at(-1) ?? -1)) marks[lane].push(tick);
  }

  const watch = timeline.watch?.(header, mark);

  function add(event: SessionEvent, offset: number, line: number): void {
    watch?.(event);
    if (spans.length === 0) opening ??= { firstTick: 0, offset, line };
    index.hasEnd = event.type === 'end';
    if (event.type === 'chunk') {
      addChunk(event);
      lastChunk = { offset, line };
    } else if (event.type === 'keyframe') {
      if (reach.ticks.at(-1) === event.tick) opening = { firstTick: event.tick, ...lastChunk };
    } else if (event.type === 'frames') {
      if (header.display) findSlowFrames(event, header.display.refreshHz, addSlow);
    } else {
      const lane = timeline.laneOf(event);
      if (lane !== null) mark(lane, event.tick);
    }
  }

  return { index, add: (event, offset, line) => add(event as SessionEvent, offset, line) };
}
