// Apart from the referee, since reading a log needs these and must not load the physics.
import { secondsToTicks } from '../../../session/time';

/** A player that gains less than `MIN_GAIN` metres in this long has stalled. */
export const STALL_TICKS = secondsToTicks(3);
export const MIN_GAIN = 0.1;
