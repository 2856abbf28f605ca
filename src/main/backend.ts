// Main's side of the bridge, which both hosts serve.
import { z } from 'zod';
import type { Call } from '../bridge/call';
import { CALLS, type CallName } from '../bridge/contract';
import { type OnProgress, type Reply, toFailure } from '../bridge/wire';
import { parseOrExplain } from '../core/input-error';
import { createHandlers } from './handlers';
import type { CallContext, Host, Workbench } from './handlers/context';
import { BUILT } from './installation';
import { externalKey } from './library/label-sets';
import { createLibrary } from './library/library';
import { createSweepShelf } from './library/sweep-shelf';
import { createTaskRunner } from './tasks/runner';

/** How the workbench was started. Paths are absolute. */
export interface Launch {
  libraryFolder: string;
  /** The log of a session to open. */
  log?: string;
  /** The folder of a sweep to open. */
  sweepFolder?: string;
  /** A label set to open where it is. */
  labelSetFile?: string;
}

export interface Backend extends Workbench {
  /** Validates and runs a call. It never rejects. */
  answer(request: unknown, signal: AbortSignal, onProgress: OnProgress): Promise<Reply>;
  /** Takes the place of the set that was named before. Returns its key. */
  admitLabelSet(file: string): string;
}

const requestSchema = z.object({ name: z.enum(Object.keys(CALLS) as CallName[]), input: z.unknown() });

export function createBackend(host: Host, { libraryFolder, log, sweepFolder, labelSetFile }: Launch): Backend {
  const handlers = createHandlers();
  const library = createLibrary(libraryFolder);
  const sessionToOpen = log ? library.admit(log) : null;
  const sweeps = createSweepShelf(library);
  const sweepToOpen = sweepFolder ? { key: sweeps.admit(sweepFolder), play: host.onSweepPlayed !== undefined } : null;
  const workbench: Workbench = {
    host,
    library,
    sweeps,
    tasks: createTaskRunner(BUILT.worker),
    sessionToOpen,
    sweepToOpen,
    labelSetFile,
  };
  return {
    ...workbench,
    admitLabelSet(file) {
      workbench.labelSetFile = file;
      return externalKey(file);
    },
    async answer(request, signal, onProgress) {
      try {
        const { name, input } = parseOrExplain(requestSchema, request, 'The call');
        const handle = handlers[name] as (input: unknown, context: CallContext) => Promise<unknown>;
        const valid = parseOrExplain((CALLS[name] as Call).input, input, `The call ${name}`);
        return { ok: true, value: await handle(valid, { ...workbench, signal, onProgress }) };
      } catch (error) {
        const failure = toFailure(error);
        if (failure.code === 'unexpected') console.error(error);
        return { ok: false, error: failure };
      }
    },
  };
}
