import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { courseOf, headerOf, TRACK } from '../../../testing/record';
import { loadPhysics } from '../../engine/physics';
import { createQueryWorld } from '../../engine/query-world';
import { builtInCatalogue, trackExtent } from '../../model/content';
import { isInside } from '../../model/meshes';
import { buildShapeLibrary, placeObject } from '../../model/shapes';
import { generateTiles, questionsOf } from '../../testing/generate';
import { seenStretch, seenTile } from './sections';

const shapes = buildShapeLibrary(builtInCatalogue());
const FAR = 500_000;
const ground = [
  { x: TRACK, z: [FAR, FAR + 60] },
  { x: TRACK, z: [FAR + 65, FAR + 300] },
];
const obstacles = [
  { position: [0, 1, FAR + 50], size: [2, 2, 2] },
  { name: 'ball', shape: 'sphere', position: [5, 1, FAR + 50], size: [2, 2, 2], hazard: true },
];

async function stretchOf(course, scope = 'corridor', index = 0) {
  return seenStretch((await questionsOf({ course: courseOf(course) }))[index], scope);
}

function worldOf(section) {
  const opened = createQueryWorld(section, shapes);
  onTestFinished(opened.dispose);
  return { ...opened.world, counts: opened.counts };
}

beforeAll(loadPhysics);

describe('a stretch', () => {
  test('is plain JSON with every key of each obstacle, and the edges of its scope', async () => {
    const stretch = await stretchOf({ ground, obstacles });
    expect(JSON.parse(JSON.stringify(stretch))).toEqual(stretch);
    expect(stretch.obstacles[0]).toEqual({
      ...obstacles[0],
      name: 'box',
      shape: 'box',
      yaw: 0,
      pitch: 0,
      roll: 0,
      hazard: false,
    });
    expect(stretch).toMatchObject({ id: `s${FAR + 49}`, zStart: FAR + 49, zEnd: FAR + 65, player: { radius: 0.5 } });
    expect(stretch.centerX).toEqual([stretch.x[0] + 0.5, stretch.x[1] - 0.5]);
    expect(stretch.starts).toEqual([{ z: [FAR + 29.5, FAR + 48.5], maxY: 0, position: null }]);
    expect(stretch.goal.z).toEqual([FAR + 65.5, FAR + 85]);
    expect(await stretchOf({ ground, obstacles }, 'track')).toMatchObject({ x: TRACK, centerX: TRACK });
  });

  test('shows the tower before it from which the player could leap in', async () => {
    const tower = { name: 'tower', position: [0, 40, 50], size: [4, 80, 4] };
    const course = courseOf({ obstacles: [tower, { position: [0, 1, 75], size: [2, 2, 2] }] });
    const [, question] = await questionsOf({ course, set: { 'player.damping': 0 } });
    const stretch = seenStretch(question, 'track');
    expect(stretch.obstacles).toHaveLength(1);
    expect(stretch.nearby.obstacles).toMatchObject([tower]);
    expect(stretch.starts.map(({ z }) => z[1])).toEqual([73.5, 47.5]);
    expect(worldOf(stretch).raycast([0, 100, 50], [0, -1, 0]).distance).toBeCloseTo(20, 4);
  });
});

test("a tile's world reaches into its neighbours", async () => {
  const { tileLength } = headerOf().config.terrain;
  const at = (z) => ({ position: [0, 1, z], size: [2, 2, 2] });
  const course = courseOf({
    ground: [{ x: TRACK, z: [5, 400] }],
    obstacles: [at(30), at(tileLength + 5), at(tileLength + 50)],
  });
  const header = headerOf({ course });
  const [first, second] = await generateTiles({ course });
  const tile = seenTile({ ...first, theme: 'forest' }, [second], trackExtent(header), header.config);
  expect(tile).toMatchObject({ index: 0, zStart: 5, zEnd: tileLength, x: TRACK, obstacles: [at(30)] });
  expect(tile.nearby.obstacles).toMatchObject([at(tileLength + 5)]);
  expect(worldOf(tile).raycast([0, 1, 40], [0, 0, 1]).point[2]).toBeCloseTo(tileLength + 4, 4);
});

describe('the world', () => {
  test('casts rays at obstacles and ground, 500 km out, and counts them', async () => {
    const stretch = await stretchOf({ ground, obstacles });
    const [box] = stretch.obstacles;
    const { raycast, counts } = worldOf(stretch);
    stretch.obstacles.length = 0;
    expect(raycast([0, 1, FAR + 40], [0, 0, 5])).toMatchObject({ distance: 9, point: [0, 1, FAR + 49], obstacle: box });
    expect(raycast([0, 1, FAR + 40], [0, 0, 1]).normal[2]).toBe(-1);
    expect(raycast([0, 1, FAR + 40], [0, 0, 1], 8.9)).toBeNull();
    expect(raycast([0, 1, FAR + 50], [1, 0, 0])).toMatchObject({ distance: 0, obstacle: box });
    expect(raycast([0, 3, FAR + 70], [0, -1, 0])).toMatchObject({ distance: 3, obstacle: null });
    expect(raycast([0, 3, FAR + 62], [0, -1, 0])).toBeNull();
    expect(counts).toEqual({ rays: 6, boxes: 0 });
  });

  test('overlaps the collider, and not its bounding box', async () => {
    const { overlap, counts } = worldOf(await stretchOf({ ground, obstacles }));
    expect(overlap([5.9, 1.9, FAR + 50.9], [0.2, 0.2, 0.2])).toEqual([]);
    expect(overlap([5, 1, FAR + 50], [0, 0, 0])).toMatchObject([{ name: 'ball', hazard: true }]);
    expect(overlap([0, 0, FAR + 50], [20, 1, 1])).toHaveLength(2);
    expect(counts).toEqual({ rays: 0, boxes: 3 });
  });

  test('stops each ray on the surface of a turned prefab', async () => {
    const [question] = await questionsOf({ preset: 'dense' }, 3);
    const stretch = seenStretch(question, 'track');
    const { raycast } = worldOf(stretch);
    const all = question.stretch.objects.flatMap((one) => placeObject(one, shapes).solids);
    const isSolid = (point) =>
      all.some((solid) =>
        isInside(
          point.map((value, i) => value - solid.object.position[i]),
          solid,
          'convex',
        ),
      );
    const share = fc.double({ min: -0.3, max: 0.3, noNaN: true });
    let hits = 0;
    const property = fc.property(fc.constantFrom(...stretch.obstacles), share, share, ({ position, size }, u, v) => {
      const { point, normal, obstacle } = raycast(
        [position[0] + u * size[0], 50, position[2] + v * size[2]],
        [0, -1, 0],
      );
      hits += obstacle ? 1 : 0;
      expect(isSolid([point[0], point[1] + 0.01, point[2]])).toBe(false);
      if (obstacle) expect(isSolid(point.map((value, i) => value - 0.001 * normal[i]))).toBe(true);
    });
    fc.assert(property, { seed: 1, numRuns: 50 });
    expect(hits).toBeGreaterThan(20);
  });

  test('names a bad argument', async () => {
    const { raycast, overlap, shape, counts } = worldOf(await stretchOf({ ground, obstacles }));
    expect(() => raycast([0, Number.NaN, 0], [0, 1, 0])).toThrow(
      'world.raycast, origin: found [0, NaN, 0], expected three',
    );
    expect(() => raycast([0, 0, 0], [0, 0, 0])).toThrow('expected a direction');
    expect(() => raycast([0, 0, 0], [0, 1, 0], -1)).toThrow('found -1, expected 0 m or more');
    expect(() => overlap([0, 0, 0])).toThrow('world.overlap, size: found nothing');
    expect(() => overlap([0, 0, 0], [1, -1, 1])).toThrow('lengths of 0 m or more');
    expect(() => shape('boks')).toThrow('Did you mean "box"?');
    expect(shape('wedge')).toMatchObject([{ enclosure: 'convex', indices: { length: 24 } }]);
    expect(counts).toEqual({ rays: 0, boxes: 0 });
  });
});
