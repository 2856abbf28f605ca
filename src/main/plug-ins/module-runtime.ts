// Runs a JavaScript plug-in in a worker thread.
import { once } from 'node:events';
import { type Debugger, Session } from 'node:inspector';
import { Worker } from 'node:worker_threads';
import { BUILT } from '../installation';
import { placeInUserCode } from './module-places';
import type { Launch, Reply, Runtime } from './protocol';

/** Pauses the worker as a debugger would, which works even in a loop that never yields. */
function pauseWorker(): Promise<string | undefined> {
  const session = new Session();
  const urls = new Map<string, string>();
  session.connect();
  return new Promise((resolve) => {
    session.once('NodeWorker.attachedToWorker', ({ params: { sessionId } }) => {
      for (const [id, method] of ['Debugger.enable', 'Debugger.pause'].entries()) {
        session.post('NodeWorker.sendMessageToWorker', { sessionId, message: JSON.stringify({ id, method }) });
      }
    });
    session.on('NodeWorker.receivedMessageFromWorker', (received) => {
      const { method, params } = JSON.parse(received.params.message);
      if (method === 'Debugger.scriptParsed') urls.set(params.scriptId, params.url);
      if (method !== 'Debugger.paused') return;
      const frames = (params.callFrames as Debugger.CallFrame[]).map(({ location }) => ({
        file: urls.get(location.scriptId) ?? '',
        line: location.lineNumber + 1,
      }));
      resolve(placeInUserCode(frames));
    });
    session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  });
}

/** Resolves once the worker is ready, so that its own start does not count against the time limit. */
export async function startModule(
  launch: Launch,
  onReply: (reply: Reply) => void,
  memory: { mib: number; onExceeded(): void },
): Promise<Runtime> {
  const worker = new Worker(BUILT.plugInWorker, {
    workerData: launch,
    // This makes V8 collect garbage in time. It does not cover typed arrays or WebAssembly.
    resourceLimits: { maxOldGenerationSizeMb: memory.mib },
  });
  await once(worker, 'message');
  const startBytes = process.memoryUsage.rss();
  const bytes = (): number => process.memoryUsage.rss() - startBytes;
  worker.on('error', (error: NodeJS.ErrnoException) => {
    if (error?.code === 'ERR_WORKER_OUT_OF_MEMORY') memory.onExceeded();
    else onReply({ failure: `crashed: ${error?.message ?? error}` });
  });
  worker.on('exit', (code) => onReply({ failure: `ended its thread with process.exit(${code})` }));
  worker.on('message', (reply: Reply) => (bytes() > memory.mib * 2 ** 20 ? memory.onExceeded() : onReply(reply)));
  return { send: (request) => worker.postMessage(request), bytes: async () => bytes(), currentPlace: pauseWorker };
}
