// V8 counts on a spare core for compiling and collecting, and a sweep leaves it none.
import { setFlagsFromString } from 'node:v8';

/**
 * Each full collection drops the optimised code of the closures that are not alive just then, and it is compiled again.
 * That took a quarter of a sweep's processor time. So collect less often, and inline less, which compiles faster.
 * The many small collections are over too soon for helper threads to pay.
 */
const FLAGS = ['--initial-old-space-size=256', '--max-inlined-bytecode-size-cumulative=200', '--no-parallel-scavenge'];

/** For worker threads started from now on. It changes no result. Electron's V8 is left alone, as it is untried there. */
export function tuneEngineForSweeps(): void {
  if (!process.versions.electron) for (const flag of FLAGS) setFlagsFromString(flag);
}
