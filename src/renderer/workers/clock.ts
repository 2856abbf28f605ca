import type { Clock } from '../../core/session/time';

/** For the page and its workers. */
export const clock: Clock = { now: () => performance.now(), wallClock: () => new Date().toISOString() };
