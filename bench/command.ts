// Runs a built command line, so that start-up and every thread count.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { BUILT } from '../src/main/installation';

/** Loaded into the process that is measured. Its figures cover the worker threads too. */
const REPORT_USAGE = `import { writeSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Usage {
  seconds: number;
  cpuSeconds: number;
  peakMiB: number;
}

/** `root` is a built checkout. */
export function measureCommand(args: readonly (string | number)[], root = BUILT.root): Usage {
  const node = [
    `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`,
    path.join(root, 'bin/outrider.js'),
  ];
  const startMs = performance.now();
  const { status, output } = spawnSync(process.execPath, [...node, ...args.map(String)], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - startMs) / 1000;
  if (status !== 0) throw new Error(`outrider ${args.join(' ')} failed in ${root}: ${output[2]}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(String(output[3]));
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMiB: maxRSS / 1024 };
}

export function describeUsage({ seconds, cpuSeconds, peakMiB }: Usage): string {
  return `${seconds.toFixed(1)} s (${cpuSeconds.toFixed(1)} s of CPU) and ${Math.round(peakMiB)} MiB`;
}
