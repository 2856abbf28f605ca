// The files that go into and come out of a sweep, for the scripts and the end-to-end tests.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';

/** As docs/sweeps.md names them. */
const TIMING_COLUMN = /^(tickCost|frameTime)\b|micros/i;

/** A record of text for each row. */
export function readCsv(...steps) {
  return Papa.parse(readFileSync(path.join(...steps), 'utf8'), { header: true, skipEmptyLines: true }).data;
}

/** For each row, its columns and their values, in the file's order. */
export function withoutTimings(folder, file = 'runs.csv') {
  return readCsv(folder, file).map((row) => Object.entries(row).filter(([column]) => !TIMING_COLUMN.test(column)));
}

/** A generator that fails where its parameter `flaky` is true, until it is mended. Its own text never changes. */
export function writeFlakyGenerator(folder) {
  const [file, mended] = ['flaky.mjs', 'mended'].map((name) => path.join(folder, name));
  writeFileSync(
    file,
    `import { existsSync } from 'node:fs';
export default {
  name: 'Flaky',
  params: { flaky: { default: false } },
  generate(tile, random, { flaky }) {
    if (flaky && !existsSync(${JSON.stringify(mended)})) throw new Error('out of luck');
    return { obstacles: [] };
  },
};`,
  );
  return { file, mend: () => writeFileSync(mended, '') };
}
