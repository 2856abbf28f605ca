// At top speed the player moves 4 m in a tick, up to 400 times the thickness of these obstacles.
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { resolveConfig } from '../../../registry/presets';
import { builtInCatalogue } from '../../model/content';
import { KEY } from '../../model/events';
import { createObjectIndex } from '../../model/object-index';
import { buildShapeLibrary, placeObject } from '../../model/shapes';
import { loadPhysics, Physics } from '../physics';
import { movePlayer, placePlayer, pressKeys } from './controller';

const { player: settings } = resolveConfig('default', { 'player.runSpeed': 200, 'player.sideSpeed': 100 });
const shapes = buildShapeLibrary(builtInCatalogue());
const ground = [{ x: [-400, 400], z: [0, 500] }];
const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
const thin = fc.constantFrom(0.01, 0.05, 0.2);
const RUNS = { seed: 8, numRuns: 100 };

beforeAll(loadPhysics);

/** The feet after each tick. */
function path(obstacles, keys, { from = [0, 0, 20], velocity = [0, 0, 0] } = {}) {
  const index = createObjectIndex();
  const physics = new Physics(settings, 0, index.between);
  physics.setGround(ground);
  for (const box of obstacles) {
    const placed = placeObject({ id: 'box', name: 'box', shape: 'box', yaw: 0, ...box }, shapes);
    index.add(placed);
    physics.addObject(placed);
  }
  const player = placePlayer(physics, from);
  physics.refreshQueries();
  physics.velocity = velocity;
  const positions = Array.from({ length: 25 }, () => {
    pressKeys(player, physics, keys, settings);
    movePlayer(player, physics);
    return player.position;
  });
  physics.dispose();
  return positions;
}

/** The player must come up to the pane, and stay short of it. */
function expectStopped(distancesShort) {
  expect(Math.min(...distancesShort)).toBeGreaterThan(0);
  expect(Math.min(...distancesShort)).toBeLessThan(settings.radius + 0.5);
}

test('a thin pane at any angle stops a player who runs, steers or jumps into it', () => {
  const keys = fc.constantFrom(0, KEY.left, KEY.right, KEY.jump, KEY.jump | KEY.left);
  fc.assert(
    fc.property(between(30, 38), thin, between(-45, 45), keys, (z, depth, yaw, held) => {
      const pane = { position: [0, 10, z], size: [600, 20, depth], yaw };
      const [sin, cos] = [Math.sin, Math.cos].map((of) => of((yaw * Math.PI) / 180));
      expectStopped(path([pane], KEY.run | held).map((feet) => (z - feet[2]) * cos - feet[0] * sin));
    }),
    RUNS,
  );
});

test('a thin pane beside the track stops a player who steers into it', () => {
  fc.assert(
    fc.property(between(1, 9), thin, fc.constantFrom(-1, 1), fc.constantFrom(0, KEY.run), (x, width, side, run) => {
      const pane = { position: [side * x, 10, 250], size: [width, 20, 500] };
      expectStopped(path([pane], run | (side < 0 ? KEY.left : KEY.right)).map((feet) => x - side * feet[0]));
    }),
    RUNS,
  );
});

test('a thin floor, and the ground, carry a player who lands on them at 200 m/s', () => {
  fc.assert(
    fc.property(between(20, 28), thin, fc.boolean(), between(0, 200), (y, height, hasFloor, forward) => {
      const floors = hasFloor ? [{ position: [0, 10, 250], size: [40, height, 500] }] : [];
      const fall = path(floors, KEY.run, { from: [0, y, 20], velocity: [0, -200, forward] });
      expectStopped(fall.map((feet) => feet[1] + settings.radius - (hasFloor ? 10 : 0)));
      expect(fall.at(-1)[1]).toBeCloseTo(hasFloor ? 10 + height / 2 : 0, 1);
    }),
    RUNS,
  );
});
