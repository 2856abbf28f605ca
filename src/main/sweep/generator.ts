// A sweep's plan says where its generator is, so that workers, cluster tasks and a later resume can find it.
import { generatorIn } from '../../core/runner/model/content';
import type { SweepPlan } from '../../core/sweep/plan';
import { admitGenerator, fileOfGenerator, isGeneratorOpen } from '../content/generators';

/** For a plan that was read from disk, never one from the page. Throws if the code is not what the plan was made with. */
export async function admitPlanGenerator({ content, generatorFile }: SweepPlan): Promise<void> {
  const generator = generatorIn(content);
  if (generator && generatorFile && !isGeneratorOpen(generator)) await admitGenerator(generatorFile, generator.sha256);
}

/** The plan, naming the file that this process has open in place of any that it named. */
export function withGeneratorFile({ generatorFile, ...plan }: SweepPlan): SweepPlan {
  const generator = generatorIn(plan.content);
  return generator ? { ...plan, generatorFile: fileOfGenerator(generator) } : plan;
}

/** Why two plans differ, if it is their generators' code. */
export function changedCode(before: SweepPlan, now: SweepPlan): string | null {
  const [was, is] = [before, now].map(({ content }) => generatorIn(content));
  return was && is && was.sha256 !== is.sha256 ? `its runs were made with other code than ${is.file} now holds` : null;
}
