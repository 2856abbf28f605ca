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
