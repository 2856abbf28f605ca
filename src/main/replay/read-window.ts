import { InputError } from '../../core/input-error';
import type { LogSpan } from '../../core/session/replay/log-index';
import { addToWindow, emptyWindow, type LogWindow } from '../../core/session/replay/log-window';
import { openLog } from '../storage/log-reader';

/** Reads the poses of one span of ticks. The time taken does not depend on the log's length. */
export async function readWindow(log: string, span: LogSpan): Promise<LogWindow> {
  const window = emptyWindow(span.firstTick);
  for await (const batch of (await openLog(log)).batches(span)) {
    for (const { event } of batch) {
      addToWindow(window, event);
      const isWhole = event.type === 'chunk' && event.tick === span.lastTick;
      if (isWhole && (window.keyframe || span.firstTick === 0)) return window;
    }
  }
  throw new InputError(`${log} has changed: found no poses for tick ${span.lastTick}. Open the session again.`);
}
