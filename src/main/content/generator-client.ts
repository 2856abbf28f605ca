// Runs a user's module in a process of its own, which has its own memory and standard output, and can be killed.
import { fork } from 'node:child_process';
import { deserialize } from 'node:v8';
import { InputError, messageOf } from '../../core/input-error';
import type { GeneratorCall } from '../../core/runner/generators/plug-in';
import { BUILT } from '../installation';
import { type GeneratorReply, type GeneratorRequest, HAS_PROCESS_GROUPS, killProcessGroup } from './generator-protocol';

export interface GeneratorProcess {
  /** Await each call before the next. A failure becomes an InputError whose message starts with `subject`. */
  ask(call: GeneratorCall | null, seconds: number, subject: string): Promise<unknown>;
  end(): void;
}

export function startGeneratorProcess(file: string, seed: number): GeneratorProcess {
  const child = fork(BUILT.generatorProcess, [file, String(seed)], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    // Both of its outputs go to standard error, since standard output is kept for the command's result.
    stdio: ['ignore', 2, 2, 'ipc'],
    serialization: 'advanced',
    detached: HAS_PROCESS_GROUPS,
  });
  let ended: GeneratorReply | null = null;
  let settle = (_answer: GeneratorReply): void => {};

  function end(failure: string): void {
    if (ended) return;
    ended = { failure };
    settle(ended);
    if (child.pid !== undefined) killProcessGroup(child.pid);
  }

  child.on('message', (answer: GeneratorReply) => ('failure' in answer ? end(answer.failure) : settle(answer)));
  child.on('error', (error) => end(`could not be run: ${messageOf(error)}`));
  child.on('close', (code, signal) => end(`crashed: its process ended with ${signal ?? `exit code ${code}`}`));

  return {
    async ask(call, seconds, subject) {
      const answer =
        ended ??
        (await new Promise<GeneratorReply>((resolve) => {
          settle = resolve;
          // If it cannot be sent, the process has ended, and `close` says how.
          child.send({ call, seconds } satisfies GeneratorRequest, () => {});
        }));
      if ('failure' in answer) throw new InputError(`${subject} ${answer.failure.replace(/\.$/, '')}.`);
      return deserialize(answer.serialized);
    },
    end: () => end('was stopped'),
  };
}
