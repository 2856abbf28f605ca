// The messages between Outrider and a generator's process.
import type { GeneratorCall } from '../../core/runner/generators/plug-in';

export interface GeneratorRequest {
  /** Null loads the module, and asks for its declaration. */
  call: GeneratorCall | null;
  seconds: number;
}

/** A failure is final. It completes a sentence that starts with the generator and the tile. */
export type GeneratorReply = { serialized: Uint8Array } | { failure: string };

/** Windows has no process groups, but there Node's child processes end with their parent. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Kills a generator's process, and any programs that the generator has started. */
export function killProcessGroup(pid: number): void {
  try {
    process.kill(HAS_PROCESS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // They have all ended.
  }
}
