import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Table } from '../../core/analysis/table';
import type { RunnerSummary } from '../../core/runner/report/summary';
import { DISPLAY, frames, reduce } from '../../core/runner/report/testing/logs';
import { recordSession } from '../../core/testing/record';
import { csvChunks, writeCsvFolder } from './csv';

const textOf = (columns, rows) => [...csvChunks({ name: 'x', columns, rows: () => rows })].join('');
const total = (rows, read) => rows.reduce((sum, row) => sum + Number(read(row)), 0);
const close = (value) => expect.closeTo(value, 6);

test('text that a spreadsheet would run is kept as text, and negative numbers are left alone', () => {
  const row = ['=1+1', '+1', '-x', '@a', ' =b', '=a\nb', -3.5, 'a-b', 'say "hi", Łódź', null, true];
  expect(Papa.parse(textOf(['a'], [row]).trim()).data[1]).toEqual([
    "'=1+1",
    "'+1",
    "'-x",
    "'@a",
    "' =b",
    "'=a\nb",
    '-3.5',
    'a-b',
    'say "hi", Łódź',
    '',
    'true',
  ]);
});

test.each([0, 4999, 5000, 10_001])('a table of %i rows has a header and a line for each', (length) => {
  const rows = Array.from({ length }, (_, i) => [i, i]);
  expect(textOf(['a', 'b'], rows)).toBe(`${[['a', 'b'], ...rows].join('\n')}\n`);
});

describe("a real session's export", () => {
  const csv = {};
  let folder: string;
  let summary: RunnerSummary;
  let tables: Table[];

  beforeAll(async () => {
    const inputs = { 50: [{ type: 'setting', key: 'spawner.density', value: 80 }] };
    const set = {
      'terrain.themeLength': 300,
      'terrain.maxAhead': 400,
      'spawner.clearHalfWidth': 1,
      'player.driver': 'straight',
      'aerial.removal': 'none',
    };
    inputs[900] = [{ type: 'setting', key: 'aerial.removal', value: 'all-culprits' }];
    const { header, events } = await recordSession({ seed: 3, distance: 800, set, inputs });
    const drawn = [frames([500], { state: ['warm-up'] }), frames([16.6, 16.7, 30, 16.6], { gpu: [1, null, 2, 3] })];
    const results = reduce({ header: { ...header, display: DISPLAY }, events: [...drawn, ...events] });
    [summary, tables] = [results.summary(), results.tables()];
    folder = await mkdtemp(path.join(tmpdir(), 'outrider-csv-'));
    for (const file of await writeCsvFolder(tables, path.join(folder, 'new'))) {
      const options = { header: true, dynamicTyping: true, skipEmptyLines: true };
      csv[path.basename(file, '.csv')] = Papa.parse(await readFile(file, 'utf8'), options).data;
    }
  });
  afterAll(() => rm(folder, { recursive: true }));

  const scansOf = (agent) => csv.segments.filter((row) => row.agent === agent);

  test('gives the block rates and costs again', () => {
    for (const agent of ['aerial', 'ground']) {
      const rows = scansOf(agent);
      const km = total(rows, (row) => row.zEnd - row.zStart) / 1000;
      expect(summary[agent].blocked).toBeGreaterThan(2);
      expect(summary.metrics.blockRate[agent]).toBe(total(rows, (row) => row.blocked) / rows.length);
      expect(summary[agent]).toMatchObject({
        maxRaysPerSegment: Math.max(...rows.map((row) => row.rays)),
        perKm: {
          rays: close(total(rows, (row) => row.rays) / km),
          micros: close(total(rows, (row) => row.micros) / km),
        },
      });
      for (const [name, theme] of Object.entries(summary.themes)) {
        const own = rows.filter((row) => row.theme === name);
        expect(theme.blockRate[agent]).toMatchObject({ count: total(own, (row) => row.blocked), total: own.length });
      }
    }
    const distance = csv.session.find((row) => row.key === 'distance').value;
    expect(summary.bakes.perKm.micros).toEqual(close((1000 * total(csv.bakes, (row) => row.micros)) / distance));
  });

  test('gives J again, for the agents and every pair of detectors', () => {
    const columns = { rays: 'byRays', overlap: 'byOverlap', navmesh: 'byNavmesh' };
    const verdicts = (name) => {
      const [agent, method] = name.split('-');
      return new Map(scansOf(agent).map((row) => [row.segment, row[columns[method] ?? 'blocked']]));
    };
    const jaccard = (a, b) => {
      const other = verdicts(b);
      const pairs = [...verdicts(a)]
        .filter(([segment]) => other.has(segment))
        .map(([segment, flag]) => flag + other.get(segment));
      return { count: total(pairs, (flags) => flags === 2), total: total(pairs, (flags) => flags > 0) };
    };
    expect(summary.estimates.agentJaccard).toMatchObject(jaccard('aerial', 'ground'));
    for (const pair of summary.detectorPairs) expect(pair.jaccard).toMatchObject(jaccard(pair.a, pair.b));
    const either = new Set(csv.segments.map((row) => row.segment)).size;
    expect(summary.metrics.coverageOverlap).toBe((csv.segments.length - either) / either);
  });

  test('gives the content metrics again', () => {
    const { tiles, objects } = csv;
    const finished = tiles.filter((row) => row.aerialFinished);
    const scannedTo = Math.max(...scansOf('aerial').map((row) => row.zEnd));
    expect(finished).toEqual(tiles.filter((row) => row.zEnd <= scannedTo));
    const weightedEntropy = total(objects, (object) => {
      const own = objects.filter((other) => other.theme === object.theme);
      const share = own.filter((other) => other.prefab === object.prefab).length / own.length;
      return -Math.log(share) / Math.log(tiles.find((row) => row.tile === object.tile).themePrefabs);
    });
    expect(new Set(tiles.map((row) => row.density))).toEqual(new Set([25, 80]));
    expect(summary.metrics.removalRate).toBeGreaterThan(0);
    expect(summary.metrics).toMatchObject({
      removalRate: total(finished, (row) => row.objectsRemoved) / total(finished, (row) => row.objectsPlaced),
      spawnYield: objects.length / total(tiles, (row) => Math.ceil((18 * row.density) / 100)),
      objectsPerTile: objects.length / tiles.length,
      prefabEntropy: close(weightedEntropy / objects.length),
    });
    expect(summary.expectedObjectsPerTile.value).toEqual(
      close(total(tiles, (row) => row.objectsExpected) / tiles.length),
    );
    const [low, high] = summary.estimates.prefabEntropy.interval;
    expect(low).toBeLessThan(summary.metrics.prefabEntropy);
    expect(high).toBeGreaterThan(summary.metrics.prefabEntropy);
  });

  test('agrees with itself on records, removals and the player', () => {
    const removed = new Set(csv.objects.filter((row) => row.removed).map((row) => row.object));
    expect(removed.size).toBe(summary.objectsRemoved);
    expect(csv.blockages).toHaveLength(summary.records);
    for (const culprit of csv.culprits) expect(culprit.removed).toBe(removed.has(culprit.object));
    for (const { segment, tile } of csv.blockages)
      expect(csv.segments.find((row) => row.segment === segment).tile).toBe(tile);
    expect(summary.player.contacts).toBeGreaterThan(0);
    const { hazardHits, fatalContacts, ...byTile } = summary.player;
    for (const [key, value] of Object.entries(byTile))
      expect(total(csv.tiles, (row) => row[key])).toEqual(close(value));
    expect(csv.incidents.filter((row) => row.cause)).toHaveLength(hazardHits + fatalContacts);
  });

  test('gives the timings again', () => {
    const measured = csv.frames.filter((row) => row.state === 'measured');
    expect(summary.frameTime.averageFps).toEqual(
      close((1000 * measured.length) / total(measured, (row) => row.intervalMs)),
    );
    expect(measured.map((row) => row.gpuMs)).toEqual([1, null, 2, 3]);
    const micros = csv.ticks.map((row) => row.micros).sort((a, b) => a - b);
    expect(csv.ticks.at(-1).tick).toBe(Math.round(summary.seconds * 50));
    expect(summary.tickCost.p95).toBe(micros[Math.ceil((95 * micros.length) / 100) - 1]);
  });

  test('leaves no temporary file', async () => {
    expect((await readdir(path.join(folder, 'new'))).sort()).toEqual(tables.map(({ name }) => `${name}.csv`).sort());
  });
});
