// The sweeps that the window can reach: those in the library's sweeps/ folder, and any named on the command line.
import path from 'node:path';
import type { CellRef, SweepEntry, SweepKey } from '../../bridge/calls/sweeps';
import { toFailure } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import { cellsOf, type GridCell } from '../../core/sweep/grid';
import { distinctTitles, sweepTitle } from '../../core/sweep/title';
import { titleOf } from '../../core/tuning/findings';
import { exists, namesIn } from '../storage/files';
import { inSweep, openSweep, type Sweep } from '../sweep/folder';
import { listFinished } from '../sweep/read';
import { readTuning } from '../sweep/tuning-folder';
import { keyOfPath, type Library } from './library';

export interface SweepLibrary {
  /** Where new sweeps go. */
  readonly folder: string;
  list(): Promise<SweepEntry[]>;
  folderOf(key: SweepKey): Promise<string>;
  find(key: SweepKey): Promise<Sweep>;
  findCell(ref: CellRef): Promise<{ sweep: Sweep; cell: GridCell }>;
  register(folder: string): SweepKey;
}

export function isSweepFolder(folder: string): Promise<boolean> {
  return exists(inSweep({ folder }, 'plan'));
}

export function createSweepLibrary(library: Library): SweepLibrary {
  const registered = new Set<string>();

  async function folders(): Promise<string[]> {
    const own = (await namesIn(sweeps.folder)).map((name) => path.join(sweeps.folder, name));
    const all = [...new Set([...registered, ...own])];
    const present = await Promise.all(all.map(isSweepFolder));
    return all.filter((_, i) => present[i]);
  }

  async function entryOf(folder: string): Promise<SweepEntry> {
    const entry = { key: keyOfPath(folder), folder, external: path.dirname(folder) !== sweeps.folder };
    try {
      const sweep = await openSweep(folder);
      const { plan } = sweep;
      const counts = { finished: (await listFinished(sweep)).size, planned: cellsOf(plan).length * plan.seeds };
      const tuning = await readTuning(folder);
      return {
        ...entry,
        title: titleOf(plan, tuning),
        plan,
        tuning,
        ...counts,
        error: null,
      };
    } catch (error) {
      return { ...entry, title: path.basename(folder), plan: null, error: toFailure(error).message };
    }
  }

  const sweeps: SweepLibrary = {
    get folder() {
      return path.join(library.folder, 'sweeps');
    },
    async list() {
      const entries = await Promise.all((await folders()).map(entryOf));
      // Oldest first, so that a new sweep never changes the title of another.
      entries.sort((a, b) => (a.plan?.started?.at ?? '').localeCompare(b.plan?.started?.at ?? ''));
      const titles = distinctTitles(entries.map(({ title }) => title));
      return entries.map((entry, i) => ({ ...entry, title: titles[i] })).reverse();
    },
    find: async (key) => openSweep(await sweeps.folderOf(key)),
    async folderOf(key) {
      const folder = (await folders()).find((candidate) => keyOfPath(candidate) === key);
      if (folder) return folder;
      throw new InputError('That sweep is no longer in the library. It may have been moved or deleted.');
    },
    async findCell({ sweep: key, cell: number }) {
      const sweep = await sweeps.find(key);
      const cells = cellsOf(sweep.plan);
      if (number <= cells.length) return { sweep, cell: cells[number - 1] };
      throw new InputError(`${sweepTitle(sweep.plan)}: found cell ${number}, expected one from 1 to ${cells.length}.`);
    },
    register(folder) {
      registered.add(path.resolve(folder));
      return keyOfPath(path.resolve(folder));
    },
  };
  return sweeps;
}
