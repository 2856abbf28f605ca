// The main thread of a plug-in's process. The user's code runs in a worker or in another program, so this thread is
// always free to enforce the limits on time and memory, and to end them all when Outrider has gone.
import { setTimeout as sleep } from 'node:timers/promises';
import { startModule } from './module-runtime';
import { startProgram } from './program-runtime';
import { killProcessGroup, type Launch, type Reply, type Request, withPlace } from './protocol';

const MAX_MEMORY_MIB = Number(process.env.OUTRIDER_PLUG_IN_MIB) || 1024;
/** Memory fills at a few MiB a millisecond, so a plug-in gets little past the limit in this time. */
const MEMORY_CHECK_MS = 20;
/** Code that is stuck in a native call may never say where it is. */
const INTERRUPT_MS = 500;

const exit = (): void => killProcessGroup(process.pid);
process.on('disconnect', exit).on('exit', exit);
if (!process.connected) exit();
// Slurm and Windows signal every process. Outrider decides when this one ends, so that its log says "stopped".
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});

const launch: Launch = JSON.parse(process.argv[2]);
let timer: NodeJS.Timeout | undefined;
let isStopping = false;

function send(reply: Reply): void {
  clearTimeout(timer);
  process.send?.(reply, () => 'failure' in reply && exit());
}

async function stop(problem: string, remedy: string): Promise<void> {
  if (isStopping) return;
  isStopping = true;
  const place = await Promise.race([runtime.currentPlace(), sleep(INTERRUPT_MS, undefined)]);
  send({ failure: `${withPlace(`${problem}, and was ended`, place)}. ${remedy}` });
}

function stopForMemory(): Promise<void> {
  const limit = MAX_MEMORY_MIB % 1024 === 0 ? `${MAX_MEMORY_MIB / 1024} GiB` : `${MAX_MEMORY_MIB} MiB`;
  return stop(`used more than ${limit} of memory`, 'If it needs more, set OUTRIDER_PLUG_IN_MIB');
}

function onReply(reply: Reply): void {
  if (!isStopping) send(reply);
}

const runtime = launch.program
  ? startProgram(launch, launch.program, onReply)
  : await startModule(launch, onReply, { mib: MAX_MEMORY_MIB, onExceeded: stopForMemory });

process.on('message', async (request: Request) => {
  const problem = `gave no answer in ${request.seconds} s${request.call.call === 'describe' ? ' while loading' : ''}`;
  timer = setTimeout(stop, 1000 * request.seconds, problem, 'If it is only slow, raise generator.timeout');
  runtime.send(request);
});

while (!isStopping) {
  const start = performance.now();
  if ((await runtime.bytes()) > MAX_MEMORY_MIB * 2 ** 20) await stopForMemory();
  // Outside Linux, measuring another process means running a program, which must not take up a core.
  await sleep(Math.max(MEMORY_CHECK_MS, 10 * (performance.now() - start)));
}
