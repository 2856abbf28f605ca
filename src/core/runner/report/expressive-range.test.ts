import fc from 'fast-check';
import { expect, test } from 'vitest';
import { binSpan, rangeTable } from '../../analysis/range-chart';
import { resolveConfig } from '../../registry/presets';
import { binTiles } from '../measures/bins';
import { TILE_MEASURES } from '../measures/list';
import { expressiveRange } from './expressive-range';
import { tile } from './testing/logs';

test('tiles are counted in their bins, each of which previews its first', () => {
  const tiles = [
    [2, 0.3],
    [2, 0.399],
    [5, 1],
    [0, null],
  ].map(([objects, asymmetry], i) => ({ seed: 7, event: tile(i + 1, 'forest', []), measures: { objects, asymmetry } }));
  const set = { config: resolveConfig('default'), shapes: new Map(), measures: TILE_MEASURES, tiles };
  const { chart, previews, leftOut } = expressiveRange(set, 'objects', 'asymmetry');
  expect([...rangeTable(chart).rows()]).toEqual([
    ['Objects', 2, 2, 'Asymmetry', 0.3, 0.4, 2],
    ['Objects', 5, 5, 'Asymmetry', 0.9, 1, 1],
  ]);
  expect(previews.map(({ index }) => index)).toEqual([1, 3]);
  expect(leftOut).toBe(1);
});

test.each([
  ['objects', 1, 5000],
  ['narrowestOpening', 1000, 200_000],
  ['asymmetry', 1000, 1000],
])('every value of %s lies within the bin that it is given', (measure, parts, max) => {
  fc.assert(
    fc.property(fc.array(fc.nat(max), { minLength: 1 }), (amounts) => {
      const tiles = amounts.map((amount) => ({ [measure]: amount / parts }));
      const { axis, binOf } = binTiles(
        TILE_MEASURES.find(({ name }) => name === measure),
        tiles,
      );
      expect(axis.edges.length).toBeLessThanOrEqual(15);
      for (const one of tiles) {
        const [low, high] = binSpan(axis, binOf(one));
        expect(low <= one[measure] && one[measure] <= high).toBe(true);
      }
    }),
    { seed: 1 },
  );
});
