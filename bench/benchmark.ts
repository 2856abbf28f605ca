// What a benchmark file exports. Each figure compares two things measured in the same run, so it means something on any machine.
export interface Measurement {
  what: string;
  value: number;
  /** "×" for a ratio. */
  unit: string;
  atMost?: number;
  atLeast?: number;
  /** The measurements behind the figure. */
  basis: string;
}

export interface BenchmarkOptions {
  /** A small size, to see that the benchmark works. Its figures mean little. */
  quick: boolean;
  /** An empty folder, removed afterwards. */
  scratch: string;
}

export interface Benchmark {
  title: string;
  /** Takes many minutes, so it runs only when asked for by name. */
  long?: boolean;
  run(options: BenchmarkOptions): Promise<Measurement[]>;
}

/** The fastest time of each task in milliseconds. The tasks are interleaved, so that background load affects all alike. */
export async function fastestMs(rounds: number, ...tasks: (() => unknown)[]): Promise<number[]> {
  const fastest = tasks.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [i, task] of tasks.entries()) {
      const startMs = performance.now();
      await task();
      fastest[i] = Math.min(fastest[i], performance.now() - startMs);
    }
  }
  return fastest;
}
