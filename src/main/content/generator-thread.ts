// Runs a user's module in a thread that can be ended, whatever the module does.
import { Worker } from 'node:worker_threads';
import { InputError, messageOf } from '../../core/input-error';
import type { GeneratorCall } from '../../core/runner/generators/plug-in';
import { BUILT } from '../installation';
import type { WorkerAnswer } from './generator-worker';

const MEMORY_MIB = 1024;

export interface GeneratorThread {
  /** One question at a time. `subject` starts the message of the InputError that any failure becomes. */
  ask(call: GeneratorCall | null, seconds: number, subject: string): Promise<unknown>;
  end(): void;
}

export function startThread(file: string, seed: number): GeneratorThread {
  const worker = new Worker(BUILT.generatorWorker, {
    workerData: { file, seed },
    stdout: true,
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_MIB },
  });
  // Standard output is kept for the command's result.
  worker.stdout.on('data', (text) => process.stderr.write(text));
  let death: string | null = null;
  let settle: ((answer: WorkerAnswer) => void) | null = null;

  function die(failure: string): void {
    death ??= failure;
    settle?.({ failure: death });
    void worker.terminate();
  }

  worker.on('message', (answer) => settle?.(answer));
  worker.on('error', (error) => die(`crashed: ${messageOf(error)}`));
  worker.on('exit', (code) => die(`ended its thread with process.exit(${code})`));

  return {
    async ask(call, seconds, subject) {
      const advice = call ? ', and was ended. If it is only slow, raise generator.timeout' : ' while loading';
      // Through the event loop once more: an answer may be waiting behind a long spell of simulation.
      const timer = setTimeout(() => {
        const waiting = settle;
        setImmediate(() => settle && settle === waiting && die(`gave no answer in ${seconds} s${advice}`));
      }, 1000 * seconds);
      const answer = await new Promise<WorkerAnswer>((resolve) => {
        settle = resolve;
        if (death) resolve({ failure: death });
        else worker.postMessage(call);
      });
      settle = null;
      clearTimeout(timer);
      if ('failure' in answer) throw new InputError(`${subject} ${answer.failure.replace(/\.$/, '')}.`);
      return answer.value;
    },
    end: () => die('was stopped'),
  };
}
