import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { SWEEP_CALLS } from '../../bridge/calls/sweeps';
import { InputError } from '../../core/input-error';
import { checkPlan } from '../../core/sweep/check';
import { parsePlan } from '../../core/sweep/plan';
import { sweepTitle } from '../../core/sweep/title';
import { checkTuning } from '../../core/tuning/check';
import { titleOf } from '../../core/tuning/findings';
import { endAttempt, runsToPlay } from '../experiments/played-runs';
import { BYTE_ORDER_MARK } from '../export/csv';
import { systemClock } from '../installation';
import { onFile, writeAtomically } from '../storage/files';
import { localStamp, logIn, makeNewFolder } from '../storage/session-folder';
import { clearAbandonedAttempts } from '../sweep/attempts';
import { inSweep, runFolder, SWEEP_FILES, type Sweep, savePlan, startSweep } from '../sweep/folder';
import { allowPlanPlugIns, switchToPlanPlugIns, withOpenPlugIns } from '../sweep/plug-ins';
import { runSweep } from '../sweep/pool';
import { runTuning } from '../sweep/tune';
import { readTuning, startTuning } from '../sweep/tuning-folder';
import type { CallContext, Handlers } from './context';
import { fileStem } from './file-names';

async function gather(sweep: Sweep, { tasks, signal, onProgress }: CallContext): Promise<void> {
  await tasks.run('gatherSweep', sweep, { worker: 'sweep-files', signal, onProgress });
}

/** Like the command line, it refuses a sweep whose runs this version of Outrider would not reproduce. */
async function resumeSweep(key: string, { sweeps }: CallContext): Promise<Sweep> {
  const { folder, plan } = await sweeps.find(key);
  return startSweep(folder, plan);
}

export const sweepHandlers: Handlers<typeof SWEEP_CALLS> = {
  listSweeps: (_, { sweeps }) => sweeps.list(),

  async createSweep(input, { sweeps }) {
    // The plan is validated before its folder is made.
    const plan = withOpenPlugIns(parsePlan(input.plan, 'The plan'));
    const tuning = input.goal && checkTuning(plan, input.goal);
    if (!tuning) checkPlan(plan);
    const name = `${localStamp(systemClock.wallClock())}-${fileStem(plan.name).replaceAll(' ', '-') || (tuning ? 'tuning' : 'sweep')}`;
    const folder = await makeNewFolder(sweeps.folder, name);
    await (tuning ? startTuning(folder, tuning) : startSweep(folder, plan));
    return { key: sweeps.register(folder) };
  },

  async runSweep({ sweep: key, jobs }, context) {
    const sweep = await resumeSweep(key, context);
    if (sweep.plan.rendered) throw new InputError('Found a rendered sweep, which only the window can play.');
    const options = { jobs: jobs ?? undefined, signal: context.signal, onProgress: context.onProgress };
    const tuning = await readTuning(sweep.folder);
    await (tuning ? runTuning(sweep.folder, tuning, options) : runSweep(sweep, options));
    context.signal.throwIfAborted();
    return null;
  },

  async runsToPlay({ sweep: key }, context) {
    const sweep = await resumeSweep(key, context);
    await switchToPlanPlugIns(sweep.plan);
    await clearAbandonedAttempts(sweep);
    return { plan: sweep.plan, runs: await runsToPlay(sweep) };
  },

  async endPlayedRun({ run, ...ending }, context) {
    await endAttempt(run, ending, context);
    return null;
  },

  async concludeSweep({ sweep: key, problem }, context) {
    const { host, sweeps, toOpen } = context;
    // The command that started this window writes the files itself.
    const isClosing = toOpen?.kind === 'sweep' && toOpen.play && key === toOpen.key;
    if (isClosing) host.onSweepPlayed?.(problem);
    else await gather(await sweeps.find(key), context);
    return { isClosing };
  },

  async readSweep({ sweep: key }, { sweeps, tasks, signal, onProgress }) {
    return tasks.run('readSweep', await sweeps.find(key), { worker: 'sweep-results', signal, onProgress });
  },

  async listSweepRuns({ sweep: key, query }, { sweeps, tasks, signal }) {
    return tasks.run('listRuns', { sweep: await sweeps.find(key), query }, { worker: 'sweep-results', signal });
  },

  async openSweepRun(run, { sweeps, library }) {
    const { sweep, cell } = await sweeps.findCell(run);
    return { key: library.register(logIn(runFolder(sweep, { cell, seed: run.seed }))) };
  },

  async saveSweepFile({ sweep: key, file }, context) {
    const sweep = await context.sweeps.find(key);
    const title = titleOf(sweep.plan, await readTuning(sweep.folder));
    return context.host.save(`${fileStem(title) || 'sweep'}-${SWEEP_FILES[file]}`, async (target) => {
      await gather(sweep, context);
      const mark = file === 'report' ? '' : BYTE_ORDER_MARK;
      await writeAtomically(target, async (temporary) =>
        writeFile(temporary, [mark, await readFile(inSweep(sweep, file))]),
      );
    });
  },

  async exportSweepCsv({ sweep: key }, { sweeps, host, tasks, signal, onProgress }) {
    const sweep = await sweeps.find(key);
    const options = { worker: 'sweep-files', signal, onProgress };
    return host.save(`${fileStem(sweepTitle(sweep.plan)) || 'sweep'}-csv.zip`, (target) =>
      writeAtomically(target, (file) => tasks.run('writeSweepZip', { sweep, file }, options)),
    );
  },

  async renameSweep({ sweep: key, name }, { sweeps }) {
    const sweep = await sweeps.find(key);
    await savePlan({ ...sweep, plan: { ...sweep.plan, name } });
    return null;
  },

  async admitSweepGenerator({ sweep: key }, { sweeps }) {
    await allowPlanPlugIns((await sweeps.find(key)).plan);
    return null;
  },

  async deleteSweep({ sweep: key }, { sweeps }) {
    const folder = await sweeps.folderOf(key);
    if (path.dirname(folder) !== sweeps.folder) {
      throw new InputError(`${folder} is outside the library, so Outrider will not delete it.`);
    }
    await onFile('delete', folder, () => rm(folder, { recursive: true, maxRetries: 3 }));
    return null;
  },
};
