import { expect, test } from 'vitest';
import manual from '../../../docs/scenery.md?raw';
import { InputError } from '../input-error';
import { builtInCatalogue } from '../runner/model/content';
import { builtInTables, parseTables } from './read-tables';
import { summariseItems } from './results/summary';
import { inspect, startRide } from './testing/ride';
import { areaRow, boxMesh, itemRow } from './testing/sample-tables';

const extending = (rows) => ({ format: 'outrider-scenery', version: 1, extends: 'train', ...rows });

test("the manual's example adds an item, which appears in its new area and nowhere else", () => {
  const tables = parseTables(JSON.parse(manual.match(/```json\n(.*?)```/s)[1]), 'camp.json');
  const { scroller, go, now, events } = startRide(tables);
  const tents = () => summariseItems(inspect(tables, events)).find(({ name }) => name === 'tent').picks;
  go(50, 200);
  expect(tents()).toBe(0);
  scroller.changeArea(now.tick, tables.areas.at(-1), ['left', 'right'], 'button');
  go(50, 500);
  expect(tents()).toBeGreaterThan(20);
  expect(inspect(tables, events).findings.listed).toEqual([]);
});

test('every theme of the runner has an area', () => {
  const names = (rows) => rows.map(({ name }) => name);
  expect(names(builtInTables('runner').areas)).toEqual(names(builtInCatalogue().themes));
});

const overriding = (override) => ({ areas: [areaRow('odd', { overrides: [override] })] });

test.each([
  [overriding({ items: { huose: 1 } }), /area "odd": found the unknown item "huose".*Did you mean "house"/],
  [overriding({ materials: { lava: 1 } }), /area "odd": found the unknown material "lava"/],
  [overriding({ lanes: [2], items: { tower: 1 } }), /"tower" in lanes 2, expected a lane that it wants: 7, 8/],
  [overriding({}), /area "odd": found no material for lane 2/],
  [{ items: [itemRow('shed', { lanes: [12] })] }, /item "shed": found the unknown lane 12/],
  [
    { items: [itemRow('shed', { lanes: [1, 2], meshes: [boxMesh('big', 8, 1)] })] },
    /"shed" fits no lane.*"big" is 8.00 m wide.*7.00 m/,
  ],
  [{ items: [itemRow('bush'), itemRow('bush')] }, /found the item "bush" twice/],
  [{ items: [itemRow('shed', { delay: [2, 1] })] }, /item "shed": found the delay \[2,1\]/],
  [{ items: [itemRow('shed', { spacing: -1 })] }, /at items\[0\].spacing: found -1/],
  [{ extends: undefined }, /at lanes: found \[\]/],
  [{ version: 2 }, /from a newer Outrider/],
])('faulty tables are explained: %#', (rows, message) => {
  const read = () => parseTables(extending(rows), 'mine.json');
  expect(read).toThrow(InputError);
  expect(read).toThrow(/^mine.json/);
  expect(read).toThrow(message);
});
