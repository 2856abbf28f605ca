// The thread in which a user's generator runs. It answers each message once: null asks for the declaration.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { parentPort, workerData } from 'node:worker_threads';
import type { Generator } from '../../../types/generator';
import { randomStream } from '../../core/math/random';
import { type GeneratorCall, tileRandom } from '../../core/runner/generators/plug-in';

/** A failure completes a sentence that starts with the generator and the tile. */
export type WorkerAnswer = { value: unknown } | { failure: string };

const { file, seed } = workerData as { file: string; seed: number };
let loaded: Promise<{ default?: Generator }> | undefined;

/** What was thrown, and the first place in the user's own code. */
function describe(thrown: unknown): string {
  if (!(thrown instanceof Error)) return inspect(thrown);
  const ours = path.dirname(import.meta.url);
  const frame = thrown.stack
    ?.split('\n')
    .find((line) => /:\d+:\d+\)?$/.test(line) && !/\bnode:/.test(line) && !line.includes(ours));
  const place = /([^/\\]+):(\d+):\d+\)?$/.exec(frame ?? '');
  return `${thrown.name}: ${thrown.message}${place ? ` (${place[1]}, line ${place[2]})` : ''}`;
}

async function answer(call: GeneratorCall | null): Promise<WorkerAnswer> {
  // Seeded, so that a library which draws from it repeats too.
  Math.random = randomStream(seed, 'Math.random', call?.tile.index ?? 0);
  loaded ??= import(/* @vite-ignore */ pathToFileURL(file).href);
  let generator: Generator | undefined;
  try {
    generator = (await loaded).default;
  } catch (error) {
    const hint = error instanceof SyntaxError ? `. "node --check ${path.basename(file)}" shows where` : '';
    return { failure: `could not be loaded: ${describe(error)}${hint}` };
  }
  if (typeof generator?.generate !== 'function') {
    return { failure: 'has no generate function, expected "export default { generate(tile, random, params) { … } }"' };
  }
  try {
    if (!call) return { value: { apiVersion: generator.apiVersion, name: generator.name, params: generator.params } };
    return { value: await generator.generate(call.tile, tileRandom(call.seed, call.tile.index), call.params) };
  } catch (error) {
    return { failure: `threw ${describe(error)}` };
  }
}

parentPort?.on('message', async (call: GeneratorCall | null) => {
  const reply = await answer(call);
  try {
    parentPort?.postMessage(reply);
  } catch {
    parentPort?.postMessage({ failure: 'gave something that is not plain data, such as a function' });
  }
});
