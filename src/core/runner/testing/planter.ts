// Levels whose answers are known without the oracle. Each is built around key presses as they are played in Rapier,
// and is kept only if those keys cross the finished level. Its sealed twin adds something that no jump can pass.
import { randomBetween, randomIndex, randomStream } from '../../math/random';
import { resolveConfig } from '../../registry/presets';
import { fatalTouch, movePlayer, placePlayer, pressKeys } from '../engine/player/controller';
import { jumpArc } from '../engine/player/hazards';
import { createWorld } from '../engine/world';
import type { Catalogue } from '../model/catalogue';
import type { Course } from '../model/course';
import { KEY } from '../model/events';
import type { Interval, Obstacle, Vec3 } from '../model/geometry';
import type { PlayerSettings, RunnerConfig } from '../model/settings';
import { buildShapeLibrary, placeObject } from '../model/shapes';

const TRACK: Interval = [-9, 12];
const START: Vec3 = [1.5, 0, 22];

/** A closed slab with a flat top and a pointed keel, as a mesh of its own triangles. */
const RAFT = {
  name: 'raft',
  color: '#888888',
  vertices: [-1, 1, -1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 0.2, -1, 0.1],
  indices: [0, 2, 1, 0, 3, 2, 0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4],
};
const model = { collider: 'mesh', meshes: [RAFT], hulls: [] };
export const PLANTED_CATALOGUE = {
  themes: [{ prefabs: [{ name: 'raft', parts: [], model }] }],
} as unknown as Catalogue;
export const PLANTED_SHAPES = buildShapeLibrary(PLANTED_CATALOGUE);

export interface PlantedLevel {
  config: RunnerConfig;
  open: Course;
  sealed: Course;
}

function box(name: string, x: Interval, y: Interval, z: Interval, more: Partial<Obstacle> = {}): Obstacle {
  const spans = [x, y, z];
  const position = spans.map(([low, high]) => (low + high) / 2) as Vec3;
  return { name, shape: 'box', position, size: spans.map(([low, high]) => high - low) as Vec3, yaw: 0, ...more };
}

const boundsOf = (obstacle: Obstacle) => placeObject({ ...obstacle, id: '' }, PLANTED_SHAPES).bounds;

async function crosses({ ground, obstacles }: Course, settings: PlayerSettings, keys: number[], goalZ: number) {
  const world = await createWorld(settings, PLANTED_SHAPES, 0);
  const { physics } = world;
  world.setGround(ground);
  for (const [i, obstacle] of obstacles.entries()) world.addObject({ ...obstacle, id: String(i) });
  const player = placePlayer(physics, START);
  physics.refreshQueries();
  const survives = keys.every((held) => {
    pressKeys(player, physics, held, settings);
    movePlayer(player, physics);
    return !fatalTouch(physics, settings) && player.position[0] > TRACK[0] && player.position[0] < TRACK[1];
  });
  world.dispose();
  return survives && player.grounded && player.position[2] > goalZ;
}

/**
 * In m/s. A contact can turn a fall forward, and steering into a slanted face gains speed on every tick. This grants
 * both for the whole length of the level, since a gap that is only longer than a plain jump is not surely a seal.
 */
function speedLimit(
  { runSpeed, jumpBoost, sideSpeed, gravity, damping }: PlayerSettings,
  drop: number,
  length: number,
): number {
  let speed = Math.hypot(runSpeed + jumpBoost, Math.min(gravity / damping, Math.sqrt(2 * gravity * drop)));
  let limit = speed;
  for (let tick = 0, z = 0; z < length && tick < 1000; tick++, z += 0.02 * speed) {
    speed = (speed + Math.hypot(speed, sideSpeed)) / 2;
    limit = Math.max(limit, speed);
    speed /= 1 + 0.02 * damping;
  }
  return limit;
}

/** Null if the keys did not cross what was built. */
async function tryToPlant(random: () => number): Promise<PlantedLevel | null> {
  const between = (low: number, high: number): number => randomBetween(random, low, high);
  const oneOf = <T>(...choices: T[]): T => choices[randomIndex(random, choices.length)];
  const body = {
    runSpeed: oneOf(8, 14, 20, 32),
    sideSpeed: oneOf(0, 5, 12, 18),
    jumpSpeed: oneOf(6, 7, 10),
    jumpBoost: oneOf(0, 4),
    damping: oneOf(0, 0.8, 2),
    gravity: oneOf(9.81, 20),
    groundRay: oneOf(0.1, 0.3),
    ...oneOf({ radius: 0.3, height: 1 }, { radius: 0.5, height: 1.8 }, { radius: 0.7, height: 2.4 }),
  };
  const rules = { mustRun: random() < 0.4, fatalContact: random() < 0.3 };
  const config = resolveConfig('default', { player: { ...(random() < 0.7 && body), ...rules } }) as RunnerConfig;
  const settings = config.player;
  const { radius, height } = settings;
  const rise = Math.max(...jumpArc(settings, 0).map(({ y }) => y));

  const world = await createWorld(settings, PLANTED_SHAPES, 0);
  const { physics } = world;
  const player = placePlayer(physics, START);
  const obstacles: Obstacle[] = [];
  const keys: number[] = [];
  const path: Vec3[] = [];
  let floor = { y: 0, z: 0, firstTick: 0 };
  let groundEnd = 0;
  let aimX = START[0];

  /** While the level is played, its current floor has no end yet. */
  function standOn(y: number, z: number): void {
    floor = { y, z, firstTick: path.length };
    world.addObject({ ...box('floor', [-50, 50], [y - 1, y], [z, z + 200]), id: 'floor' });
  }

  function press(held: number, steers = true): void {
    const offset = aimX - player.position[0];
    const side = steers && Math.abs(offset) > settings.sideSpeed * 0.02 ? (offset > 0 ? KEY.right : KEY.left) : 0;
    pressKeys(player, physics, held | side, settings);
    movePlayer(player, physics);
    keys.push(held | side);
    path.push(player.position);
  }

  function run(metres: number, steers = true): void {
    const end = player.position[2] + metres;
    for (let tick = 0; player.position[2] < end && tick < 500; tick++) press(KEY.run, steers);
  }

  /** The space that the body took up between two distances, with room to spare. */
  function sweptBetween([near, far]: Interval): { x: Interval; y: Interval } {
    const reach = radius + settings.runSpeed * 0.03;
    const points = path.filter(([, , z]) => z > near - reach && z < far + reach);
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const room = between(0.3, 0.6);
    return {
      x: [Math.min(...xs) - radius - room, Math.max(...xs) + radius + room],
      y: [Math.min(...ys) - room, Math.max(...ys) + height + room],
    };
  }

  /** Walls on both sides of the path and a roof over it: a gate if it is short, and a tunnel if it is long. */
  function enclose(z: Interval, baseY: number): void {
    const { x, y } = sweptBetween(z);
    const top = y[1] + rise + 2;
    const hazard = random() < 0.2 ? { hazard: true } : {};
    obstacles.push(box('wall', [TRACK[0] - 4, x[0]], [baseY, top], z, hazard), box('lintel', x, [y[1], top], z));
    obstacles.push(box('wall', [x[1], TRACK[1] + 4], [baseY, top], z));
    if (y[0] > baseY + 0.1) obstacles.push(box('sill', x, [baseY, y[0]], z, hazard));
  }

  function endFloor(z: number): void {
    world.removeObject('floor');
    if (groundEnd === 0) {
      groundEnd = z;
      return;
    }
    const xs = path.slice(floor.firstTick).map(([x]) => x);
    const x: Interval = [Math.min(...xs) - between(0.5, 2), Math.max(...xs) + between(0.5, 2)];
    const island = box('island', x, [floor.y - 0.4, floor.y], [floor.z, z], { shape: oneOf('box', 'raft') });
    obstacles.push(oneOf(island, island, box('deck', [TRACK[0] - 2, TRACK[1] + 2], [-3, floor.y], [floor.z, z])));
  }

  function leapTo(y: number): void {
    const takeOff = player.position[2];
    if (!settings.mustRun && random() < 0.2) press(0);
    press(KEY.run | KEY.jump);
    endFloor(takeOff + between(0.8, 2));
    while (physics.velocity[1] > 0 || player.position[1] + 0.06 * physics.velocity[1] > y + settings.groundRay)
      press(KEY.run);
    const near = Math.max(player.position[2] - between(0, 1), takeOff + 2.2);
    if (near - takeOff > 4 && random() < 0.3)
      obstacles.push(box('lava', TRACK, [-3, -2.9], [takeOff + 2, near], { hazard: true }));
    standOn(y, near);
    if (near - takeOff > 6 && random() < 0.25) enclose([(takeOff + near) / 2, (takeOff + near) / 2 + 0.3], -3);
    run(between(2, 6));
  }

  function hurdle(): void {
    const takeOff = path.length;
    press(KEY.run | KEY.jump);
    while (!player.grounded || player.jumping) press(KEY.run);
    run(2);
    const [, , z] = path.slice(takeOff).reduce((best, point) => (point[1] > best[1] ? point : best));
    enclose([z, z + 0.3], floor.y);
  }

  function ramp(): void {
    const [length, gain] = [between(6, 12), between(1, 3.5)];
    const z: Interval = [player.position[2] + 2, player.position[2] + 2 + length];
    const x: Interval = [player.position[0] - between(1, 3), player.position[0] + between(1, 3)];
    const slope = Math.atan2(gain, length);
    const plank = box('ramp', x, [floor.y + gain / 2 - 0.2, floor.y + gain / 2], z, { pitch: (slope * 180) / Math.PI });
    plank.size[2] = Math.hypot(length, gain);
    const shape = oneOf(plank, box('ramp', x, [floor.y, floor.y + gain], z, { shape: 'wedge' }));
    obstacles.push(shape);
    world.addObject({ ...shape, id: `ramp ${keys.length}` });
    run(3, false);
    endFloor(z[0] + 1.5);
    standOn(floor.y + gain, z[1]);
    run(length + 3, false);
  }

  standOn(0, 0);
  physics.refreshQueries();
  run(between(15, 20));
  for (let pieces = 4 + randomIndex(random, 7); pieces > 0 && player.position[2] < 190; pieces--) {
    aimX = settings.sideSpeed > 0 ? between(TRACK[0] + 2.5, TRACK[1] - 2.5) : aimX;
    const from = player.position[2];
    const kind = oneOf('leap', 'leap', 'leap', 'hurdle', 'ramp', 'tunnel');
    if (kind === 'leap') leapTo(Math.max(-1, floor.y + between(-1.5, 0.75 * rise)));
    if (kind === 'hurdle') hurdle();
    if (kind === 'ramp') ramp();
    if (kind === 'tunnel') {
      run(between(6, 14));
      enclose([from + 2.5, Math.min(from + between(2.8, 10), player.position[2] - 2.5)], floor.y);
    }
    run(between(0.5, 4));
  }
  leapTo(0);
  run(12);
  world.dispose();

  const [lastGround, end] = [floor.z, player.position[2] + 30];
  for (let tries = 0; tries < 12; tries++) {
    const size = [between(0.5, 3), between(0.5, 3), between(0.5, 3)] as Vec3;
    const [, y, z] = oneOf(...path.filter((point) => point[2] > groundEnd - 5 && point[2] < lastGround));
    const turn = { yaw: between(0, 90), pitch: oneOf(0, between(-40, 40)), roll: oneOf(0, 0, between(-40, 40)) };
    const shape = oneOf('box', 'cone', 'sphere', 'cylinder', 'wedge', 'raft');
    const prop: Obstacle = { name: 'prop', shape, position: [between(...TRACK), y + size[1] / 2, z], size, ...turn };
    const { min, max } = boundsOf(prop);
    const { x } = sweptBetween([min[2], max[2]]);
    if (max[0] < x[0] || min[0] > x[1]) obstacles.push(random() < 0.2 ? { ...prop, hazard: true } : prop);
  }
  const ground = [0, lastGround].map((z, i) => ({ x: TRACK, z: [z, [groundEnd, end][i]] as Interval }));
  const open: Course = { name: 'planted', ground, obstacles };
  const isSound = lastGround > groundEnd && obstacles.every(({ size }) => Math.min(...size) > 0.05);
  const goalZ = Math.max(lastGround, ...obstacles.map((obstacle) => boundsOf(obstacle).max[2])) + 1;
  if (!isSound || !(await crosses(open, settings, keys, goalZ))) return null;

  // Nothing can lift the feet more than two jumps and a ground ray above the highest solid.
  const ceiling =
    Math.max(0, ...obstacles.map((obstacle) => boundsOf(obstacle).max[1])) + 2 * rise + settings.groundRay;
  const fastest = { ...settings, jumpBoost: 0, runSpeed: speedLimit(settings, ceiling + 12, goalZ) };
  const gap = (jumpArc(fastest, -ceiling - 1).at(-1)?.z ?? 0) + 5;
  const wallZ = between(groundEnd - 5, goalZ);
  const wide: Interval = [TRACK[0] - 2, TRACK[1] + 2];
  const longer = [ground[0], { x: TRACK, z: [lastGround, end + gap] as Interval }];
  const sealed = oneOf<Course>(
    { ...open, obstacles: [...obstacles, box('seal', wide, [-12, ceiling + 2], [wallZ, wallZ + 0.5])] },
    {
      ...open,
      ground: [ground[0], { x: TRACK, z: [lastGround, goalZ + 2] }, { x: TRACK, z: [goalZ + 2 + gap, end + gap] }],
    },
    {
      ...open,
      ground: longer,
      obstacles: [...obstacles, box('seal', wide, [0, 0.05], [goalZ + 2, goalZ + 2 + gap], { hazard: true })],
    },
  );
  return { config, open, sealed };
}

export async function plantLevel(seed: number): Promise<PlantedLevel> {
  const random = randomStream(seed, 'planter');
  for (;;) {
    const level = await tryToPlant(random);
    if (level) return level;
  }
}
