import { expect, test } from 'vitest';
import { createResults } from '../../../registry/sessions';
import { courseOf, recordSession } from '../../../testing/record';
import { outcomesTable } from '../../report/outcomes';

const WALL = courseOf({ name: 'wall', obstacles: [{ position: [1.6, 3, 30], size: [22, 6, 1] }] });
const keys = (bits) => [{ type: 'keys', keys: bits }];
const rowsOf = ({ columns, rows }) =>
  [...rows()].map((row) => Object.fromEntries(columns.map((name, i) => [name, row[i]])));

async function play(inputs, stopAt, course = WALL) {
  const session = await recordSession({
    course,
    inputs,
    stopAt,
    set: { 'player.driver': 'keyboard', 'aerial.removal': 'none' },
  });
  const results = createResults(session.header);
  for (const event of session.events) {
    results.apply(event);
    // As a live dashboard does, so that a period is placed while it still grows.
    if (event.type === 'chunk') results.queries.truth.stretches();
  }
  const lostIn = (name) =>
    rowsOf(results.tables().find((table) => table.name === name)).reduce((sum, row) => sum + row.secondsLost, 0);
  const lost = results.summary().player.secondsLost;
  for (const name of ['stretches', 'tiles', 'incidents']) expect(lostIn(name)).toBeCloseTo(lost);
  return { ...session, results, lost };
}

test('a person who pushes against a wall and gives up has lost the time since the contact', async () => {
  const { header, results, lost, ofType } = await play({ 1: keys(1) }, 1200);
  expect(lost).toBeCloseTo((1200 - ofType('contact')[0].tick) / 50, 0);
  expect(lost).toBeGreaterThan(20);
  expect(rowsOf(outcomesTable(header, results))).toMatchObject([
    { secondsLost: lost, trackKind: 'course', trackName: 'wall', status: 'complete', endReason: 'stopped' },
  ]);
});

test('a skip counts the time before it once', async () => {
  const { lost, ofType } = await play({ 1: keys(1), 600: [{ type: 'skip' }] }, 700);
  expect(lost).toBe(ofType('stall')[0].secondsLost);
});

test('being stuck counts when the person finds a way round in the end', async () => {
  const course = courseOf({ obstacles: [{ position: [0, 3, 30], size: [3, 6, 1] }] });
  const { lost, ofType, column } = await play({ 1: keys(1), 600: keys(5), 640: keys(1) }, 800, course);
  const freedAt = column('playerZ').findIndex((z) => z > 29.3);
  expect(lost).toBeCloseTo((freedAt - ofType('contact')[0].tick) / 50, 0);
});

test('standing still on open ground loses nothing', async () => {
  expect((await play({ 300: keys(1), 330: keys(0) }, 900)).lost).toBe(0);
});
