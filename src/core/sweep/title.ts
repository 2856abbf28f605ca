import type { RunnerContent } from '../runner/model/content';
import { axesOf, shortKeys } from './grid';
import type { SweepPlan } from './plan';

/** The name of the plan's course or generator; null for built-in content. */
export function sourceName({ content }: SweepPlan): string | null {
  const source = (content as Partial<RunnerContent> | null)?.source;
  return (
    (source?.kind === 'course' ? source.course?.name : source?.kind === 'generator' && source.generator?.name) || null
  );
}

export function sweepTitle(plan: SweepPlan): string {
  const keys = axesOf(plan).map(({ key }) => shortKeys(key));
  const subject = keys.length > 0 ? `Sweep of ${keys.join(' × ')}` : `Preset ${plan.preset} over seeds`;
  return plan.name || [sourceName(plan), subject].filter(Boolean).join(': ');
}

/** Numbers each title that an earlier one already has: `Density`, `Density (2)`. */
export function distinctTitles(titles: readonly string[]): string[] {
  const taken = new Set(titles);
  return titles.map((title, i) => {
    if (titles.indexOf(title) === i) return title;
    let number = 2;
    while (taken.has(`${title} (${number})`)) number++;
    taken.add(`${title} (${number})`);
    return `${title} (${number})`;
  });
}
