// Tunes V8 to the length of the work. No flag changes a result. Electron's V8 is left alone, as they are untried there.
import { setFlagsFromString } from 'node:v8';
import type { Interval } from '../core/runner/model/geometry';
import type { Limits } from '../core/session/header';

/** Leaves out the slowest passes, since the optimiser has no core of its own while every core works. */
const QUICK_OPTIMISER = [
  '--max-inlined-bytecode-size-cumulative=200',
  '--max-inlined-bytecode-size=100',
  '--no-turbo-splitting',
  '--no-turbo-loop-peeling',
  '--no-wasm-loop-unrolling',
  '--no-wasm-loop-peeling',
];

/** The sizes of heaps hold for threads that start afterwards. */
const FLAGS = {
  /** Loading the code otherwise takes a dozen collections, while the young generation grows to this size. */
  start: ['--min-semi-space-size=16'],
  /**
   * Optimising Rapier takes two seconds of CPU time, and the process cannot end until that is done. A short command
   * never earns it back. This holds for WebAssembly that is loaded from now on.
   */
  short: ['--no-wasm-dynamic-tiering', '--no-wasm-tier-up'],
  /** A flood leaves much garbage, and each thread's heap would otherwise grow to four times what is alive. */
  oracle: ['--heap-growing-percent=15', '--min-semi-space-size=8', '--max-semi-space-size=8', ...QUICK_OPTIMISER],
  /**
   * Each full collection discards the optimised code of closures that are not alive, and recompiling it took a quarter
   * of a sweep's CPU time, so these collect less often. Minor collections are too short to gain from helper threads.
   */
  sweep: ['--initial-old-space-size=256', '--no-parallel-scavenge', ...QUICK_OPTIMISER],
};

/** Up to about here, a session or a check ends before the optimised code would be ready. */
const SHORT = { metres: 1000, seconds: 60, obstacles: 100 };

export function tuneV8(work: keyof typeof FLAGS): void {
  if (!process.versions.electron) for (const flag of FLAGS[work]) setFlagsFromString(flag);
}

/** Whether this many sessions with these limits are short, all told. */
export function areShortSessions({ distance, duration }: Limits, sessions = 1): boolean {
  return sessions * (distance ?? Infinity) <= SHORT.metres || sessions * (duration ?? Infinity) <= SHORT.seconds;
}

export function isSmallCourse(obstacles: number, [zStart, zEnd]: Interval): boolean {
  return obstacles <= SHORT.obstacles && zEnd - zStart <= SHORT.metres;
}
