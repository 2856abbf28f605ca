// Speaks JSON Lines with a plug-in's program, as docs/plug-ins.md describes. Python's is resources/python/host.py.
import { spawn } from 'node:child_process';
import path from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import pidusage from 'pidusage';
import type { World } from '../../../types/content';
import { messageOf, quote } from '../../core/input-error';
import { randomIndex, randomStream } from '../../core/math/random';
import { parseLine, readLines } from './json-lines';
import {
  type Call,
  type Launch,
  MAX_ANSWER_MIB,
  placeText,
  type Reply,
  type Request,
  type Runtime,
  streamLabels,
  withPlace,
} from './protocol';
import { createWorlds } from './worlds';

/** Characters of standard error that are kept, to explain a crash. */
const KEPT_ERROR_LENGTH = 20_000;
/** Time for what an ended or interrupted program has printed to arrive. */
const PRINT_MS = 100;

const PYTHON_ENV = {
  // Otherwise the order of a set of strings differs from run to run.
  PYTHONHASHSEED: '0',
  PYTHONDONTWRITEBYTECODE: '1',
  PYTHONUNBUFFERED: '1',
  PYTHONIOENCODING: 'utf-8',
};

/** The innermost of the user's frames in the last stack that Python's faulthandler printed. */
function placeInPythonStack(printed: string): string | undefined {
  const stack = printed.split('(most recent call first):').slice(1).at(-1) ?? '';
  const frames = [...stack.matchAll(/^ {2}File "(.*)", line (\d+) in /gm)];
  const frame = frames.find(([, file]) => !/^<|[/\\](lib(64)?[/\\]python[\d.]*|Lib|python[/\\]host\.py$)\b/.test(file));
  return frame && placeText(frame[1], frame[2]);
}

function answerQuery(world: World | undefined, query: unknown, values: unknown): object {
  if (!world) return { error: 'Only a detector or a metric has a world, and only during a call.' };
  if (typeof query !== 'string' || !Object.hasOwn(world, query) || !Array.isArray(values)) {
    return { error: `Found the query ${quote(query)}, expected ${Object.keys(world).join(' or ')} with "arguments".` };
  }
  try {
    return { result: (world[query as keyof World] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

export function startProgram(
  { kind, seed }: Launch,
  { command: [program, ...programArguments], folder, isPython }: NonNullable<Launch['program']>,
  onReply: (reply: Reply) => void,
): Runtime {
  const { ELECTRON_RUN_AS_NODE: _ours, ...env } = process.env;
  const child = spawn(program, programArguments, {
    cwd: folder,
    env: isPython ? { ...env, ...PYTHON_ENV } : env,
    windowsHide: true,
  });
  const askWithWorld = createWorlds();
  const fail = (failure: string): void => onReply({ failure });
  const write = (message: object): unknown => child.stdin.write(`${JSON.stringify(message)}\n`);
  let pending: { world?: World; start: number; resolve(reply: Reply): void } | undefined;
  let printed = '';

  function onLine(line: string): void {
    const message = parseLine(line);
    if (!message || !['query', 'result', 'error'].some((key) => key in message)) {
      fail(`wrote ${quote(line)} to standard output, expected a line such as {"result": …}. Print to standard error`);
    } else if ('query' in message) write(answerQuery(pending?.world, message.query, message.arguments));
    else if (!pending) fail(`wrote ${quote(line)} when it had not been asked, expected one answer to each call`);
    else {
      const { result: value, error, micros = 1000 * (performance.now() - pending.start), place, imported } = message;
      if ('error' in message) pending.resolve({ failure: isPython ? String(error) : `failed: ${error}` });
      else if (typeof micros !== 'number' || !(micros >= 0 && micros < Infinity))
        fail(`gave ${quote(micros)} as micros, expected 0 or more`);
      else pending.resolve({ value, micros, ...(isPython && ({ place, imported } as object)) });
      pending = undefined;
    }
  }

  function ask(call: Call, world?: World): Promise<Reply> {
    const callSeed = randomIndex(randomStream(seed, 'plug-in', ...streamLabels(call)), 2 ** 31);
    write({ ...call, seed: callSeed, ...(call.call === 'describe' && { kind, sessionSeed: seed }) });
    return new Promise((resolve) => {
      pending = { world, start: performance.now(), resolve };
    });
  }

  async function send({ call, catalogue }: Request): Promise<void> {
    const reply = await (call.call === 'describe' || call.call === 'generate'
      ? ask(call)
      : askWithWorld(call.call === 'detect' ? call.stretch : call.tile, catalogue, (world) => ask(call, world)));
    // Outrider may kill this process as soon as it has the reply, so what was printed before it is passed on first.
    await setImmediate();
    onReply(reply);
  }

  readLines(child.stdout, MAX_ANSWER_MIB * 2 ** 20, onLine, () =>
    fail(`gave over ${MAX_ANSWER_MIB} MiB of data in one line, expected at most that`),
  );
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    process.stderr.write(text);
    printed = (printed + text).slice(-KEPT_ERROR_LENGTH);
  });
  // A write fails only if the program has ended, and `exit` says how.
  child.stdin.on('error', () => {});
  child.on('error', (error: NodeJS.ErrnoException) => {
    const remedy = isPython ? '. Install Python 3, or set OUTRIDER_PYTHON to its path' : '';
    fail(`could not be run: ${error.code === 'ENOENT' ? `found no program ${program}` : error.message}${remedy}`);
  });
  child.on('exit', async (code, signal) => {
    await sleep(PRINT_MS);
    const ending = `crashed: ${path.basename(program)} ended with ${signal ?? `exit code ${code}`}`;
    const [place, lastLines] = [isPython && placeInPythonStack(printed), printed.trim().split(/\r?\n/).slice(-3)];
    if (place) fail(withPlace(ending, place));
    else fail(lastLines[0] ? `${ending}. It last printed: ${lastLines.join(' ').slice(-400)}` : ending);
  });

  return {
    send,
    bytes: () =>
      pidusage(child.pid ?? Number.NaN).then(
        ({ memory }) => memory,
        // It has ended.
        () => 0,
      ),
    async currentPlace() {
      if (!isPython || process.platform === 'win32') return undefined;
      child.kill('SIGUSR1');
      await sleep(PRINT_MS);
      return placeInPythonStack(printed);
    },
  };
}
