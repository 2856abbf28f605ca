import { z } from 'zod';
import type { BenchmarkOrigin } from '../../core/benchmark/report';
import type { BenchmarkRun } from '../../core/benchmark/run';
import { plugInInfoSchema } from '../../core/runner/model/plug-in-info';
import { takes } from '../call';

export interface BenchmarkResult {
  run: BenchmarkRun;
  origin: BenchmarkOrigin;
}

export const BENCHMARK_CALLS = {
  /** The detectors must have been opened in this window. They run with their default parameters. */
  runBenchmark: takes(z.strictObject({ detectors: z.array(plugInInfoSchema) })).returns<BenchmarkResult>(),
};
