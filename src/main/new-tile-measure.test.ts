// Adds a sixth tile measure to the list, and looks for it everywhere that the five appear.
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readCsv } from '../../scripts/lib/sweep-files.mjs';
import { scratchFolder } from './testing/scratch';

const RELEASED_SWEEP = path.join(import.meta.dirname, '../../fixtures/v1/sweep');
const KEY = 'measures.sixth';
const ignore = () => {};
const textOf = async (pdf) => (await extractText(new Uint8Array(pdf), { mergePages: true })).text;
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

const sixth = {
  name: 'sixth',
  label: 'Sixth measure',
  unit: 'm',
  decimals: 2,
  text: "The height of a tile's tallest object.",
  measure: ({ objects }) => Math.max(0, ...objects.map(({ size }) => size[1])),
};

test('a sixth measure reaches every result, even of a sweep that was stored without it', async () => {
  // Other modules read the list as they load, so they are loaded afresh here, and again for later tests.
  vi.resetModules();
  onTestFinished(() => vi.resetModules());
  (await import('../core/runner/measures/list')).TILE_MEASURES.push(sixth);
  const { cellsOf } = await import('../core/sweep/grid');
  const { renderPdf } = await import('./report/pdf');
  const { reduceLog } = await import('./storage/log-reader');
  const { openSweep } = await import('./sweep/folder');
  const { gatherSweep } = await import('./sweep/gather');
  const { STUDY_TASKS } = await import('./tasks/studies');

  const folder = scratchFolder();
  cpSync(RELEASED_SWEEP, folder, { recursive: true });
  const log = path.join(folder, 'runs/cell-001-seed-0001/session.jsonl');
  const events = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const heights = events.filter(({ type, leadIn }) => type === 'tile' && !leadIn).map(sixth.measure);
  const value = expect.closeTo(mean(heights), 3);

  const { results } = await reduceLog(log);
  const { interval, ...estimate } = results.summary().measures.sixth;
  expect(estimate).toMatchObject({ value, total: heights.length });
  expect(interval[0] < estimate.value && estimate.value < interval[1]).toBe(true);
  expect(results.dashboard({ intervals: true }).details).toContainEqual(expect.objectContaining({ key: KEY, value }));
  const tiles = results.tables().find(({ name }) => name === 'tiles');
  expect(tiles.columns.at(-1)).toBe(KEY);
  expect([...tiles.rows()].map((row) => row.at(-1))).toEqual(heights.map((height) => expect.closeTo(height, 3)));
  const pdf = await textOf(await renderPdf(results.report()));
  expect(pdf).toContain('Sixth measure, tile mean');
  expect(pdf).toContain(sixth.text);

  const sweep = await openSweep(folder);
  const [a, b] = cellsOf(sweep.plan).map((cell) => ({ sweep, cell }));
  const { differences, histograms } = await STUDY_TASKS.compare({ a, b }, ignore);
  expect(differences.find(({ measure }) => measure.key === KEY).a).toEqual({ value, interval });
  expect(histograms.map(({ title }) => title)).toContain(sixth.label);
  const range = await STUDY_TASKS.expressiveRange({ source: a, x: 'sixth', y: 'objects' }, ignore);
  expect([range.chart.x.label, range.tiles]).toEqual(['Sixth measure (m)', heights.length]);

  // A plan that lists its own charts, as this one does, gets only those in its report.
  sweep.plan.charts = [];
  expect((await gatherSweep(sweep)).cells[0].estimates[KEY].value).toEqual(value);
  expect(await textOf(readFileSync(path.join(folder, 'report.pdf')))).toContain(sixth.text);
  for (const [file, column] of [
    ['runs.csv', `${KEY}.value`],
    ['cells.csv', KEY],
  ]) {
    const [row] = readCsv(folder, file);
    expect(Number(row[column])).toEqual(value);
    const [columns, released] = [row, readCsv(RELEASED_SWEEP, file)[0]].map((one) => Object.keys(one));
    expect(columns.indexOf(column.replace('sixth', 'objects'))).toBeGreaterThan(columns.indexOf(released.at(-1)));
  }
});
