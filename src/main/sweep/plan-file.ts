// A plan on disk. In a sweep's folder it is short and can be moved: its paths are relative to it, and bulky content is
// in a file of its own. In memory it holds all of its content, and its paths are absolute.
import path from 'node:path';
import { generatorIn } from '../../core/runner/model/content';
import { parsePlan, planText, plugInFileIn, type SweepPlan, withPlugInFiles } from '../../core/sweep/plan';
import { outsideFolder, pathWithin } from '../../formats/folder';
import { ensureFolder, exists, readUserJson, saveFile } from '../storage/files';
import { shortHash } from './plug-in-copy';

/** Beside the plan. What it holds is named by its hash, so nothing in it is ever replaced. */
export const INPUTS_FOLDER = 'inputs';

async function withStoredContent(json: unknown, file: string): Promise<unknown> {
  const { contentFile, ...plan } = { ...(json as { contentFile?: unknown; content?: object }) };
  if (typeof contentFile !== 'string') return json;
  const inner = pathWithin(contentFile);
  if (inner === null) throw outsideFolder(`The contentFile of ${file}`, contentFile);
  const stored = (await readUserJson(path.join(path.dirname(file), inner))) as object;
  return { ...plan, content: { ...stored, ...plan.content } };
}

export async function readPlanFile(file: string): Promise<SweepPlan> {
  const plan = parsePlan(await withStoredContent(await readUserJson(file), file), file);
  return withPlugInFiles(plan, (plugIn) => {
    const named = plugInFileIn(plan, plugIn);
    return named && path.resolve(path.dirname(file), named);
  });
}

/** Writes the plan's content file into `folder`, and returns the text for a plan there. */
export async function storePlanContent(plan: SweepPlan, folder: string): Promise<string> {
  if (plan.content === null) return planText(plan);
  // The plug-ins' names, hashes and parameters are what a reader looks for, so they stay in the plan.
  const isShown = ([key]: [string, unknown]): boolean =>
    key === 'detectors' || key === 'metrics' || (key === 'source' && generatorIn(plan.content) !== null);
  const parts = Object.entries(plan.content as object);
  const text = `${JSON.stringify(Object.fromEntries(parts.filter((part) => !isShown(part))))}\n`;
  const contentFile = `${INPUTS_FOLDER}/content-${shortHash(text)}.json`;
  await ensureFolder(path.join(folder, INPUTS_FOLDER));
  if (!(await exists(path.join(folder, contentFile))))
    await saveFile(path.join(folder, contentFile), text, { flush: true });
  const { started, ...relative } = withPlugInFiles(plan, (plugIn) => {
    const file = plugInFileIn(plan, plugIn);
    return file && path.relative(folder, file).replaceAll(path.sep, '/');
  });
  const content = Object.fromEntries(parts.filter(isShown));
  return planText({ ...relative, content, contentFile, started });
}
