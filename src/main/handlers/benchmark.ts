import type { BENCHMARK_CALLS } from '../../bridge/calls/benchmark';
import { fileOfPlugIn } from '../plug-ins/registry';
import type { Handlers } from './context';

export const benchmarkHandlers: Handlers<typeof BENCHMARK_CALLS> = {
  runBenchmark({ detectors }, { tasks, signal, onProgress }) {
    const opened = detectors.map((info) => ({ info, file: fileOfPlugIn(info) }));
    return tasks.run('benchmark', opened, { worker: 'benchmark', signal, onProgress });
  },
};
