import { expect, test } from 'vitest';
import { createResults } from '../../registry/sessions';
import { recordSession } from '../../testing/record';
import { generateTiles } from '../testing/generate';

const isFault = ({ name }) => name.startsWith('fault-');
const kindOf = ({ ground, objects }) => (ground.length > 1 ? 'fault-pit' : objects.find(isFault)?.name);

test('faults come at the rate set, of all six kinds, and leave the rest of each tile alone', async () => {
  const [plain, faulty] = [await generateTiles({}, 1000), await generateTiles({ preset: 'faults' }, 1000)];
  expect(plain.filter(kindOf)).toEqual([]);
  expect(faulty.filter(kindOf).length).toBeCloseTo(500, -2);
  expect(new Set(faulty.map(kindOf).filter(Boolean)).size).toBe(6);
  expect(faulty.map(({ objects }) => objects.filter((object) => !isFault(object)))).toEqual(
    plain.map(({ objects }) => objects),
  );
});

test("faults count as objects, but not toward the spawner's yield", async () => {
  const { header, events } = await recordSession({ set: { faults: { rate: 100, kinds: ['hurdle'] } }, stopAt: 0 });
  const results = createResults(header);
  for (const event of events) results.apply(event);
  expect(results.summary()).toMatchObject({
    metrics: { spawnYield: 1, objectsPerTile: 6 },
    expectedObjectsPerTile: null,
  });
});

test('every pane fits between two rows of rays', async () => {
  const tiles = await generateTiles({ set: { faults: { rate: 100, kinds: ['pane'] } } }, 50);
  const panes = tiles.flatMap(({ objects }) => objects.filter(isFault));
  expect(panes).toHaveLength(49);
  for (const { position, size } of panes) {
    expect(Math.floor((position[2] - size[2] / 2) / 0.5)).toBe(Math.floor((position[2] + size[2] / 2) / 0.5));
  }
});

test.each([
  ['hurdle', [1.6, 2.3], ({ objects }) => objects.find(isFault).size[1]],
  ['pit', [10, 13], ({ ground }) => ground[1].z[0] - ground[0].z[1]],
  ['door', [0.9, 1.1], ({ objects }) => -2 * objects.find(isFault).position[0] - objects.find(isFault).size[0]],
  ['overhang', [1.6, 1.9], ({ objects }) => objects.find(isFault).position[1] - 1.25],
])('only the borderline preset gives a %s a size of %j m, a third of the time', async (kind, [min, max], sizeOf) => {
  async function share(preset) {
    const tiles = await generateTiles({ preset, set: { faults: { rate: 100, kinds: [kind] } } }, 301);
    const sizes = tiles.filter(kindOf).map(sizeOf);
    return sizes.filter((size) => size > min + 0.002 && size < max - 0.002).length / sizes.length;
  }
  expect(await share('faults')).toBe(0);
  expect(await share('borderline')).toBeCloseTo(1 / 3, 0.8);
});
