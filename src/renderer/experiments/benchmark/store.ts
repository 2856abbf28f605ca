// The benchmark's detectors, its run and its last result. They outlast the page, so the user can work elsewhere meanwhile.
import { create } from 'zustand';
import type { BenchmarkResult } from '../../../bridge/calls/benchmark';
import type { Progress } from '../../../bridge/wire';
import { type Leaderboard, leaderboardOf } from '../../../core/benchmark/leaderboard';
import type { PlugInInfo } from '../../../core/runner/model/plug-in-info';
import { bridge } from '../../host';
import { attempt } from '../../stores/toasts';

export interface Scored extends BenchmarkResult {
  board: Leaderboard;
}

interface Benchmark {
  detectors: PlugInInfo[];
  job: { progress: Progress; cancel(): void } | null;
  scored: Scored | null;
}

export const useBenchmark = create<Benchmark>(() => ({ detectors: [], job: null, scored: null }));

export function removeDetector(name: string): void {
  useBenchmark.setState(({ detectors }) => ({ detectors: detectors.filter((one) => one.name !== name) }));
}

/** It replaces one of the same name, so that an edited file can be added again. */
export function addDetector(info: PlugInInfo): void {
  removeDetector(info.name);
  useBenchmark.setState(({ detectors }) => ({ detectors: [...detectors, info] }));
}

export async function startBenchmark(): Promise<void> {
  const controller = new AbortController();
  const onProgress = (progress: Progress): void =>
    useBenchmark.setState({ job: { progress, cancel: () => controller.abort() } });
  onProgress({ label: 'Starting', fraction: null });
  await attempt(async () => {
    const { detectors } = useBenchmark.getState();
    const result = await bridge().call('runBenchmark', { detectors }, { signal: controller.signal, onProgress });
    useBenchmark.setState({ scored: { ...result, board: leaderboardOf(result.run) } });
  });
  useBenchmark.setState({ job: null });
}
