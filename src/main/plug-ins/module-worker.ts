// The thread in which a JavaScript plug-in runs. It answers each request once.
import { pathToFileURL } from 'node:url';
import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { randomStream } from '../../core/math/random';
import { tileRandom } from '../../core/runner/generators/plug-in';
import { describeThrown, placeOfFunction, placeOfSyntaxError } from './module-places';
import {
  type Answer,
  FUNCTION_NAMES,
  type Launch,
  MAX_ANSWER_MIB,
  type Reply,
  type Request,
  streamLabels,
  withPlace,
} from './protocol';
import { sourceFiles } from './sources';
import { createWorlds, timed } from './worlds';

const SIGNATURES = {
  generator: 'generate(tile, random, params)',
  detector: 'detect(stretch, world, params)',
  metric: 'measure(tile, world, params)',
};

const { kind, file, seed } = workerData as Launch;
const askWithWorld = createWorlds();
let plugIn: Record<string, unknown> | undefined;

async function describe(): Promise<Reply> {
  const files = await sourceFiles(file);
  try {
    plugIn = (await import(/* @vite-ignore */ pathToFileURL(file).href)).default;
  } catch (error) {
    const place = error instanceof SyntaxError ? placeOfSyntaxError(files) : undefined;
    return { failure: `could not be loaded: ${withPlace(describeThrown(error), place)}` };
  }
  const defined = plugIn?.[FUNCTION_NAMES[kind]];
  if (!plugIn || typeof defined !== 'function') {
    return {
      failure: `has no ${FUNCTION_NAMES[kind]} function, expected "export default { ${SIGNATURES[kind]} { … } }"`,
    };
  }
  const { apiVersion, name, params, unit, help } = plugIn;
  const value = { apiVersion, name, params, unit, help, files: plugIn.files };
  return { value, micros: 0, place: placeOfFunction(defined, files) };
}

async function answer({ call, catalogue }: Request): Promise<Reply> {
  // Math.random is seeded, so that plug-ins which use it, or use a library that does, are reproducible.
  Math.random = randomStream(seed, 'Math.random', ...streamLabels(call));
  if (call.call === 'describe') return describe();
  const run = (first: unknown, second: unknown): Promise<Answer> =>
    timed(() => (plugIn as Record<string, (...values: unknown[]) => unknown>)[call.call](first, second, call.params));
  try {
    if (call.call === 'generate') return await run(call.tile, tileRandom(seed, call.tile.index));
    const section = call.call === 'detect' ? call.stretch : call.tile;
    return await askWithWorld(section, catalogue, (world) => run(section, world));
  } catch (error) {
    return { failure: `threw ${describeThrown(error)}` };
  }
}

function checkSendable(reply: Reply): Reply {
  try {
    const mib = Math.ceil(serialize(reply).length / 2 ** 20);
    return mib <= MAX_ANSWER_MIB
      ? reply
      : { failure: `gave ${mib} MiB of data, expected at most ${MAX_ANSWER_MIB} MiB` };
  } catch {
    return { failure: 'gave something that is not plain data, such as a function' };
  }
}

// Such as an error in a timer's callback. The supervisor would get it too, but could not tell our frames from the user's.
process.on('uncaughtException', (error) => parentPort?.postMessage({ failure: `crashed: ${describeThrown(error)}` }));

parentPort?.on('message', async (request: Request) => {
  const reply = checkSendable(await answer(request));
  // The process may be killed as soon as it has answered, and what it printed would be lost.
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
  }
  parentPort?.postMessage(reply);
});
parentPort?.postMessage('ready');
