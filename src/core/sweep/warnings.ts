// Warnings that a sweep measures less than it seems to: some follow from its plan, and others from its results.
import { pool } from '../analysis/clustered';
import { formatCount, formatNumber } from '../analysis/format';
import { groupBy } from '../group-by';
import { DIFFICULTY_CAVEAT } from '../runner/difficulty/result';
import { runnerContentSchema } from '../runner/model/content';
import type { RunnerConfig } from '../runner/model/settings';
import { courseCutShort, whyUnused } from '../runner/model/settings/unused';
import { ORACLE_VERSION } from '../runner/oracle/verdict';
import { UNMEASURED_KEY } from '../runner/report/difficulty-definitions';
import { flattenOverrides } from '../session/config';
import { axesOf, CONDITION, cellSettings, cellsOf, contentOf, scenarioOf } from './grid';
import { isTiming } from './measures';
import type { SweepPlan } from './plan';
import type { CellResults } from './results';

const ONE_OBSERVATION = 'count as one observation, and only timings have an interval over seeds';
const FIXED_COURSE = `The seed cannot change a fixed course. The runs of a cell ${ONE_OBSERVATION}.`;

function cannotMatter(key: string): string {
  return `Varying ${key} cannot matter`;
}

export function planWarnings(plan: SweepPlan): string[] {
  const content = scenarioOf(plan) === 'runner' && runnerContentSchema.safeParse(contentOf(plan)).data;
  if (!content) return [];
  const configs = cellsOf(plan).map((cell) => cellSettings(plan, cell).config as RunnerConfig);
  const ofConditions = plan.conditions.flatMap(({ settings }) => flattenOverrides(settings).map(([key]) => key));
  const unused = [...new Set([...Object.keys(plan.vary), ...ofConditions])].map((key) => {
    const reasons = configs.map((config) => whyUnused(key, config, content));
    return reasons.every(Boolean) && `${cannotMatter(key)}: ${reasons[0]}.`;
  });
  const slowest = configs.reduce((a, b) => (b.player.runSpeed < a.player.runSpeed ? b : a));
  const isFixed = content.source.kind === 'course' && plan.seeds > 1;
  return [...unused, isFixed && FIXED_COURSE, courseCutShort(plan, slowest, content)].flatMap((text) => text || []);
}

function repeatWarnings(cells: readonly CellResults[]): string[] {
  const repeated = cells.filter(({ runs, distinctRuns }) => runs > 1 && distinctRuns === 1);
  const partly = cells.filter(({ runs, distinctRuns }) => distinctRuns > 1 && distinctRuns < runs);
  const where = (some: CellResults[]): string =>
    some.length === cells.length ? '' : ` in ${formatNumber(some.length)} of ${formatCount(cells.length, 'cell')}`;
  return [
    repeated.length > 0 && `Every seed gave the same results${where(repeated)}. Such runs ${ONE_OBSERVATION}.`,
    partly.length > 0 &&
      `Some seeds gave the same results as others${where(partly)}. Each still counts, as a separate random draw.`,
  ].flatMap((text) => text || []);
}

/** Whether cells that differ only in `key` always have the same counts, timings aside. */
function changesNothing(key: string, cells: readonly CellResults[]): boolean {
  const countsOf = ({ estimates }: CellResults): string =>
    Object.entries(estimates)
      .map(([measure, { count, total }]) => (isTiming(measure) ? '' : `${count}/${total}`))
      .join();
  const groups = groupBy(cells, ({ values }) => JSON.stringify({ ...values, [key]: null }));
  return [...groups.values()].every((group) => group[0].runs > 0 && new Set(group.map(countsOf)).size === 1);
}

/** `versions` has the oracle's version for each run of the runner, or null where the oracle was off. */
export function oracleWarnings(versions: readonly (number | null)[]): string[] {
  return [...groupBy(versions, (version) => version)].flatMap(([version, { length }]) => {
    const runs =
      length === versions.length ? 'every run' : `${formatNumber(length)} of ${formatNumber(versions.length)} runs`;
    if (version === ORACLE_VERSION) return [];
    if (version === null) return `The oracle was off in ${runs}, so that content is not judged.`;
    const pooling = versions.some((other) => other !== null && other !== version)
      ? ' The figures mix verdicts of different versions.'
      : '';
    return `Oracle version ${version} judged ${runs}, and version ${ORACLE_VERSION} may find other stretches and verdicts.${pooling} Saving the sweep’s PDF or tables in the window judges again each run that still has its log.`;
  });
}

function difficultyWarnings(cells: readonly CellResults[]): string[] {
  const { count, total } = pool(cells.flatMap(({ estimates }) => estimates[UNMEASURED_KEY] ?? []));
  const leftOut = `The mean success rate leaves out ${formatNumber(count)} of ${formatNumber(total)} passable stretches, which could not be measured and may be hard.`;
  return [...(total > 0 ? [DIFFICULTY_CAVEAT] : []), ...(count > 0 ? [leftOut] : [])];
}

/** The plan's warnings, and what the results show besides. */
export function sweepWarnings(plan: SweepPlan, cells: readonly CellResults[]): string[] {
  const fromPlan = planWarnings(plan);
  // A rendered sweep is run for its timings, so it is no surprise if nothing else changes.
  const noEffect = (plan.rendered ? [] : axesOf(plan))
    .filter(({ key, values }) => values.length > 1 && changesNothing(key, cells))
    .filter(({ key }) => !fromPlan.some((warning) => warning.startsWith(cannotMatter(key))))
    .map(({ key }) => `Varying ${key === CONDITION ? 'the condition' : key} changed no measure, timings aside.`);
  const repeats = fromPlan.includes(FIXED_COURSE) ? [] : repeatWarnings(cells);
  return [...fromPlan, ...noEffect, ...repeats, ...difficultyWarnings(cells)];
}
