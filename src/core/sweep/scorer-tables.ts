// A sweep's added detectors and metrics, as its PDF and the terminal show them.

import { defineCount } from '../analysis/figure';
import type { TextTable } from '../analysis/latex';
import type { MeasureInfo } from '../analysis/measure';
import { textColumn } from '../analysis/report-document';
import { scorersIn } from '../runner/model/content';
import { PAPER_DETECTORS } from '../runner/model/events';
import { SETTING_GROUPS } from '../runner/model/plug-in-info';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import { scoreCommand } from '../runner/report/pdf/scorer-sections';
import { listScorers, type NamedScorer, pairsTable, SCORER_DEFINITIONS } from '../runner/report/scorer-views';
import { measureNamed } from './chart-parts';
import { describeValues, shortKeys } from './grid';
import type { SweepResults } from './results';
import { variesSetting } from './scorers';

export const SWEEP_PAIRS = defineCount(
  SCORER_DEFINITIONS.pairs.label,
  `${SCORER_DEFINITIONS.pairs.text} A cell pools the stretches of its runs, and takes them to be independent.`,
);

/** The measures of each table: a detector's precision, recall and time in one scope, or one metric. */
export function scorerMeasureGroups(results: SweepResults): MeasureInfo[][] {
  const { detectors = {}, metrics = {} } = results.scorers ?? {};
  const ofDetectors = Object.entries(detectors).flatMap(([name, { cost }]) =>
    SCOPES.map((scope) => [
      ...['precision', 'recall'].map((rate) => `scoreboard.${scope}.detectors.${name}.${rate}`),
      ...(cost[scope].micros === null ? [] : [`scorers.detectors.${name}.cost.${scope}.perKm.micros`]),
    ]),
  );
  const keys = [...ofDetectors, ...Object.keys(metrics).map((name) => [`measures.${name}`])];
  return keys.map((group) => group.map((key) => measureNamed(results, key)));
}

/** Against the union of the paper's five, and against each other. The JSON has the five one by one. */
export function sweepPairsTable({ cells }: SweepResults, scope: Scope): TextTable {
  const isShown = (against: string): boolean => !(PAPER_DETECTORS as readonly string[]).includes(against);
  const rows = cells.flatMap(({ number, values, pairs = [] }) => {
    const shown = pairs.filter((pair) => pair.scope === scope && isShown(pair.against));
    return pairsTable(shown).rows.map((row) => [shortKeys(describeValues(values)) || String(number), ...row]);
  });
  return { columns: [textColumn('Cell', 1.6), ...pairsTable([]).columns], rows };
}

/** The command that adds what the plan lacks to a repeat of the sweep. Null if nothing was added after the runs. */
export function laterScoring(results: SweepResults, target: string): string | null {
  const planned = scorersIn(results.plan.content);
  const later = fixedScorers(results).filter(
    ({ kind, name, copy }) => copy || !planned.some((one) => one.kind === kind && one.info.name === name),
  );
  const copies = later.map((scorer) => ({ ...scorer, file: scorer.copy ?? scorer.file }));
  return later.length > 0 ? scoreCommand(target, copies) : null;
}

/** The scorers, without the parameters that differ from cell to cell. */
export function fixedScorers({ plan, scorers }: SweepResults): NamedScorer[] {
  return listScorers(scorers).map((scorer) => {
    const isFixed = ([param]: [string, unknown]): boolean =>
      !variesSetting(plan, `${SETTING_GROUPS[scorer.kind]}.${scorer.name}.${param}`);
    return { ...scorer, params: Object.fromEntries(Object.entries(scorer.params).filter(isFixed)) };
  });
}
