import { describe, expect, test } from 'vitest';
import { builtInCatalogue } from './content';
import { buildShapeLibrary, placeObject } from './shapes';

const catalogue = builtInCatalogue();
const shapes = buildShapeLibrary(catalogue);
const prefabs = catalogue.themes.flatMap((theme) => theme.prefabs);

// With the default settings: the spawner's cell nearest to the corridor, the corridor's half-width and its height.
const NEAREST_CELL = -7.1 + (9.5 * 17.65) / 18;
const CORRIDOR = 1.075;
const SWEEP_HEIGHT = 4;
const PLAYER_HEIGHT = 1.8;

function onNearestCell({ name, sink = 0, hover = 0 }, yaw = 0) {
  const { size } = shapes.get(name);
  const position = [NEAREST_CELL, size[1] / 2 - sink + hover, 0];
  return placeObject({ id: name, name, shape: name, position, size, yaw }, shapes);
}

/** The lowest point of any part that reaches the corridor; Infinity if none does. */
function undersideInCorridor(prefab, yaw = 0) {
  const reaching = onNearestCell(prefab, yaw).solids.filter(({ bounds }) => bounds.min[0] < CORRIDOR);
  return Math.min(...reaching.map(({ bounds }) => bounds.min[1]));
}

test('there are seven themes, each with its own sky and at least five prefabs', () => {
  expect(new Set(catalogue.themes.map((theme) => theme.name)).size).toBe(7);
  expect(new Set(catalogue.themes.map((theme) => theme.colors.sky)).size).toBe(7);
  for (const theme of catalogue.themes) expect(theme.prefabs.length, theme.name).toBeGreaterThanOrEqual(5);
});

test('names are kebab-case, and a record can tell the parts of a prefab apart', () => {
  for (const { name, parts } of prefabs) {
    const partNames = parts.map((part) => part.name);
    for (const each of [name, ...partNames]) expect(each).toMatch(/^[a-z]+(-[a-z0-9]+)*$/);
    expect(new Set(partNames).size, name).toBe(parts.length);
  }
});

test('prefabs are compound, yet cheap to collide with and to voxelise', () => {
  for (const { name, parts } of prefabs) {
    expect(parts.length, name).toBeGreaterThanOrEqual(2);
    expect(parts.length, name).toBeLessThanOrEqual(7);
    const triangles = shapes.get(name).parts.reduce((sum, part) => sum + part.indices.length / 3, 0);
    expect(triangles, name).toBeLessThanOrEqual(250);
    expect(Math.max(...shapes.get(name).size), name).toBeLessThanOrEqual(8.5);
  }
});

test('something hovers, high enough to run under', () => {
  expect(prefabs.some(({ hover = 0 }) => hover > PLAYER_HEIGHT)).toBe(true);
});

describe.each(catalogue.themes)('from the nearest cell, $name has a prefab that', ({ prefabs }) => {
  test('never reaches the corridor, however it is turned', () => {
    const yaws = ({ yawRange = 0 }) => Array.from({ length: 37 }, (_, i) => yawRange * (i / 18 - 1));
    expect(prefabs.some((prefab) => yaws(prefab).every((yaw) => undersideInCorridor(prefab, yaw) === Infinity))).toBe(
      true,
    );
  });

  test('grazes it, and is low enough to jump', () => {
    const all = prefabs.map((prefab) => onNearestCell(prefab).bounds);
    expect(all.some(({ min, max }) => min[0] < CORRIDOR && min[0] > 0.5 && max[1] < 0.9)).toBe(true);
  });

  test('only overhangs it, within the sweep box', () => {
    const undersides = prefabs.map((prefab) => undersideInCorridor(prefab));
    expect(undersides.some((y) => y > PLAYER_HEIGHT && y < SWEEP_HEIGHT)).toBe(true);
  });

  test('closes it from the ground up', () => {
    const solids = prefabs.flatMap((prefab) => onNearestCell(prefab).solids);
    expect(solids.some(({ bounds: { min, max } }) => min[0] < -CORRIDOR && min[1] < 1 && max[1] > 1.37)).toBe(true);
  });
});

test('most themes have a crown that overhangs the corridor above the sweep box, where only aerial rays see it', () => {
  const isAbove = (y) => y > SWEEP_HEIGHT && y < Infinity;
  const themes = catalogue.themes.filter(({ prefabs }) => prefabs.some((each) => isAbove(undersideInCorridor(each))));
  expect(themes.length).toBeGreaterThanOrEqual(5);
});
