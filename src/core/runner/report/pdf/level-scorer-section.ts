// Added detectors and metrics in the PDF of a check.
import { formatNumber } from '../../../analysis/format';
import {
  cappedTable,
  numberColumn,
  type ReportBlock,
  type ReportSection,
  textColumn,
} from '../../../analysis/report-document';
import { sum } from '../../../analysis/statistics';
import { pairDetectors } from '../../evaluation/truth/detector-comparison';
import { oracleTruth } from '../../evaluation/truth/oracle-summary';
import { scoreDetectors } from '../../evaluation/truth/scoreboard';
import { courseTrack } from '../../model/course';
import type { Scope } from '../../oracle/verdict';
import { type CheckedLevel, type LevelResult, levelMetrics, levelScorers } from '../checked-level';
import { listScorers, pairsTable, SCORER_DEFINITIONS } from '../scorer-views';
import { scoreboardBlocks } from './oracle-sections';
import { originsBlock, scorerDefinitions } from './scorer-sections';

/** Pools the stretches of all the levels. */
function detectorBlocks(results: readonly LevelResult[], names: readonly string[], scope: Scope): ReportBlock[] {
  if (names.length === 0) return [];
  const stretches = results.flatMap(({ check }) => check.stretches);
  const km = sum(results.map(({ course }) => courseTrack(course).z).map(([start, end]) => end - start)) / 1000;
  const kmOf = (name: string): number =>
    sum(results.map(({ check }) => check.scorers?.detectors[name]?.cost[scope].km ?? 0));
  const coverage = {
    scannedKm: { aerial: km, ground: km },
    detectorKm: Object.fromEntries(names.map((name) => [name, kmOf(name)])),
  };
  const pairs = pairsTable(pairDetectors(stretches, scope, coverage));
  const paired: ReportBlock[] = [
    { kind: 'subheading', text: `Paired differences, ${scope} scope` },
    { kind: 'paragraph', text: SCORER_DEFINITIONS.pairs.text },
    { kind: 'table', ...pairs },
  ];
  return [
    { kind: 'subheading', text: `Scoreboard of all ${formatNumber(stretches.length)} stretches, ${scope} scope` },
    ...scoreboardBlocks(scoreDetectors(stretches, (finding) => oracleTruth(finding, scope), scope, coverage)),
    ...(pairs.rows.length > 0 ? paired : []),
  ];
}

function metricBlocks(levels: readonly CheckedLevel[]): ReportBlock[] {
  const rows = levels.flatMap(({ file, result }) =>
    (result ? levelMetrics(result.check) : []).map(({ label, text, interval, basis }) => [
      file,
      label,
      text,
      interval,
      basis,
    ]),
  );
  if (rows.length === 0) return [];
  const columns = [
    textColumn('Level', 2),
    textColumn('Metric', 2),
    numberColumn('Value', 1.3),
    numberColumn('95% interval', 2),
    numberColumn('Based on'),
  ];
  return [{ kind: 'subheading', text: 'Metrics' }, ...cappedTable(columns, rows, (row) => row, 'verdicts.csv')];
}

export function levelScorerSections(levels: readonly CheckedLevel[], scope: Scope): ReportSection[] {
  const scorers = levelScorers(levels);
  if (!scorers) return [];
  const results = levels.flatMap(({ result }) => result ?? []);
  const blocks: ReportBlock[] = [
    originsBlock(listScorers(scorers)),
    { kind: 'terms', items: scorerDefinitions(scorers).map(({ label, text }) => [label, text]) },
    ...detectorBlocks(results, Object.keys(scorers.detectors), scope),
    ...metricBlocks(levels),
  ];
  return [{ title: 'Added detectors and metrics', blocks }];
}
