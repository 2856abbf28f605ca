// One table of each kind for a whole sweep, with each row led by its run's cell, varied settings and seed.
import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import type { OnProgress } from '../../bridge/wire';
import type { Cell, Table } from '../../core/analysis/table';
import { InputError } from '../../core/input-error';
import { gridColumns } from '../../core/sweep/estimate-tables';
import { runName, runsOf } from '../../core/sweep/grid';
import { reduceAndAnalyse } from '../analysis';
import { onFile, temporaryBeside } from '../storage/files';
import { logIn } from '../storage/session-folder';
import { runFolder, type Sweep } from './folder';
import { listFinished } from './read';

/** One run's rows of one table. */
interface Part {
  place: Cell[];
  columns: string[];
  rows: Cell[][];
}

/** Where a table's parts are in the spool file, and every column that any of them has. */
interface TableIndex {
  columns: Set<string>;
  parts: [offset: number, length: number][];
}

function* joinedRows(spool: number, { columns, parts }: TableIndex): Iterable<Cell[]> {
  for (const [offset, length] of parts) {
    const bytes = Buffer.alloc(length);
    readSync(spool, bytes, 0, length, offset);
    const part: Part = deserialize(bytes);
    const positions = [...columns].map((name) => part.columns.indexOf(name));
    for (const row of part.rows) yield [...part.place, ...positions.map((position) => row[position] ?? null)];
  }
}

/**
 * Passes the tables of the finished runs to `write`. Each log is read once, and its rows wait in a temporary file
 * beside `target`, so only one run is in memory at a time.
 */
export async function withSweepTables<T>(
  sweep: Sweep,
  target: string,
  onProgress: OnProgress,
  write: (tables: Table[]) => Promise<T>,
): Promise<T> {
  const finished = await listFinished(sweep);
  if (finished.size === 0) throw new InputError(`${sweep.folder}: no run has finished, so there is nothing to export.`);
  const runs = runsOf(sweep.plan)
    .filter((run) => finished.has(runName(run)))
    .sort((a, b) => a.cell.number - b.cell.number);
  const grid = gridColumns(sweep.plan);
  const indexes = new Map<string, TableIndex>();
  const file = temporaryBeside(target);
  const spool = await onFile('write', target, async () => openSync(file, 'w+'));
  try {
    let size = 0;
    for (const [i, run] of runs.entries()) {
      onProgress({ label: 'Reading the runs', fraction: i / runs.length });
      const { results } = await reduceAndAnalyse(logIn(runFolder(sweep, run)));
      const place = [...Object.values(grid).map((read) => read(run.cell)), run.seed];
      for (const { name, columns, rows } of results.tables()) {
        const bytes = serialize({ place, columns, rows: [...rows()] } satisfies Part);
        await onFile('write', target, async () => writeFileSync(spool, bytes));
        const index: TableIndex = indexes.get(name) ?? { columns: new Set(), parts: [] };
        indexes.set(name, index);
        for (const column of columns) index.columns.add(column);
        index.parts.push([size, bytes.length]);
        size += bytes.length;
      }
    }
    onProgress({ label: 'Writing the tables', fraction: null });
    const tables = [...indexes].map(([name, index]) => ({
      name,
      columns: [...Object.keys(grid), 'seed', ...index.columns],
      rows: () => joinedRows(spool, index),
    }));
    return await write(tables);
  } finally {
    closeSync(spool);
    await rm(file, { force: true });
  }
}
