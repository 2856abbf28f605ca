// A sweep's added detectors and metrics, as its PDF and the terminal show them.
import type { TextTable } from '../analysis/latex';
import type { MeasureInfo } from '../analysis/measure';
import { textColumn } from '../analysis/report-document';
import { PAPER_DETECTORS } from '../runner/model/events';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import { pairsTable } from '../runner/report/scorer-views';
import { measureNamed } from './chart-parts';
import { describeValues, shortKeys } from './grid';
import type { SweepResults } from './results';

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
