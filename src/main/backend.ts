// Main's side of the bridge, which both hosts serve.

import path from 'node:path';
import { z } from 'zod';
import type { Call } from '../bridge/call';
import type { ToOpen } from '../bridge/calls/app';
import type { LevelFile } from '../bridge/calls/levels';
import { CALLS, type CallName } from '../bridge/contract';
import { type OnProgress, type Reply, toFailure } from '../bridge/wire';
import { parseOrExplain } from '../core/input-error';
import { listCourseFiles } from './content/files';
import { createHandlers } from './handlers';
import type { CallContext, Host, Workbench } from './handlers/context';
import { BUILT } from './installation';
import { registerLabelSet } from './library/label-sets';
import { createLibrary, keyOfPath } from './library/library';
import { createSweepLibrary } from './library/sweeps';
import type { Openable } from './openable';
import { createTaskRunner } from './tasks/task-runner';

/** How the workbench was started. Paths are absolute. */
export interface Launch {
  libraryFolder: string;
  open?: Openable;
}

export interface Backend extends Pick<Workbench, 'library' | 'tasks'> {
  /** Validates and runs a call. It never rejects. */
  answer(request: unknown, signal: AbortSignal, onProgress: OnProgress): Promise<Reply>;
  /** Registers the file with the library, and returns what the page needs to show it. */
  open(openable: Openable): Promise<ToOpen>;
}

const requestSchema = z.object({ name: z.enum(Object.keys(CALLS) as CallName[]), input: z.unknown() });

export async function createBackend(host: Host, launch: Launch): Promise<Backend> {
  const handlers = createHandlers();
  const library = createLibrary(launch.libraryFolder);
  const sweeps = createSweepLibrary(library);
  const tasks = createTaskRunner(BUILT.worker);
  const opened = { openedLabelSets: new Map(), openedLevels: new Map() };
  const workbench: Workbench = { host, library, sweeps, tasks, toOpen: null, ...opened };

  function registerLevel(file: string): string {
    const key = keyOfPath(file);
    workbench.openedLevels.set(key, file);
    return key;
  }

  async function registerLevels(paths: readonly string[]): Promise<ToOpen> {
    const files: LevelFile[] = [];
    for (const given of paths) {
      for (const file of await listCourseFiles([given], [])) {
        files.push({ key: registerLevel(file), name: path.relative(path.dirname(given), file).replaceAll('\\', '/') });
      }
    }
    return { kind: 'levels', files };
  }

  async function register({ kind, path: file, others = [] }: Openable): Promise<ToOpen> {
    if (kind === 'session') return { kind, key: library.register(file) };
    if (kind === 'sweep') return { kind, key: sweeps.register(file), play: host.onSweepPlayed !== undefined };
    if (kind === 'label-set') return { kind, key: registerLabelSet(workbench, file) };
    if (kind === 'levels') return registerLevels([file, ...others]);
    return { kind, name: path.basename(file), key: registerLevel(file) };
  }

  async function open(openable: Openable): Promise<ToOpen> {
    workbench.toOpen = await register(openable);
    return workbench.toOpen;
  }

  if (launch.open) await open(launch.open);
  return {
    library,
    tasks,
    open,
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
