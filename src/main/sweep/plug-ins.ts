// A sweep's plan says where its plug-ins are, so that workers, cluster tasks and a later resume can find them.
import path from 'node:path';
import { InputError } from '../../core/input-error';
import { plugInsIn } from '../../core/runner/model/content';
import { type PlugInUse, plugInFileIn, type SweepPlan, withPlugInFiles } from '../../core/sweep/plan';
import { allowPlugIn, fileOfPlugIn, isPlugInOpen, unchangedFiles } from '../plug-ins/registry';
import { changedFiles, checkCopy, type PlugInCopy, planCopy, writeCopy } from './plug-in-copy';

const MAX_FILES_NAMED = 3;

function locatedPlugIns(plan: SweepPlan): (PlugInUse & { file: string })[] {
  return plugInsIn(plan.content).flatMap((plugIn) => {
    const file = plugInFileIn(plan, plugIn);
    return file === undefined ? [] : [{ ...plugIn, file }];
  });
}

/** Throws if a copy that the plan names is not as it was made. */
export async function checkCopies(plan: SweepPlan): Promise<void> {
  for (const { file } of locatedPlugIns(plan)) await checkCopy(file);
}

/**
 * Lets this process use the plan's plug-ins that it does not have open. It is for a plan that was read from disk,
 * never one from the page. Throws if the code is not what the plan was made with.
 */
export async function allowPlanPlugIns(plan: SweepPlan): Promise<void> {
  for (const { info, file } of locatedPlugIns(plan)) {
    if (isPlugInOpen(info)) continue;
    await checkCopy(file);
    await allowPlugIn(file, info);
  }
}

/** Makes this process run the files that the plan names, even if it has the originals open. */
export async function switchToPlanPlugIns(plan: SweepPlan): Promise<void> {
  for (const { info, file } of locatedPlugIns(plan)) await allowPlugIn(file, info);
}

/** Returns the plan with the files that this process has open, whichever it named. */
export function withOpenPlugIns(plan: SweepPlan): SweepPlan {
  return withPlugInFiles(plan, ({ info }) => fileOfPlugIn(info));
}

export interface PlannedCopies {
  /** The plan, naming the copies. */
  plan: SweepPlan;
  /** Says how the plug-ins differ from the copies that an earlier plan names; null if they do not. */
  changeSince(earlier: SweepPlan): Promise<string | null>;
  write(): Promise<void>;
}

/** Reads the plug-ins' files, to be copied into `inputsFolder`. Those that the plan does not locate must be open. */
export async function planCopies(plan: SweepPlan, inputsFolder: string): Promise<PlannedCopies> {
  await checkCopies(plan);
  const copies = new Map<string, PlugInCopy>();
  for (const { kind, info } of plugInsIn(plan.content)) {
    const file = plugInFileIn(plan, { kind, info }) ?? fileOfPlugIn(info);
    copies.set(kind + info.name, await planCopy(await unchangedFiles(file, info.files ?? [], info.sha256)));
  }
  const copyOf = ({ kind, info }: PlugInUse): PlugInCopy => copies.get(kind + info.name) as PlugInCopy;
  const entryOf = (plugIn: PlugInUse): string => path.resolve(inputsFolder, copyOf(plugIn).name, copyOf(plugIn).entry);
  return {
    plan: withPlugInFiles(plan, entryOf),
    async changeSince(earlier) {
      for (const was of locatedPlugIns(earlier)) {
        const now = plugInsIn(plan.content).find(({ kind, info }) => kind === was.kind && info.name === was.info.name);
        if (!now) continue;
        const changed = await changedFiles(was.file, copyOf(now));
        if (changed.length === 0 && now.info.sha256 === was.info.sha256) continue;
        const names = changed.slice(0, MAX_FILES_NAMED).join(', ') || now.info.file;
        return `its runs were made with other code than the ${was.kind} ${now.info.file} now has (${names} changed)`;
      }
      return null;
    },
    async write() {
      for (const plugIn of plugInsIn(plan.content)) {
        const { file, files = [], sha256 } = plugIn.info;
        await writeCopy(copyOf(plugIn), inputsFolder);
        await checkCopy(entryOf(plugIn));
        await unchangedFiles(entryOf(plugIn), files, sha256).catch(() => {
          throw new InputError(
            `The copy of ${file} in ${inputsFolder} does not have the same files as the original. Replace any symbolic links that it imports through, and declare its files by name.`,
          );
        });
      }
    },
  };
}
