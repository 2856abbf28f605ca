// The main thread of a generator's process. The user's code runs in a worker, so this thread is always free
// to enforce the limits on time and memory, and to end the process when Outrider has gone.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { BUILT } from '../installation';
import { type GeneratorReply, type GeneratorRequest, killProcessGroup } from './generator-protocol';

const MAX_MEMORY_MIB = 1024;
/** Memory fills at a few MiB a millisecond, so a generator gets little past the limit in this time. */
const MEMORY_CHECK_MS = 20;
const OUT_OF_MEMORY = `used more than ${MAX_MEMORY_MIB / 1024} GiB of memory, and was ended`;

const exit = (): void => killProcessGroup(process.pid);
process.on('disconnect', exit).on('exit', exit);
if (!process.connected) exit();
// Slurm and Windows signal every process. Outrider decides when this one ends, so that its log says "stopped".
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

const [file, seed] = process.argv.slice(2);
const startBytes = process.memoryUsage.rss();
const worker = new Worker(BUILT.generatorWorker, {
  workerData: { file, seed: Number(seed) },
  // This makes V8 collect garbage in time. It does not cover typed arrays or WebAssembly.
  resourceLimits: { maxOldGenerationSizeMb: MAX_MEMORY_MIB },
});
let timer: NodeJS.Timeout | undefined;

function send(answer: GeneratorReply): void {
  clearTimeout(timer);
  process.send?.(answer, () => 'failure' in answer && exit());
}

function checkMemory(): void {
  if (process.memoryUsage.rss() - startBytes > MAX_MEMORY_MIB * 2 ** 20) send({ failure: OUT_OF_MEMORY });
}

setInterval(checkMemory, MEMORY_CHECK_MS);
worker.on('error', (error: NodeJS.ErrnoException) =>
  send({ failure: error?.code === 'ERR_WORKER_OUT_OF_MEMORY' ? OUT_OF_MEMORY : `crashed: ${error?.message ?? error}` }),
);
worker.on('exit', (code) => send({ failure: `ended its thread with process.exit(${code})` }));

// The worker's first message says that it is ready, so that its own start does not count against the time limit.
await once(worker, 'message');
worker.on('message', (answer: GeneratorReply) => {
  checkMemory();
  send(answer);
});
process.on('message', ({ call, seconds }: GeneratorRequest) => {
  const failure = `gave no answer in ${seconds} s${call ? '' : ' while loading'}, and was ended. If it is only slow, raise generator.timeout`;
  timer = setTimeout(send, 1000 * seconds, { failure });
  worker.postMessage(call);
});
