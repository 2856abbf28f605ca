import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { resolveConfig } from '../../registry/presets';
import { builtInCatalogue } from '../model/content';
import { createObjectIndex } from '../model/object-index';
import { buildShapeLibrary, placeObject } from '../model/shapes';
import { loadPhysics, Physics } from './physics';
import { movePlayer, placePlayer, pressKeys } from './player/controller';

const { player: settings } = resolveConfig('default', {});
const shapes = buildShapeLibrary(builtInCatalogue());

beforeAll(loadPhysics);

/** The feet, and how many solids pushed on them, after each tick of a run at a wall. */
function runAtWall(minPrecision, keys) {
  const wall = placeObject(
    { id: 'wall', name: 'wall', shape: 'box', position: [0, 5, 30], size: [200, 10, 0.1], yaw: 0 },
    shapes,
  );
  const index = createObjectIndex();
  index.add(wall);
  const physics = new Physics(settings, 0, index.between);
  physics.step = () => Physics.prototype.step.call(physics, minPrecision);
  physics.setGround([{ x: [-100, 100], z: [0, 200] }]);
  physics.addObject(wall);
  const player = placePlayer(physics, [0, 0, 10]);
  physics.refreshQueries();
  const ticks = keys.map((held) => {
    pressKeys(player, physics, held, settings);
    const pushes = movePlayer(player, physics).length;
    return { feet: player.position, pushes };
  });
  physics.dispose();
  return ticks;
}

test('fast steps on open ground move the player by under 5 mm, and miss no contact', () => {
  const keyPresses = fc.array(fc.tuple(fc.integer({ min: 0, max: 15 }), fc.integer({ min: 1, max: 25 })), {
    minLength: 10,
    maxLength: 20,
  });
  let contacts = 0;
  fc.assert(
    fc.property(keyPresses, (held) => {
      const keys = held.flatMap(([key, ticks]) => new Array(ticks).fill(key));
      const [fast, full] = [runAtWall('fast', keys), runAtWall('full', keys)];
      const apart = fast.map(({ feet }, tick) => Math.hypot(...feet.map((at, axis) => at - full[tick].feet[axis])));
      expect(Math.max(...apart)).toBeLessThan(0.005);
      const [first, expected] = [fast, full].map((ticks) => ticks.findIndex(({ pushes }) => pushes > 0));
      expect(first).toBe(expected);
      if (first >= 0) contacts++;
    }),
    { seed: 8, numRuns: 60 },
  );
  expect(contacts).toBeGreaterThan(20);
});

test("shifts of the origin and teleports leave nothing behind in Rapier's state", () => {
  const physics = new Physics(settings, 0, () => []);
  physics.setGround([{ x: [-10, 10], z: [0, 1e6] }]);
  const sizes = Array.from({ length: 200 }, (_, shift) => {
    const player = placePlayer(physics, [0, 0, 256 * shift]);
    movePlayer(player, physics);
    physics.keepOriginNear(256 * shift);
    for (let tick = 0; tick < 3; tick++) movePlayer(player, physics);
    return physics.world.takeSnapshot().length;
  });
  physics.dispose();
  // A leaked node takes 28 bytes, and the size varies by a few.
  expect(sizes[199] - sizes[99]).toBeLessThan(28);
});
