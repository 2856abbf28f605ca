// The built command line, so that start-up, the report and the file system all count.
import path from 'node:path';
import { type Benchmark, fastestMs, type Measurement } from './benchmark';
import { measureCommand } from './command';

let sweeps = 0;

/** Of two cells. Returns the most memory that it held, in MiB. */
function sweep(scratch: string, runs: number, metres: number, jobs: number): number {
  const args = ['sweep', '--vary', 'spawner.density=15,40', '--seeds', runs / 2, '--distance', metres, '--jobs', jobs];
  return measureCommand([...args, '--out', path.join(scratch, String(sweeps++))]).peakMiB;
}

async function speedUp(scratch: string, quick: boolean): Promise<Measurement> {
  const [runs, metres] = quick ? [4, 200] : [20, 3000];
  const times = await fastestMs(quick ? 1 : 3, ...[1, 2].map((jobs) => () => sweep(scratch, runs, metres, jobs)));
  const [one, two] = times.map((ms) => (ms / 1000).toFixed(1));
  return {
    what: 'Speed of two jobs against one',
    value: times[0] / times[1],
    unit: '×',
    atLeast: 1.7,
    basis: `${runs} runs of ${metres} m: ${one} s with one job, ${two} s with two, start-up and report included`,
  };
}

function memoryGrowth(scratch: string, quick: boolean): Measurement {
  const [few, many, metres] = quick ? [2, 8, 100] : [100, 1000, 300];
  const [small, large] = [few, many].map((runs) => sweep(scratch, runs, metres, 2));
  return {
    what: `Peak memory of ${many} runs against ${few}`,
    value: large / small,
    unit: '×',
    atMost: 1.2,
    basis: `${Math.round(small)} MiB and ${Math.round(large)} MiB resident, with two jobs and runs of ${metres} m`,
  };
}

export const benchmark: Benchmark = {
  title: 'Sweeps',
  long: true,
  run: async ({ quick, scratch }) => [await speedUp(scratch, quick), memoryGrowth(scratch, quick)],
};
