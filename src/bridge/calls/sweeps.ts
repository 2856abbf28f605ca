import { z } from 'zod';
import type { SweepRun } from '../../core/sweep/grid';
import { MAX_NAME_LENGTH, type SweepPlan } from '../../core/sweep/plan';
import type { SweepResults } from '../../core/sweep/results';
import { typedGoalSchema } from '../../core/tuning/check';
import type { Tuning } from '../../core/tuning/record';
import { takes } from '../call';
import { keySchema, type SessionKey } from './library';
import type { Saved } from './saving';

/** Identifies a sweep. Only main knows its path. */
export type SweepKey = string;

/** A sweep named on the command line. If `play` is set, `outrider sweep` is waiting for the window to play it. */
export interface SweepToOpen {
  key: SweepKey;
  play: boolean;
}

export const MAX_JOBS = 1024;

const sweepSchema = z.strictObject({ sweep: keySchema });
/** `cell` is a cell's number, from 1. */
export const cellRefSchema = sweepSchema.extend({ cell: z.int().min(1) });
export const runRefSchema = cellRefSchema.extend({ seed: z.int().min(1) });

export type CellRef = z.infer<typeof cellRefSchema>;
export type RunRef = z.infer<typeof runRefSchema>;

export type SweepEntry = {
  key: SweepKey;
  title: string;
  /** For display only. */
  folder: string;
  /** Opened from the command line, so it cannot be deleted here. */
  external: boolean;
} & (
  | { plan: SweepPlan; finished: number; planned: number; tuning: Tuning | null; error: null }
  | { plan: null; error: string }
);

export interface RunRow extends SweepRun {
  digest: string | null;
  /** One for each requested measure. */
  values: (number | null)[];
}

export interface RunPage {
  total: number;
  rows: RunRow[];
}

const runQuerySchema = z.strictObject({
  /** Null for every cell. */
  cell: z.int().min(1).nullable(),
  measures: z.array(z.string()),
  offset: z.int().nonnegative(),
  limit: z.int().min(1).max(1000),
});

export type RunQuery = z.infer<typeof runQuerySchema>;

export const SWEEP_CALLS = {
  /** Newest first. */
  listSweeps: takes(z.null()).returns<SweepEntry[]>(),
  /** Checks a plan file's contents, and makes a folder for it in the library; with a `goal`, a tuning's. Nothing runs yet. */
  createSweep: takes(z.strictObject({ plan: z.unknown(), goal: typedGoalSchema.optional() })).returns<{
    key: SweepKey;
  }>(),
  /** Runs a headless sweep's missing runs, or a tuning's search. Cancelling keeps every finished run. */
  runSweep: takes(sweepSchema.extend({ jobs: z.int().min(1).max(MAX_JOBS).nullable() })).returns<null>(),
  /** A rendered sweep's missing runs, in playing order. */
  runsToPlay: takes(sweepSchema).returns<{ plan: SweepPlan; runs: SweepRun[] }>(),
  /** Ends a run that `createSession` began. A `stopped` run is discarded. */
  endPlayedRun: takes(
    z.strictObject({ run: runRefSchema, stopped: z.boolean(), failure: z.string().nullable() }),
  ).returns<null>(),
  /**
   * Writes the folder's tables, charts and report. `problem` is why a rendered sweep could not be played.
   * If `outrider sweep` was waiting for this, the host closes.
   */
  concludeSweep: takes(sweepSchema.extend({ problem: z.string().nullable() })).returns<{ isClosing: boolean }>(),
  readSweep: takes(sweepSchema).returns<SweepResults>(),
  /** Finished runs, by cell and then by seed. */
  listSweepRuns: takes(sweepSchema.extend({ query: runQuerySchema })).returns<RunPage>(),
  /** Opens a run as a session. */
  openSweepRun: takes(runRefSchema).returns<{ key: SessionKey }>(),
  saveSweepFile: takes(sweepSchema.extend({ file: z.enum(['report', 'runsTable', 'cellsTable']) })).returns<Saved>(),
  /** One table of each kind over all finished runs, in a zip. */
  exportSweepCsv: takes(sweepSchema).returns<Saved>(),
  /** An empty name restores the default title. */
  renameSweep: takes(sweepSchema.extend({ name: z.string().trim().max(MAX_NAME_LENGTH) })).returns<null>(),
  /** Lets a new sweep use this one's generator, if its code is unchanged. Nothing runs yet. */
  admitSweepGenerator: takes(sweepSchema).returns<null>(),
  deleteSweep: takes(sweepSchema).returns<null>(),
};
