// What Outrider adds to each call of a user's detector: the round trip, less the time inside the user's function.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { sum } from '../src/core/analysis/statistics';
import { resolveConfig } from '../src/core/registry/presets';
import { createHeader } from '../src/core/registry/sessions';
import { builtInCatalogue, runnerContent } from '../src/core/runner/model/content';
import { scoringOf } from '../src/core/runner/report/results';
import { recordSession } from '../src/main/headless';
import { newOrigin } from '../src/main/installation';
import { openPlugIn } from '../src/main/plug-ins/registry';
import { runScorer } from '../src/main/plug-ins/runs';
import type { Stretch } from '../types/content';
import type { Benchmark, Measurement } from './benchmark';

const RAYS = 20;
const SOURCES = {
  'idle.py': 'def detect(stretch, world, params): return False',
  'idle.mjs': 'export default { detect: () => false };',
  'rays.py': `def detect(stretch, world, params):
    return all([world.raycast([i / 10, 9, stretch["zStart"]], [0, -1, 0]) for i in range(${RAYS})])`,
};

const catalogue = builtInCatalogue();

/** In both scopes, as a session asks. */
async function stretchesOf(preset: string, distance: number, scratch: string): Promise<Stretch[]> {
  const config = resolveConfig(preset, { 'oracle.enabled': false });
  const plan = { preset, seed: 1, limits: { distance, duration: null }, config, content: runnerContent() };
  const scoring = scoringOf(await recordSession(createHeader(plan, newOrigin(null)), path.join(scratch, preset)));
  const asker = { kind: 'detector' as const, name: 'idle', file: null, hash: '', params: {}, unit: '', help: '' };
  return scoring?.unanswered(asker).map(({ scene }) => scene() as Stretch) ?? [];
}

/** Mean milliseconds for each call, of the fastest round: in all, and inside the function. */
async function timeCalls(file: string, stretches: readonly Stretch[], rounds: number) {
  const run = await runScorer('detector', await openPlugIn('detector', file), { seed: 1 });
  let fastest = { total: Infinity, inside: 0 };
  try {
    // The first call starts the process.
    await run.ask(stretches[0], catalogue, {});
    for (let round = 0; round < rounds; round++) {
      const startMs = performance.now();
      let micros = 0;
      for (const stretch of stretches) micros += (await run.ask(stretch, catalogue, {})).micros;
      const total = (performance.now() - startMs) / stretches.length;
      if (total < fastest.total) fastest = { total, inside: micros / 1000 / stretches.length };
    }
  } finally {
    run.end();
  }
  return fastest;
}

export const benchmark: Benchmark = {
  title: 'Plug-ins',
  async run({ quick, scratch }) {
    const [distance, rounds] = quick ? [200, 1] : [2000, 5];
    for (const [name, code] of Object.entries(SOURCES)) await writeFile(path.join(scratch, name), code);
    const measurements: Measurement[] = [];
    for (const preset of ['default', 'dense']) {
      const stretches = await stretchesOf(preset, distance, scratch);
      const obstacles = sum(stretches.map((one) => one.obstacles.length + one.nearby.obstacles.length));
      const basis = `${stretches.length} calls, with ${Math.round(obstacles / stretches.length)} obstacles each`;
      const time = (name: string) => timeCalls(path.join(scratch, name), stretches, rounds);
      const [python, javaScript, rays] = [await time('idle.py'), await time('idle.mjs'), await time('rays.py')];
      const common = { unit: ' ms', basis };
      measurements.push(
        { what: `Added to a Python call on ${preset}`, value: python.total - python.inside, atMost: 2, ...common },
        { what: 'To a JavaScript call', value: javaScript.total - javaScript.inside, ...common },
        { what: `A ray from Python, at ${RAYS} a call`, value: rays.inside / RAYS, ...common },
      );
    }
    return measurements;
  },
};
