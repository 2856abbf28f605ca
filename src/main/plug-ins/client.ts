// Runs a plug-in in a process of its own, which has its own memory and standard output, and can be killed.
import { fork } from 'node:child_process';
import { InputError, messageOf } from '../../core/input-error';
import { BUILT } from '../installation';
import { type Answer, HAS_PROCESS_GROUPS, killProcessGroup, type Launch, type Reply, type Request } from './protocol';

export interface PlugInProcess {
  /** Await each request before the next. A failure becomes an InputError whose message starts with `subject`. */
  ask(request: Request, subject: string): Promise<Answer>;
  end(): void;
}

export function startPlugInProcess(launch: Launch): PlugInProcess {
  const child = fork(BUILT.plugInSupervisor, [JSON.stringify(launch)], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    // Both of its outputs go to standard error, since standard output is kept for the command's result.
    stdio: ['ignore', 2, 2, 'ipc'],
    serialization: 'advanced',
    detached: HAS_PROCESS_GROUPS,
  });
  let ended: Reply | null = null;
  let settle = (_reply: Reply): void => {};

  function end(failure: string): void {
    if (ended) return;
    ended = { failure };
    settle(ended);
    if (child.pid !== undefined) killProcessGroup(child.pid);
  }

  child.on('message', (reply: Reply) => ('failure' in reply ? end(reply.failure) : settle(reply)));
  child.on('error', (error) => end(`could not be run: ${messageOf(error)}`));
  child.on('close', (code, signal) => end(`crashed: its process ended with ${signal ?? `exit code ${code}`}`));

  return {
    async ask(request, subject) {
      const reply =
        ended ??
        (await new Promise<Reply>((resolve) => {
          settle = resolve;
          // If it cannot be sent, the process has ended, and `close` says how.
          child.send(request, () => {});
        }));
      if ('failure' in reply) throw new InputError(`${subject} ${reply.failure.replace(/\.$/, '')}.`);
      return reply;
    },
    end: () => end('was stopped'),
  };
}
