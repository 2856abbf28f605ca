import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layoutOf } from '../layout';
import { speedFactor } from '../parallax';
import { builtInTables } from '../read-tables';
import { inspect, NO_PARALLAX, startRide } from '../testing/ride';
import { areaRow, boxMesh, itemRow, tablesOf } from '../testing/sample-tables';

test.each(['train', 'runner'])('the %s tables pool 4,540 objects in 19 lanes, and only those ever move', (name) => {
  const tables = builtInTables(name);
  const { scroller, go, now, events } = startRide(tables);
  const made = new Set(scroller.pool.objects);
  expect([made.size, scroller.conveyors.length]).toEqual([4540, 19]);
  for (const area of tables.areas) {
    scroller.changeArea(now.tick, area, ['left', 'right'], 'button');
    go(123, 700);
    const inUse = scroller.conveyors.flatMap(({ queue, moving }) => [...queue, ...moving]);
    expect(inUse.length).toBeGreaterThan(80);
    expect(inUse.every((object) => made.has(object))).toBe(true);
  }
  expect(scroller.pool.objects).toHaveLength(4540);
  expect(inspect(tables, events).findings.listed).toEqual([]);
});

test('lanes are mirrored or kept to one side, each against the last', () => {
  const sides = [undefined, undefined, 'left', undefined];
  const lanes = [4, 6, 10, 2].map((width, number) => ({
    number,
    width,
    side: sides[number],
    length: 50,
    height: 0,
    margin: 0,
  }));
  const laid = layoutOf(tablesOf({ lanes })).lanes.map(({ id, distance }) => [id, distance]);
  expect(Object.fromEntries(laid)).toEqual({ '-3': 19, '-2': 13, '-1': 5, 0: 0, 1: 5, 3: 9 });
});

test('speed falls with depth along the curve, down to the falloff', () => {
  const full = { ...NO_PARALLAX, distanceEffect: 1 };
  expect([speedFactor(full, 0.5), speedFactor(NO_PARALLAX, 1), speedFactor({ ...full, falloff: 0.2 }, 1)]).toEqual([
    0.5, 1, 0.2,
  ]);
  expect(
    speedFactor(
      {
        ...full,
        curve: [
          [0, 0],
          [0.5, 0.2],
          [1, 1],
        ],
      },
      0.25,
    ),
  ).toBeCloseTo(0.6);
});

test('an object follows the last by the longer of their lengths plus the spacing, however many enter in a tick', () => {
  const meshes = [boxMesh('short', 1, 0.2, 3), boxMesh('long', 1, 0.6, -2)];
  const { go, moves } = startRide(tablesOf({ items: [itemRow('post', { meshes, spacing: 0.1, copies: 500 })] }));
  go(123, 50);
  for (const side of [-1, 1]) {
    const entries = moves('enter').filter((move) => move[2] === side && move[1] > 0);
    // The near end: the pivot, then the middle (mirrored on the left), less half the length.
    const starts = entries.map(([, , , object, pivot]) => pivot + (object < 500 ? side * 3 - 0.1 : side * -2 - 0.3));
    expect(entries.length).toBeGreaterThan(150);
    for (let i = 1; i < starts.length; i++) expect(Math.abs(starts[i] - starts[i - 1] - 0.705)).toBeLessThan(0.0051);
  }
});

test('the queue grows with speed, and nothing happens at a standstill', () => {
  const { scroller, go, events } = startRide(tablesOf({ areas: [areaRow('here', { maxQueue: 10 })] }), {
    fillSpeed: 1,
  });
  const queued = [12, 60, 123].map((speed) => {
    go(speed, 50);
    return scroller.conveyors[0].queue.length;
  });
  expect(queued).toEqual([1, 5, 10]);
  const logged = events.length;
  go(0, 200);
  expect(events).toHaveLength(logged);
});

test('the ground changes to another material when its duration and fade are over', () => {
  const materials = ['a', 'b'].map((name) => ({ name, roughness: 1, probability: 1, duration: 2, transitionTime: 1 }));
  const { go, moves } = startRide(tablesOf({ materials }));
  go(10, 3000);
  const changes = moves('ground').filter((move) => move[2] === 1);
  expect(changes.length).toBeGreaterThan(5);
  for (let i = 2; i < changes.length; i++) {
    expect(changes[i][3]).toBe(1 - changes[i - 1][3]);
    // Three seconds, and two more each time that the same one is picked again.
    expect((changes[i][1] - changes[i - 1][1]) % 100).toBe(50);
  }
});

test('with ample copies and no cooldowns, the mix follows the weights', () => {
  const weights = [1, 2, 3, 4, 10];
  const items = weights.map((probability, i) => itemRow(`type ${i}`, { probability }));
  const { go, moves } = startRide(tablesOf({ items }));
  go(123, 10_000);
  const picked = moves('pick').map((move) => Math.floor(move[3] / 200));
  const chiSquared = (shares) =>
    shares.reduce((total, share, i) => {
      const [seen, due] = [picked.filter((type) => type === i).length, (picked.length * share) / 20];
      return total + ((seen - due) * (seen - due)) / due;
    }, 0);
  // The 99.9th percentile with four degrees of freedom. The same picks reject weights that are a little off.
  expect(chiSquared(weights)).toBeLessThan(18.47);
  expect(chiSquared([1, 2, 3.5, 4, 9.5])).toBeGreaterThan(18.47);
});

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const sideChoice = fc.constantFrom('both', 'left', 'right');

const randomTables = fc
  .record({
    lanes: fc.array(
      fc.record({ width: between(3, 15), length: between(20, 200), margin: between(0, 1.4), side: sideChoice }),
      { minLength: 2, maxLength: 4 },
    ),
    items: fc.array(
      fc.record({
        copies: fc.integer({ min: 0, max: 40 }),
        probability: between(0, 5),
        lanes: fc.subarray([0, 1, 2, 3], { minLength: 1 }),
        spacing: fc.oneof(fc.constant(0), between(0, 10)),
        delay: fc.oneof(
          fc.constant([0, 0]),
          between(0, 1).map((min) => [min, 2 * min]),
        ),
        meshes: fc.array(
          fc.tuple(between(0.1, 10), between(0.1, 30), between(-20, 20)).map((sizes) => boxMesh('mesh', ...sizes)),
          { minLength: 1, maxLength: 3 },
        ),
      }),
      { minLength: 1, maxLength: 5 },
    ),
    areas: fc.array(fc.tuple(between(0, 2), fc.integer({ min: 1, max: 8 }), between(0, 5), between(0, 5)), {
      minLength: 1,
      maxLength: 3,
    }),
  })
  .map(({ lanes, items, areas }) =>
    tablesOf({
      lanes: lanes.map((lane, number) => ({ ...lane, number, height: 0 })),
      items: items.map((item, i) => ({ ...item, name: `item ${i}` })),
      areas: areas.map(([transitionTime, maxQueue, probability, spacing], i) =>
        areaRow(`area ${i}`, {
          transitionTime,
          maxQueue,
          overrides: [{ items: { [`item ${i}`]: { probability, spacing } } }],
        }),
      ),
    }),
  );

const randomLeg = fc.record({
  speed: fc.oneof(fc.constantFrom(0, 123), between(0, 123)),
  area: fc.nat(2),
  sides: fc.subarray(['left', 'right']),
  distanceEffect: between(0, 1),
});

test('random tables, speeds, stops and area changes cause no fault, and every object is accounted for', () => {
  let placements = 0;
  fc.assert(
    fc.property(randomTables, fc.array(randomLeg, { minLength: 2, maxLength: 6 }), fc.nat(), (tables, legs, seed) => {
      const { scroller, go, now, events, moves } = startRide(tables, { seed });
      const { pool, conveyors } = scroller;
      const { meshes } = layoutOf(tables);
      for (const { speed, area, sides, distanceEffect } of legs) {
        scroller.changeArea(now.tick, tables.areas[area % tables.areas.length], sides, 'button');
        scroller.setParallax(now.tick, { ...NO_PARALLAX, distanceEffect });
        for (let tick = 0; tick < 50; tick++) {
          go(speed, 1);
          const counts = { available: 0, queued: 0, moving: 0 };
          for (const { state } of pool.objects) counts[state]++;
          for (const mesh of meshes) counts.available -= pool.available(mesh);
          for (const { queue, moving } of conveyors) {
            counts.queued -= queue.length;
            counts.moving -= moving.length;
          }
          if (Object.values(counts).some(Boolean)) throw new Error(`The pool is out by ${JSON.stringify(counts)}.`);
        }
      }
      const { findings, ledger } = inspect(tables, events);
      expect(findings.listed.filter(({ kind }) => kind !== 'starved')).toEqual([]);
      expect(ledger.meshes.map((tally) => tally.available)).toEqual(meshes.map(pool.available));
      placements += moves('enter').length;
    }),
    { seed: 5, numRuns: 150 },
  );
  expect(placements).toBeGreaterThan(3000);
});
