// A sweep's plan says where its generator is, so that workers, cluster tasks and a later resume can find it.
import { generatorIn } from '../../core/runner/model/content';
import type { SweepPlan } from '../../core/sweep/plan';
import { allowPlugIn, fileOfPlugIn, isPlugInOpen } from '../plug-ins/registry';

/** For a plan that was read from disk, never one from the page. Throws if the code is not what the plan was made with. */
export async function allowPlanGenerator({ content, generatorFile }: SweepPlan): Promise<void> {
  const generator = generatorIn(content);
  if (generator && generatorFile && !isPlugInOpen(generator)) await allowPlugIn(generatorFile, generator);
}

/** Returns the plan with `generatorFile` set to the file that this process has open. */
export function withGeneratorFile({ generatorFile, ...plan }: SweepPlan): SweepPlan {
  const generator = generatorIn(plan.content);
  return generator ? { ...plan, generatorFile: fileOfPlugIn(generator) } : plan;
}

/** Explains the difference if two plans have different generator code. */
export function changedCode(before: SweepPlan, now: SweepPlan): string | null {
  const [was, is] = [before, now].map(({ content }) => generatorIn(content));
  return was && is && was.sha256 !== is.sha256 ? `its runs were made with other code than ${is.file} now holds` : null;
}
