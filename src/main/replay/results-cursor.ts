// A session's results as they stood at a tick. Reducers cannot run backward, so going back starts them again.
import type { LogEvent } from '../../core/session/events';
import { createResults, type Results } from '../../core/session/results';
import { type LoggedEvent, openLog } from '../storage/log-reader';

/** Await each call before the next. The results are good until then. */
export type ResultsCursor = (tick: number) => Promise<Results>;

/** It holds no file open between calls. */
export async function openResultsCursor(log: string): Promise<ResultsCursor> {
  const { header, batches } = await openLog(log);
  let results = createResults(header);
  let applied: LogEvent | null = null;
  /** Read, and not yet applied. */
  let ahead: LoggedEvent[] = [];
  let lastRead: LoggedEvent | undefined;

  /** False if more must be read to reach `tick`. */
  function applyUpTo(tick: number): boolean {
    const later = ahead.findIndex(({ event }) => event.tick > tick);
    for (const { event } of ahead.splice(0, later < 0 ? ahead.length : later)) {
      results.apply(event);
      applied = event;
    }
    return later >= 0;
  }

  return async (tick) => {
    if (applied && applied.tick > tick)
      [results, applied, ahead, lastRead] = [createResults(header), null, [], undefined];
    if (applyUpTo(tick)) return results;
    const readBefore = lastRead?.line ?? 0;
    for await (const batch of batches(lastRead)) {
      ahead = batch.filter(({ line }) => line > readBefore);
      lastRead = batch.at(-1) ?? lastRead;
      if (applyUpTo(tick)) break;
    }
    return results;
  };
}
