// Runs the benchmark with `reach` and the user's detectors, for the command line and the window.
import type { OnProgress } from '../bridge/wire';
import type { BenchmarkOrigin } from '../core/benchmark/report';
import { type BenchmarkRun, type Entrant, runBenchmark } from '../core/benchmark/run';
import { builtInInfo } from '../core/runner/detectors/built-in';
import { reachDetector } from '../core/runner/detectors/reach';
import { builtInCatalogue } from '../core/runner/model/content';
import { paramsOf, type ScorerInfo } from '../core/runner/model/plug-in-info';
import { generatorTimeout } from '../core/runner/model/settings/generator';
import type { Config } from '../core/session/settings';
import { APP_VERSION, describeHardware, systemClock } from './installation';
import { runScorer, type ScorerRun } from './plug-ins/runs';

/** A detector's random numbers follow from this, so that its scores repeat. */
const SEED = 1;

/** The detectors must be open. `config` gives only their parameters and their time limit. */
export async function benchmarkDetectors(
  detectors: readonly ScorerInfo[],
  config: Config,
  onProgress: OnProgress,
): Promise<{ run: BenchmarkRun; origin: BenchmarkOrigin }> {
  const catalogue = builtInCatalogue();
  const scorers: ScorerRun[] = [];
  const entrants: Entrant[] = [];
  try {
    for (const info of [builtInInfo(reachDetector), ...detectors.filter(({ name }) => name !== reachDetector.name)]) {
      const scorer = await runScorer('detector', info, { seed: SEED, timeoutSeconds: generatorTimeout(config) });
      scorers.push(scorer);
      const params = paramsOf(config, 'detector', info);
      entrants.push({ info, params, ask: (stretch) => scorer.ask(stretch, catalogue, params) });
    }
    const origin = { date: systemClock.wallClock(), appVersion: APP_VERSION, hardware: describeHardware() };
    return { run: await runBenchmark(entrants, { clock: systemClock, onProgress }), origin };
  } finally {
    for (const scorer of scorers) scorer.end();
  }
}
