// Long unattended sessions, recorded as `outrider run` records them, and sampled on the way.
import { stat } from 'node:fs/promises';
import { Session } from 'node:inspector/promises';
import path from 'node:path';
import { scenarioNamed } from '../src/core/registry/scenarios';
import type { Overrides } from '../src/core/session/config';
import type { ChunkEvent } from '../src/core/session/events';
import { createReplay } from '../src/core/session/replay/replay';
import { renderReport } from '../src/main/documents';
import { recordSession } from '../src/main/headless';
import { openReplay } from '../src/main/replay/open-replay';
import { readWindow } from '../src/main/replay/read-window';
import { openLog, reduceLog } from '../src/main/storage/log-reader';
import { logIn } from '../src/main/storage/session-folder';
import { type Benchmark, fastestMs, type Measurement } from './benchmark';
import { benchHeader } from './sessions';
import { type Send, wasmMegabytes } from './wasm-memory';

const TENTHS = 10;
/** The last tenth is compared with the third, by which time the code is warm and results are no longer kept in memory. */
const EARLY_TENTH = 3;

interface Sample {
  /** Since the sample before. */
  cpuMsPerKm: number;
  /** Megabytes after garbage collection, array buffers included. */
  heap: number;
  wasm: Promise<number>;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function heapMegabytes(): number {
  gc?.();
  // The second collection frees the array buffers that the first one found.
  gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

function ownWasmMegabytes(): Promise<number> {
  const inspector = new Session();
  inspector.connect();
  return wasmMegabytes(inspector.post.bind(inspector) as unknown as Send).finally(() => inspector.disconnect());
}

/** A sample at the end of each tenth. */
async function recordAndSample(folder: string, preset: string, km: number, settings: Overrides): Promise<Sample[]> {
  const samples: Sample[] = [];
  let last = { km: 0, cpuMs: cpuMs() };
  await recordSession(benchHeader(preset, settings, { distance: km * 1000 }), folder, {
    onProgress({ label, fraction }) {
      if (!label.startsWith('Running') || !fraction || fraction * TENTHS < samples.length + 1) return;
      const cpuMsPerKm = (cpuMs() - last.cpuMs) / (km * fraction - last.km);
      const heap = heapMegabytes();
      samples.push({ cpuMsPerKm, heap, wasm: ownWasmMegabytes() });
      console.error(`  ${label}: ${heap.toFixed(1)} MB, ${Math.round(cpuMsPerKm)} ms per km`);
      last = { km: km * fraction, cpuMs: cpuMs() };
    },
  });
  return samples;
}

function growth(what: string, values: number[], unit: string, atMost: number): Measurement {
  return {
    what: `${what}, last tenth ÷ third tenth`,
    value: values[values.length - 1] / values[Math.min(EARLY_TENTH, values.length) - 1],
    unit: '×',
    atMost,
    basis: `${unit} by tenth: ${values.map((value) => value.toFixed(1)).join(', ')}`,
  };
}

/** Compares the median speed of the first and last kilometres. Collisions do not move a median. */
async function runSpeed(log: string, km: number): Promise<Measurement> {
  const [first, last]: number[][] = [[], []];
  for await (const batch of (await openLog(log)).batches()) {
    for (const { event } of batch) {
      if (event.type !== 'chunk') continue;
      const { distance, poses } = event as ChunkEvent;
      if (distance <= 1000) first.push(...poses.speed);
      if (distance > (km - 1) * 1000) last.push(...poses.speed);
    }
  }
  const [early, late] = [first, last].map((speeds) => speeds.sort((a, b) => a - b)[speeds.length >> 1]);
  return {
    what: 'Run speed, last kilometre against first',
    value: 100 * Math.abs(late / early - 1),
    unit: '%',
    atMost: 0.01,
    basis: `median speed, measured from positions: ${late.toFixed(3)} against ${early.toFixed(3)} m/s`,
  };
}

async function opening(log: string): Promise<Measurement> {
  const before = heapMegabytes();
  const startMs = performance.now();
  const { results } = await reduceLog(log);
  const { distance } = results.summary();
  const summaryMs = performance.now() - startMs;
  const held = heapMegabytes() - before;
  const [pdfMs, replayMs] = await fastestMs(
    1,
    () => renderReport(results, {}, () => {}),
    async () => {
      const { header, index } = await openReplay(log, { mayCache: false });
      const replay = createReplay(scenarioNamed(header.scenario), header, index, (span) => readWindow(log, span));
      await replay.seek(replay.lastTick);
    },
  );
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;
  const size = `${Math.round((await stat(log)).size / 1e6)} MB log of ${Math.round(distance)} m`;
  return {
    what: 'Opening its summary, its PDF and its replay at the last tick',
    value: (summaryMs + pdfMs + replayMs) / 1000,
    unit: ' s',
    basis: `${seconds(summaryMs)}, ${seconds(pdfMs)} and ${seconds(replayMs)}, from a ${size}; its results take ${Math.round(held)} MB`,
  };
}

async function measureLongRun(folder: string, preset: string, km: number, isBare: boolean): Promise<Measurement[]> {
  const samples = await recordAndSample(folder, preset, km, { 'oracle.enabled': !isBare, 'scenery.enabled': !isBare });
  const column = (name: 'heap' | 'cpuMsPerKm'): number[] => samples.map((sample) => sample[name]);
  const measurements = [
    growth('JS memory', column('heap'), 'MB', 1.1),
    growth('WebAssembly memory', await Promise.all(samples.map(({ wasm }) => wasm)), 'MB', 1.1),
    growth('CPU time per km', column('cpuMsPerKm'), 'ms', 1.25),
    await runSpeed(logIn(folder), km),
    await opening(logIn(folder)),
  ];
  const name = `${km} km of ${preset}, oracle and scenery ${isBare ? 'off' : 'on'}`;
  return measurements.map((measurement) => ({ ...measurement, what: `${name}. ${measurement.what}` }));
}

export const benchmark: Benchmark = {
  title: 'Long unattended sessions',
  long: true,
  run: async ({ quick, scratch }) => [
    ...(await measureLongRun(path.join(scratch, 'bare'), 'default', quick ? 10 : 1000, true)),
    ...(await measureLongRun(path.join(scratch, 'platforms'), 'platforming', quick ? 10 : 1000, true)),
    ...(await measureLongRun(path.join(scratch, 'whole'), 'default', quick ? 2 : 100, false)),
  ],
};
