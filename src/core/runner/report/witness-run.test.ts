import { expect, test } from 'vitest';
import { witnessPose, witnessTimeAt } from './witness-run';

// Two ticks of running, then a jump to the right.
const witness = {
  start: [0, 0, 10],
  keys: [
    [1, 2],
    [13, 1],
  ],
  path: [0, 0, 10.25, 0, 0, 10.5, 0.5, 1, 11],
};

test('a witness starts at rest, follows its path and keys, and stays at its end', () => {
  expect([0, 1, 2.5, 9].map((time) => witnessPose(witness, time))).toEqual([
    { playerX: 0, playerY: 0, playerZ: 10, speed: 0, keys: 1, grounded: 1 },
    { playerX: 0, playerY: 0, playerZ: 10.25, speed: 12.5, keys: 1, grounded: 1 },
    { playerX: 0.25, playerY: 0.5, playerZ: 10.75, speed: 25, keys: 13, grounded: 0 },
    { playerX: 0.5, playerY: 1, playerZ: 11, speed: 0, keys: 0, grounded: 1 },
  ]);
});

test('it can be paced by distance', () => {
  expect([3, 10.125, 10.75, 50].map((z) => witnessTimeAt(witness, z))).toEqual([0, 0.5, 2.5, 3]);
});
