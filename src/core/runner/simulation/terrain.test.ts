import { expect, test } from 'vitest';
import { recordSession } from '../../testing/record';
import { themeAt } from '../generators/tile-source';
import { builtInCatalogue } from '../model/content';

const UNWATCHED = { 'aerial.enabled': false, 'ground.enabled': false };

test('tiles come at the interval until the track is long enough, and are destroyed after the delay', async () => {
  const { ofType, column } = await recordSession({ distance: 1000, set: UNWATCHED });
  const playerZ = column('playerZ');
  const tiles = ofType('tile');
  expect(tiles.map(({ index, zStart, zEnd }) => [index, zStart, zEnd])).toEqual(
    tiles.map((_, k) => [k, 96 * k, 96 * k + 96]),
  );
  expect(tiles[0]).toMatchObject({ leadIn: true, objects: [] });
  // 1 − 0.01 · 20 = 0.8 s.
  expect(
    tiles
      .filter(({ tick }) => tick > 0)
      .slice(0, 3)
      .map(({ tick }) => tick),
  ).toEqual([40, 80, 120]);
  for (const { tick, zStart } of tiles.filter(({ tick }) => tick > 0))
    expect(zStart - 96 - playerZ[tick]).toBeLessThanOrEqual(1000);

  // 400 m past its end, then 5 s at 20 m/s.
  expect(playerZ[ofType('tile-destroyed')[0].tick]).toBeCloseTo(96 + 400 + 100, -0.3);
  const objects = new Map(tiles.flatMap((tile) => tile.objects).map((object) => [object.id, object]));
  expect(ofType('despawn').length).toBeGreaterThan(20);
  for (const { tick, objects: ids } of ofType('despawn')) {
    const behind = playerZ[tick] - objects.get(ids[0]).position[2];
    expect(behind).toBeGreaterThan(50);
    expect(behind).toBeLessThan(57);
  }
});

test("a tile's content does not depend on speed, agents or removals", async () => {
  const contentOf = async (set) =>
    (await recordSession({ seed: 4, distance: 600, set }))
      .ofType('tile')
      .slice(0, 14)
      .map(({ tick, ...tile }) => tile);
  expect(await contentOf({ ...UNWATCHED, 'player.runSpeed': 70 })).toEqual(await contentOf({}));
});

test('the density slider changes the tiles asked for after it, and each tile logs its settings', async () => {
  const inputs = { 200: [{ type: 'setting', key: 'spawner.density', value: 5 }] };
  const tiles = (await recordSession({ distance: 600, set: UNWATCHED, inputs })).ofType('tile').slice(1);
  expect(new Set(tiles.map((tile) => `${tile.spawner.density}% ${tile.objects.length}`))).toEqual(
    new Set(['25% 5', '5% 1']),
  );
});

test('objects rest on the ground unless they sink or hover, and come from their theme', async () => {
  const { themes } = builtInCatalogue();
  const { ofType } = await recordSession({
    preset: 'dense',
    duration: 5,
    set: { ...UNWATCHED, 'terrain.themeLength': 96 },
  });
  for (const tile of ofType('tile')) {
    for (const { shape, position, size } of tile.objects) {
      const { hover = 0, sink = 0 } = themes
        .find(({ name }) => name === tile.theme)
        .prefabs.find(({ name }) => name === shape);
      expect(position[1] - size[1] / 2).toBeCloseTo(hover - sink, 2);
    }
  }
});

test('no theme is repeated until all are used', () => {
  const themeNames = (seed, themes) =>
    Array.from(
      { length: 14 },
      (_, km) => themeAt(1000 * km + 999, seed, { themeLength: 1000, themes }, builtInCatalogue()).name,
    );
  const names = themeNames(1, []);
  expect([new Set(names.slice(0, 7)).size, new Set(names.slice(7)).size]).toEqual([7, 7]);
  expect(themeNames(2, [])).not.toEqual(names);
  expect(new Set(themeNames(1, [names[3]]))).toEqual(new Set([names[3]]));
});
