// Temporary files and child processes to clean up when a command ends. A terminated thread runs no `finally`, so each
// thread reports them here, and the command line's main thread removes them. Nothing listens in Electron.
import type { ChildProcess } from 'node:child_process';
import { rmSync } from 'node:fs';
import { BroadcastChannel, receiveMessageOnPort } from 'node:worker_threads';

const CHANNEL = 'outrider-leftovers';

/** A path or a process id, and whether it is to be cleared. */
type Report = [item: string | number, isLeftover: boolean];

function report(...message: Report): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(message);
  channel.close();
}

/** Has a file or folder removed when the command ends. Returns `path`. */
export function markTemporary(path: string): string {
  report(path, true);
  return path;
}

export function unmarkTemporary(path: string): void {
  report(path, false);
}

/** Has `child` killed if it is still running when the command ends. */
export function killOnStop(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined) return;
  report(pid, true);
  child.once('exit', () => report(pid, false));
}

/** Returns a function that clears what has been reported. Call it once the other threads have ended. */
export function trackLeftovers(): () => void {
  const items = new Set<Report[0]>();
  const take = ([item, isLeftover]: Report): unknown => (isLeftover ? items.add(item) : items.delete(item));
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = (event) => take((event as { data: Report }).data);
  channel.unref();
  return () => {
    // Node's types lack this use, which it documents.
    const receive = (): { message: Report } | undefined => receiveMessageOnPort(channel as never);
    for (let next = receive(); next; next = receive()) take(next.message);
    // Newest first, so that a process is gone before the folder that it writes in.
    for (const item of [...items].reverse()) {
      try {
        if (typeof item === 'number') process.kill(item, 'SIGKILL');
        else rmSync(item, { recursive: true, force: true, maxRetries: 2 });
      } catch {
        // The command is ending, and one failure must not stop the rest of the clean-up.
      }
    }
    items.clear();
  };
}
