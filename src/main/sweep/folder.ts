// A sweep's folder. A run is made in a folder of its own and renamed into runs/ once it is whole, so whatever is in
// runs/ is finished, however the process ended and however many processes or machines share the folder.
//
//   plan.json   inputs/   runs/cell-001-seed-0001/{session.jsonl,result.json}   failed/…/error.txt   working/

import { link, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { createHeader } from '../../core/registry/sessions';
import { isSameJson } from '../../core/same-json';
import { canonicalJson } from '../../core/session/digest';
import { checkPlan } from '../../core/sweep/check';
import { cellsOf, runName, runsOf, type SweepRun, sessionOf } from '../../core/sweep/grid';
import type { SweepPlan } from '../../core/sweep/plan';
import { copyModelFiles } from '../content/model-files';
import { APP_VERSION, newOrigin, systemClock } from '../installation';
import { ensureFolder, exists, namesIn, onFile, rename, saveFile, temporaryBeside } from '../storage/files';
import { openLog } from '../storage/log-reader';
import { logIn } from '../storage/session-folder';
import { INPUTS_FOLDER, readPlanFile, storePlanContent } from './plan-file';
import { planCopies } from './plug-ins';

export const SWEEP_FILES = {
  plan: 'plan.json',
  runs: 'runs',
  failed: 'failed',
  working: 'working',
  slurm: 'slurm',
  charts: 'charts',
  runsTable: 'runs.csv',
  cellsTable: 'cells.csv',
  report: 'report.pdf',
  tuning: 'tuning.json',
  trialsTable: 'trials.csv',
  settings: 'answer.json',
} as const;

/** Plain data, so it can be sent to a worker. */
export interface Sweep {
  folder: string;
  plan: SweepPlan;
}

export function inSweep({ folder }: Pick<Sweep, 'folder'>, part: keyof typeof SWEEP_FILES, ...rest: string[]): string {
  return path.join(folder, SWEEP_FILES[part], ...rest);
}

/** An ordinary session's folder, once the run has finished. */
export function runFolder(sweep: Sweep, run: SweepRun): string {
  return inSweep(sweep, 'runs', runName(run));
}

export async function savePlan({ folder, plan }: Sweep): Promise<void> {
  await saveFile(inSweep({ folder }, 'plan'), await storePlanContent(plan, folder), { flush: true });
}

/** Opens a sweep for reading. To add runs use `startSweep`, which checks that they match the existing ones. */
export async function openSweep(folder: string): Promise<Sweep> {
  return { folder, plan: await readPlanFile(inSweep({ folder }, 'plan')) };
}

/** If two processes start at once, one writes the plan and the other reads it complete. */
async function writePlanIfMissing(file: string, text: string): Promise<void> {
  const temporary = temporaryBeside(file);
  await onFile('write', file, async () => {
    try {
      await writeFile(temporary, text, { flush: true });
      // Some file systems have no links.
      await link(temporary, file).catch(async () => (await exists(file)) || rename(temporary, file));
    } finally {
      await rm(temporary, { force: true });
    }
  });
}

async function refuseUnrelatedFiles(folder: string): Promise<void> {
  const names = await namesIn(folder);
  const taken = Object.values(SWEEP_FILES).find((name) => names.includes(name));
  if (!taken || (await exists(inSweep({ folder }, 'plan')))) return;
  throw new InputError(`${folder} is not a sweep's folder, and its ${taken} was left as it is. Choose another folder.`);
}

/** Whether every run is finished, and each cell's first log shows that it was made as the plan says. */
async function isFinishedAsPlanned(sweep: Sweep): Promise<boolean> {
  if ((await missingRuns(sweep)).length > 0) return false;
  for (const cell of cellsOf(sweep.plan)) {
    const run = { cell, seed: 1 };
    const planned = sessionOf(sweep.plan, run);
    const log = await openLog(logIn(runFolder(sweep, run))).catch(() => null);
    const keys = Object.keys(planned) as (keyof typeof planned)[];
    // A header also has the defaults of the plug-ins' parameters.
    const header = createHeader(planned, newOrigin(null));
    if (!log || keys.some((key) => canonicalJson(log.header[key]) !== canonicalJson(header[key]))) return false;
  }
  return true;
}

async function refuseOtherSweep({ folder, plan: found }: Sweep, plan: SweepPlan, fingerprint: string): Promise<void> {
  if (!found.started) {
    throw new InputError(
      `${folder} holds a ${SWEEP_FILES.plan} that no sweep wrote, which was left as it is. Choose another folder.`,
    );
  }
  if (found.started.fingerprint !== fingerprint) {
    const isAsSaved = ['preset', 'settings', 'conditions', 'vary', 'distance', 'duration', 'rendered', 'content'].every(
      (key) => isSameJson(found[key as keyof SweepPlan], plan[key as keyof SweepPlan]),
    );
    // Another simulation version may not add runs, but it may write a finished sweep's tables and report again.
    if (isAsSaved && plan.seeds === found.seeds && (await isFinishedAsPlanned({ folder, plan }))) return;
    const edited = found.content === null ? SWEEP_FILES.plan : `${SWEEP_FILES.plan} or content file`;
    const reason = isAsSaved
      ? `its runs were made before its ${edited} was edited, or by an Outrider that simulates differently (${found.started.appVersion})`
      : `see its ${SWEEP_FILES.plan}`;
    throw new InputError(
      `${folder} holds a different sweep, which was left as it is: ${reason}. Choose another folder.`,
    );
  }
  if (plan.seeds < found.seeds) {
    throw new InputError(
      `Seeds: found ${plan.seeds}, expected at least the ${found.seeds} of the sweep in ${folder}. A sweep can only grow.`,
    );
  }
}

/**
 * Checks the plan, then makes the folder, or resumes the same sweep in it, perhaps with more seeds. The plan returned
 * names the folder's copies of the plug-ins. Throws an InputError before anything is written.
 */
export async function startSweep(folder: string, asked: SweepPlan): Promise<Sweep> {
  const { fingerprint } = checkPlan(asked);
  const file = inSweep({ folder }, 'plan');
  const copies = await planCopies(asked, path.join(folder, INPUTS_FOLDER));
  const given = copies.plan;
  await refuseUnrelatedFiles(folder);
  if (!(await exists(file))) {
    await ensureFolder(folder);
    await copies.write();
    const started = { at: systemClock.wallClock(), appVersion: APP_VERSION, fingerprint };
    await writePlanIfMissing(file, await storePlanContent({ ...given, started }, folder));
  }
  const found = await openSweep(folder);
  const change = await copies.changeSince(found.plan);
  if (change) {
    throw new InputError(
      `${folder} holds a different sweep, which was left as it is: ${change}. Choose another folder, or resume it with --out alone to use the code that it began with.`,
    );
  }
  await refuseOtherSweep(found, given, fingerprint);
  // A version 1 plan names the originals, which are copied now.
  await copies.write();
  // Flags cannot set all of these, so resuming from the command line keeps the saved ones.
  const plan = {
    ...given,
    name: given.name || found.plan.name,
    description: given.description || found.plan.description,
    charts: given.charts.length > 0 ? given.charts : found.plan.charts,
    started: found.plan.started,
  };
  if (!isSameJson(plan, found.plan)) await savePlan({ folder, plan });
  await copyModelFiles(plan.content, folder);
  return { folder, plan };
}

/** The runs that have not finished, including failed ones. */
export async function missingRuns(sweep: Sweep): Promise<SweepRun[]> {
  const finished = new Set(await namesIn(inSweep(sweep, 'runs')));
  return runsOf(sweep.plan).filter((run) => !finished.has(runName(run)));
}
