import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createObjectIndex } from './object-index';

const z = fc.integer({ min: -100, max: 100 });
const object = fc.record({ from: z, length: fc.constantFrom(1, 40, 1001, 1e12), isRemoved: fc.boolean() });

test('objects of any length are found by their first 16 m within the range, then in the order they were added', () => {
  fc.assert(
    fc.property(fc.array(object, { maxLength: 20, size: 'max' }), z, fc.nat(100), (given, zStart, span) => {
      const objects = given.map((o, id) => ({
        ...o,
        id,
        bounds: { min: [0, 0, o.from], max: [0, 0, o.from + o.length] },
      }));
      const index = createObjectIndex();
      for (const placed of objects) index.add(placed);
      for (const placed of objects.filter(({ isRemoved }) => isRemoved)) index.remove(placed);
      const strip = ({ from }) => Math.floor(Math.max(from, zStart) / 16);
      const expected = objects
        .filter(({ from, length, isRemoved }) => !isRemoved && from <= zStart + span && from + length >= zStart)
        .sort((a, b) => strip(a) - strip(b));
      expect(index.between(zStart, zStart + span)).toEqual(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
