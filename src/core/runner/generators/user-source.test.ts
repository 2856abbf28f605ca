import fc from 'fast-check';
import { expect, test } from 'vitest';
import slalom from '../../../../examples/slalom.mjs';
import ruins, { collapse } from '../../../../examples/wave-function-collapse.mjs';
import { randomStream } from '../../math/random';
import { resolveConfig } from '../../registry/presets';
import { scenarioNamed } from '../../registry/scenarios';
import { createHeader, createResults } from '../../registry/sessions';
import { advanceTo, startSession } from '../../session/session';
import { verifySession } from '../../session/verify';
import { headerOf, services } from '../../testing/record';
import { runnerContent } from '../model/content';
import { hasGroundAt } from '../model/geometry';
import { parseDeclaration } from '../model/plug-in-info';
import { buildShapeLibrary } from '../model/shapes';
import { groundAround, normaliseOutput } from './output';
import { tileRandom } from './plug-in';
import { generatorFromLog } from './user-source';

const HASH = '0'.repeat(64);
const TILE = { index: 3, zStart: 288, zEnd: 384, x: [-9.14, 12.36] };
const shapes = buildShapeLibrary(runnerContent().catalogue);

function headerFor(generator, set = {}) {
  const content = {
    ...runnerContent(),
    source: { kind: 'generator', generator: parseDeclaration(generator, 'own.mjs', HASH) },
  };
  const { sessionId, appVersion, startedAt, hardware, display, ...plan } = headerOf({ duration: 4 });
  const config = resolveConfig('default', { 'ground.enabled': false, ...set });
  return createHeader({ ...plan, config, content }, { sessionId, appVersion, startedAt, hardware, display });
}

async function record(generator, input) {
  const [header, events] = [headerFor(generator), []];
  const callGenerator = async ({ tile, seed, params }) =>
    generator.generate(tile, tileRandom(seed, tile.index), params);
  const session = await startSession(scenarioNamed(header.scenario), header, { ...services, callGenerator }, (event) =>
    events.push(JSON.parse(JSON.stringify(event))),
  );
  session.input(input);
  await advanceTo(session, Infinity);
  session.dispose();
  return { header, events };
}

const verify = (header, events) =>
  verifySession(scenarioNamed(header.scenario), header, events, {
    ...services,
    callGenerator: generatorFromLog(events.values()),
  });

test('a slider reaches later tiles, and the log verifies without the generator unless it is altered', async () => {
  const { header, events } = await record(slalom, { type: 'setting', key: 'generator.params.gates', value: 5 });
  const outputs = events.filter(({ type }) => type === 'generated');
  expect([outputs[0], outputs.at(-1)].map(({ params, obstacles }) => [params.gates, obstacles.length])).toEqual([
    [2, 4],
    [5, 10],
  ]);
  expect(await verify(header, events)).toMatchObject({ outcome: 'match', complete: true });

  const results = createResults(header);
  for (const event of events) results.apply(event);
  expect(results.summary().metrics).toMatchObject({ spawnYield: null, prefabEntropy: null });

  expect(
    await verify(
      header,
      events.filter((event) => event !== outputs.at(-1)),
    ),
  ).toMatchObject({ outcome: 'mismatch' });
  outputs[1].obstacles[0].position[0] += 1;
  expect(await verify(header, events)).toMatchObject({ outcome: 'mismatch', tick: 0 });
});

test('parameters are settings, with defaults and ranges', () => {
  expect(headerFor(slalom, { 'generator.params.opening': 1.25 }).config.generator.params).toEqual({
    gates: 2,
    opening: 1.25,
    swing: 2,
    pits: true,
  });
  expect(() => headerFor(slalom, { 'generator.params.gates': 2.5 })).toThrow('expected a whole number from 0 to 8');
  expect(() => headerFor(slalom, { 'generator.params.gate': 2 })).toThrow('Did you mean "gates"?');
  expect(() => headerOf({ set: { 'generator.params.gates': 2 } })).toThrow('no generator was given');
});

test.each([
  [{ params: { a: 3 } }, 'parameter a: found 3, expected a declaration'],
  [{ params: { a: { default: 3, min: 0, max: 2 } } }, 'at default: found 3'],
  [{ params: { a: { default: 'x', choices: ['y'] } } }, 'expected one of choices'],
  [{ params: { 'a.b': { default: true } } }, 'a parameter named "a.b"'],
  [{ apiVersion: 2 }, 'Update Outrider'],
])('a bad declaration is refused (%#)', (declared, message) => {
  expect(() => parseDeclaration(declared, 'own.mjs', HASH)).toThrow(message);
});

const box = (more) => ({ obstacles: [{ position: [0, 1, 300], size: [1, 1, 1], ...more }] });
test.each([
  [undefined, 'generate returned nothing'],
  [{ obstacle: [] }, 'Unrecognized key'],
  [box({ position: [0, Number.NaN, 300] }), 'obstacles[0].position[1]: found NaN'],
  [box({ size: [1, 0, 1] }), 'obstacles[0].size[1]: found 0'],
  [box({ size: undefined }), 'found no size'],
  [box({ position: [0, 1, 40] }), 'add tile.zStart'],
  [box({ size: [1, 1, 65] }), 'from 267.5 to 332.5 m, expected it within 268 to 404 m'],
  [{ gaps: [{ z: [380, 390] }] }, 'gaps[0]: found it at z from 380 to 390'],
  [{ obstacles: new Array(2001) }, 'expected at most 2000'],
])('invalid output is refused (%#)', (output, message) => {
  expect(() => normaliseOutput(output, TILE, shapes, 'Tile 3')).toThrow(message);
});

test('there is ground exactly where there is no gap', () => {
  const span = fc
    .tuple(fc.integer({ min: -2, max: 9 }), fc.integer({ min: 1, max: 6 }))
    .map(([from, length]) => [from, from + length]);
  const property = fc.property(fc.array(fc.record({ x: span, z: span }), { maxLength: 6 }), (gaps) => {
    const ground = groundAround({ x: [0, 10], z: [0, 10] }, gaps);
    for (let cell = 0; cell < 100; cell++) {
      const [x, z] = [(cell % 10) + 0.5, Math.floor(cell / 10) + 0.5];
      expect(ground.filter((rect) => hasGroundAt([rect], x, z))).toHaveLength(hasGroundAt(gaps, x, z) ? 0 : 1);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('the collapse leaves every pair of neighbours with matching sockets', () => {
  const pieces = ['....', 'w.w.', '.w.w', 'ww..', '.ww.', '..ww', 'w..w'].map((sockets) => ({ sockets, weight: 1 }));
  const grids = [1, 2, 3, 4, 5].map((seed) => collapse(6, 8, pieces, randomStream(seed))).filter(Boolean);
  expect(new Set(grids.map(String)).size).toBeGreaterThan(2);
  for (const grid of grids) {
    for (const [row, line] of grid.entries()) {
      for (const [column, sockets] of line.entries()) {
        expect([sockets[1], sockets[2]]).toEqual([grid[row + 1]?.[column][3] ?? '.', line[column + 1]?.[0] ?? '.']);
      }
    }
  }
});

test.each([0, 20])('the ruins are valid with both weights at %d', (weight) => {
  const output = ruins.generate(TILE, tileRandom(1, 3), { walls: weight, pools: weight, height: 2 });
  const { obstacles, gaps } = normaliseOutput(output, TILE, shapes, 'Tile 3');
  expect([obstacles.length > 0, gaps.length > 0]).toEqual([weight > 0, weight > 0]);
});
