// The built command line, run as a user runs it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '../../scripts/lib/checkout.mjs';

export const BIN = path.join(ROOT, 'bin/outrider.js');

export function runOutrider(args: string[], cwd?: string, env = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
    timeout: 150_000,
  });
  return { status, stdout, stderr };
}

/** For a command that keeps running. */
export function startOutrider(args: string[], cwd?: string, env = {}) {
  const child = spawn(process.execPath, [BIN, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, 'close').then(([status]) => ({ status, ...output }));
  return {
    output,
    exited,
    /** The first match of `pattern` in what it prints there. */
    async printed(name: 'stdout' | 'stderr', pattern: RegExp) {
      while (!pattern.test(output[name])) {
        const ended = await Promise.race([once(child[name], 'data').then(() => null), exited]);
        if (ended && !pattern.test(output[name])) throw new Error(`Outrider ended early: ${JSON.stringify(ended)}`);
      }
      return output[name].match(pattern)[0];
    },
    stop(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return exited;
    },
  };
}

export async function startBrowserHost(library: string, args: string[] = [], env = {}) {
  const host = startOutrider(['open', '--browser', '--json', '--library', library, ...args], undefined, env);
  return { ...host, url: JSON.parse(await host.printed('stdout', /.*\n/)).url as string };
}

/** What a command, split at its spaces, prints with --json. */
export function jsonOf(folder, command, expectedStatus = 0, env = {}) {
  const { status, stdout, stderr } = runOutrider([...command.split(' '), '--json'], folder, env);
  expect(status, stderr).toBe(expectedStatus);
  return JSON.parse(stdout);
}
