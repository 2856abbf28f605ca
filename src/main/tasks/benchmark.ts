import type { BenchmarkResult } from '../../bridge/calls/benchmark';
import type { OnProgress } from '../../bridge/wire';
import { resolveConfig } from '../../core/registry/presets';
import type { PlugInInfo } from '../../core/runner/model/plug-in-info';
import { allowPlugIn } from '../plug-ins/registry';

export const BENCHMARK_TASKS = {
  async benchmark(opened: { info: PlugInInfo; file: string }[], onProgress: OnProgress): Promise<BenchmarkResult> {
    const { benchmarkDetectors } = await import('../benchmark');
    for (const { info, file } of opened) await allowPlugIn(file, info);
    const detectors = opened.map(({ info }) => info);
    return benchmarkDetectors(detectors, resolveConfig('default'), onProgress);
  },
};
