// A run must keep its digest for as long as its scenario keeps its simulationVersion.
// After raising a version, add the digests that the failing test prints to fixtures/golden-digests.json.
import { expect, test } from 'vitest';
import slalom from '../../../examples/slalom.mjs';
import golden from '../../../fixtures/golden-digests.json';
import { tileRandom } from '../runner/generators/plug-in';
import { runnerContent } from '../runner/model/content';
import { parseDeclaration } from '../runner/model/plug-in-info';
import { advanceTo, startSession } from '../session/session';
import { courseOf, headerOf, services, TRACK } from '../testing/record';
import { PRESETS, resolveConfig } from './presets';
import { SCENARIOS } from './scenarios';

const course = courseOf({
  ground: [
    { x: TRACK, z: [0, 70] },
    { x: TRACK, z: [76, 200] },
  ],
  obstacles: [
    { shape: 'box', position: [0, 0.4, 20], size: [30, 0.8, 1] },
    { shape: 'cylinder', position: [1, 1.5, 45], size: [2, 3, 2] },
  ],
});
const generator = parseDeclaration(slalom, 'slalom.mjs', '0'.repeat(64));
const callGenerator = async ({ tile, seed, params }) => slalom.generate(tile, tileRandom(seed, tile.index), params);

const RUNS = [
  ...[...PRESETS.keys()].map((preset) => ({ name: preset, preset, content: null })),
  { name: 'course', preset: 'default', content: runnerContent(course) },
  { name: 'generator', preset: 'default', content: { ...runnerContent(), source: { kind: 'generator', generator } } },
];

async function digestOf(scenario, { preset, content }) {
  const header = { ...headerOf({ preset, seed: 7, duration: 10 }), ...(content && { content }) };
  const events = [];
  const session = await startSession(scenario, header, { ...services, callGenerator }, (event) => events.push(event));
  await advanceTo(session, Infinity).finally(() => session.dispose());
  return events.at(-1).digest;
}

test.each(SCENARIOS)('$name gives the golden digests of simulation version $simulationVersion', async (scenario) => {
  const actual = {};
  for (const run of RUNS.filter(({ preset }) => resolveConfig(preset).scenario === scenario.name))
    actual[run.name] = await digestOf(scenario, run);

  const expected = golden[scenario.name]?.[scenario.simulationVersion];
  const advice = expected ? 'The simulation has changed. Undo that, or raise simulationVersion and add' : 'Add';
  const message = `${advice} these to fixtures/golden-digests.json:\n${JSON.stringify(actual, null, 2)}\n`;
  expect(actual, message).toEqual(expected);
});
