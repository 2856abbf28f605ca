import fc from 'fast-check';
import { expect, test } from 'vitest';
import { randomStream } from '../../math/random';
import { resolveConfig } from '../../registry/presets';
import { bandCapacity, bandDistributions } from '../generators/expectation';
import { pickSpots } from '../generators/spawner';
import { structureOf } from './structure';

const configOf = (set = {}) => resolveConfig('default', set);

function simulateCounts({ spawner, terrain }, tiles) {
  const area = { zStart: 0, zEnd: terrain.tileLength, ground: [{ x: terrain.xRange, z: [0, terrain.tileLength] }] };
  return Array.from({ length: tiles }, (_, tile) => pickSpots(area, spawner, randomStream(5, 'tile', tile)).length);
}

function expectMeanNear(counts, expected) {
  const mean = counts.reduce((sum, count) => sum + count, 0) / counts.length;
  const variance = counts.reduce((sum, count) => sum + (count - mean) * (count - mean), 0) / counts.length;
  expect(Math.abs(mean - expected)).toBeLessThan(4 * Math.sqrt(variance / counts.length) + 0.005);
}

test("the defaults give the paper's F1 to F3", () => {
  expect(structureOf(configOf())).toMatchObject({
    cells: 18,
    candidateCells: 14,
    maxObjectsPerTile: 8,
    saturationDensity: expect.closeTo(44.44, 1),
    rowsPerSegment: 21,
    raysPerRow: 44,
    maxRaysPerSegment: 924,
    raysPerClearSegment: 630,
    segmentsPerTile: 10,
    aerialInsideWindow: true,
    groundInsideWindow: true,
    expectationSamples: null,
  });
});

const DENSITIES = [5, 10, 25, 30, 35, 44, 50, 75, 90, 100];

test.each([
  ['objects', [1, 2, 5, 5.9777, 6.5384, 6.6401, 6.6401, 6.6401, 6.6401, 6.6401]],
  ['marked-cells', [0, 1, 2, 2.0368, 2.3864, 3.0154, 3.6802, 5.4711, 6.6401, 6.6401]],
])('the chain and simulated tiles give the known spawn response under quota %s', (quota, known) => {
  DENSITIES.forEach((density, i) => {
    const config = configOf({ spawner: { quota, density } });
    expect(structureOf(config).expectedObjectsPerTile).toBeCloseTo(known[i], 3.8);
    expectMeanNear(simulateCounts(config, 2000), known[i]);
  });
});

test('a saturated tile holds 5 to 8 objects with the known chances', () => {
  const config = configOf({ 'spawner.density': 100 });
  const [chances] = bandDistributions(config.spawner, config.terrain);
  const counts = simulateCounts(config, 10_000);
  [0.0223, 0.4169, 0.4591, 0.1017].forEach((known, i) => {
    expect(chances[5 + i]).toBeCloseTo(known, 3.8);
    expect(Math.abs(counts.filter((count) => count === 5 + i).length / counts.length - known)).toBeLessThan(0.02);
  });
});

test('counting marked cells saturates near 89%', () => {
  expect(structureOf(resolveConfig('released-build')).saturationDensity).toBeCloseTo((100 * 16) / 18);
});

test.each([
  [{ 'spawner.clearHalfWidth': 0 }, { candidateCells: 18, maxObjectsPerTile: 9, saturationDensity: 50 }],
  [{ 'spawner.xRange': [-3, 3] }, { cells: 12, candidateCells: 4, maxObjectsPerTile: 2 }],
  [{ 'spawner.bands': 3 }, { maxObjectsPerTile: 24, expectedObjectsPerTile: expect.closeTo(15, 3) }],
  [{ 'spawner.clearHalfWidth': 50 }, { candidateCells: 0, maxObjectsPerTile: 0, expectedObjectsPerTile: 0 }],
  [{ scanner: { width: 2.1, xStep: 0.3, rowGap: 3 } }, { raysPerRow: 8, rowsPerSegment: 5, maxRaysPerSegment: 40 }],
  [
    { 'ground.lookAhead': 700, 'terrain.tileLength': 50 },
    { groundInsideWindow: false, segmentsPerTile: 5 },
  ],
])('other settings give the answers worked by hand: %j', (set, expected) => {
  expect(structureOf(configOf(set))).toMatchObject(expected);
});

test('a grid too large for the chain is sampled, and says so', () => {
  const config = configOf({ 'spawner.xRange': [-30, 30], 'terrain.xRange': [-30, 30], 'spawner.density': 50 });
  const structure = structureOf(config);
  expect(structure.expectationSamples).toBe(10_000);
  expectMeanNear(simulateCounts(config, 500), structure.expectedObjectsPerTile);
});

test('for any spawner, simulated tiles have the expected mean and never exceed the bound', () => {
  const spawner = fc.record({
    density: fc.integer({ min: 0, max: 100 }),
    quota: fc.constantFrom('objects', 'marked-cells'),
    bands: fc.integer({ min: 1, max: 3 }),
    zJitter: fc.constantFrom(0, 5, 90),
    clearHalfWidth: fc.constantFrom(0, 0.6, 2, 3.5),
    xRange: fc.constantFrom([-4, 4], [-12, 3], [-7.1, 8]),
  });
  fc.assert(
    fc.property(spawner, (spawner) => {
      const config = configOf({ spawner });
      const structure = structureOf(config);
      const counts = simulateCounts(config, 1000);
      expectMeanNear(counts, structure.expectedObjectsPerTile);
      expect(Math.max(...counts)).toBeLessThanOrEqual(structure.maxObjectsPerTile);
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a band's capacity is the best of all arrangements", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1, maxLength: 11 }), (candidates) => {
      const allowed = candidates.reduce((bits, isCandidate, cell) => bits | (Number(isCandidate) << cell), 0);
      const ones = (bits) => bits.toString(2).replaceAll('0', '').length;
      const all = (1 << candidates.length) - 1;
      const best = { objects: 0, markedCells: 0 };
      for (let bits = 0; bits <= all; bits++) {
        if (bits & ~allowed || bits & (bits << 1)) continue;
        best.objects = Math.max(best.objects, ones(bits));
        best.markedCells = Math.max(best.markedCells, ones((bits | (bits << 1) | (bits >> 1)) & all));
      }
      expect(bandCapacity(candidates)).toEqual(best);
    }),
    { seed: 1 },
  );
});
