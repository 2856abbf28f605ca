// The thread in which a user's generator runs. It answers each message once: null asks for the declaration.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { inspect } from 'node:util';
import { serialize } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import type { Generator } from '../../../types/generator';
import { randomStream } from '../../core/math/random';
import { type GeneratorCall, tileRandom } from '../../core/runner/generators/plug-in';
import type { GeneratorReply } from './generator-protocol';

/** A full tile takes under 1 MiB. Far more would only move the generator's memory into Outrider's process. */
const MAX_ANSWER_MIB = 16;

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

async function answer(call: GeneratorCall | null): Promise<GeneratorReply> {
  // Math.random is seeded, so that generators which use it, or use a library that does, are reproducible.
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
    if (!call) return pack({ apiVersion: generator.apiVersion, name: generator.name, params: generator.params });
    return pack(await generator.generate(call.tile, tileRandom(call.seed, call.tile.index), call.params));
  } catch (error) {
    return { failure: `threw ${describe(error)}` };
  }
}

function pack(value: unknown): GeneratorReply {
  try {
    const serialized = serialize(value);
    if (serialized.length <= MAX_ANSWER_MIB * 2 ** 20) return { serialized };
    return {
      failure: `gave ${Math.ceil(serialized.length / 2 ** 20)} MiB of data, expected at most ${MAX_ANSWER_MIB} MiB`,
    };
  } catch {
    return { failure: 'gave something that is not plain data, such as a function' };
  }
}

parentPort?.on('message', async (call: GeneratorCall | null) => {
  const reply = await answer(call);
  // The process may be killed as soon as it has answered, and what it printed would be lost.
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0) await new Promise((resolve) => stream.write('', resolve));
  }
  parentPort?.postMessage(reply);
});
parentPort?.postMessage('ready');
