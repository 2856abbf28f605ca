// A sweep's outcome, as the command line prints it.

import path from 'node:path';
import { formatCount, formatNumber } from '../../core/analysis/format';
import type { MeasureInfo } from '../../core/analysis/measure';
import { SCOPES, type Scope } from '../../core/runner/oracle/verdict';
import { listScorers } from '../../core/runner/report/scorer-views';
import { sweepAnswer } from '../../core/sweep/answer';
import { measureNamed } from '../../core/sweep/chart-parts';
import { chartRequests } from '../../core/sweep/charts';
import { estimatesTable } from '../../core/sweep/estimate-tables';
import { describeValues, runName } from '../../core/sweep/grid';
import { isDifficulty } from '../../core/sweep/measures';
import { countRuns, type RunFailure, type SweepResults } from '../../core/sweep/results';
import { scorerMeasureGroups, sweepPairsTable } from '../../core/sweep/scorer-tables';
import { inSweep, type Sweep } from '../sweep/folder';
import { formatColumns } from './terminal';

const MAX_MEASURES = 3;
const MAX_ROWS = 30;
const MAX_FAILURES = 5;

export function failureText(failure: RunFailure): string {
  const values = describeValues(failure.cell.values);
  return `Run ${runName(failure)}${values && ` (${values})`} failed: ${failure.message}`;
}

function estimatesText(results: SweepResults, measures: readonly MeasureInfo[]): string[] {
  if (measures.length === 0) return [];
  const { columns, rows } = estimatesTable(results, measures);
  const more = rows.length > MAX_ROWS ? `\n  and ${formatCount(rows.length - MAX_ROWS, 'more cell')}` : '';
  const table = formatColumns([columns.map(({ label }) => label), ...rows.slice(0, MAX_ROWS)]);
  const hasGaps = results.cells.some(({ estimates }) =>
    measures.some(({ key }) => estimates[key].value !== null && !estimates[key].interval),
  );
  const gaps = hasGaps
    ? '\n  An estimate has no interval if it rests on one seed, or if every seed gave the same value.'
    : '';
  return [`Estimates, with 95% intervals over seeds\n${table}${more}${gaps}`];
}

function pairsText(results: SweepResults, scope: Scope): string[] {
  const { columns, rows } = sweepPairsTable(results, scope);
  if (rows.length === 0) return [];
  const more = rows.length > MAX_ROWS ? `\n  and ${formatCount(rows.length - MAX_ROWS, 'more row')}` : '';
  const table = formatColumns([columns.map(({ label }) => label), ...rows.slice(0, MAX_ROWS)]);
  return [`Paired differences, ${scope}\n${table}${more}`];
}

function findingsText(results: SweepResults): string[] {
  const keys = [...new Set(chartRequests(results).map(({ measures }) => measures[0]))].slice(0, MAX_MEASURES);
  const charted = keys.map((key) => measureNamed(results, key));
  const answer = sweepAnswer(results);
  if (!answer) return estimatesText(results, charted);
  const { subject, headline, details, shares, movedTable, movedText } = answer;
  const moved =
    movedTable.rows.length > 0
      ? `\n${formatColumns([movedTable.columns.map(({ label }) => label), ...movedTable.rows])}`
      : '';
  return [
    `${subject}\n${headline}\n${details}`,
    ...estimatesText(results, shares),
    ...(movedText ? [movedText + moved] : []),
    ...(shares.length === 0 || results.plan.charts.length > 0
      ? estimatesText(results, charted)
      : estimatesText(
          results,
          charted.filter(({ key }) => isDifficulty(key)),
        )),
  ];
}

export function sweepText(sweep: Sweep, results: SweepResults): string {
  const { finished, planned } = countRuns(results);
  const shortfall = [
    ...results.failures.slice(0, MAX_FAILURES).map(failureText),
    `${formatNumber(planned - finished)} did not finish. The same command tries again.`,
  ];
  const files = (['runsTable', 'cellsTable', 'report'] as const).map((part) => inSweep(sweep, part));
  return [
    ...findingsText(results),
    ...scorerMeasureGroups(results).flatMap((group) => estimatesText(results, group)),
    ...SCOPES.flatMap((scope) => pairsText(results, scope)),
    [
      `${formatNumber(finished)} of ${formatCount(planned, 'run')} finished.`,
      ...(finished < planned ? shortfall : []),
    ].join('\n'),
    `Wrote ${files[0]}, ${files[1]} and ${files[2]}`,
  ].join('\n\n');
}

export function sweepJson(sweep: Sweep, results: SweepResults): object {
  const file = (part: Parameters<typeof inSweep>[1]): string => path.resolve(inSweep(sweep, part));
  return {
    failures: results.failures.map(({ cell, seed, message }) => ({ cell: cell.number, seed, message })),
    cells: results.cells,
    files: { plan: file('plan'), runs: file('runsTable'), cells: file('cellsTable'), report: file('report') },
    effects: results.effects,
    scorers: listScorers(results.scorers).map(({ kind, name, file, hash }) => ({ kind, name, file, hash })),
  };
}
