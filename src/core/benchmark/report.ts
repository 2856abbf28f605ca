// The benchmark's PDF.
import { formatNumber, formatValue } from '../analysis/format';
import { numberColumn, type ReportBlock, type ReportDocument, textColumn } from '../analysis/report-document';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import { SCOPE_LABELS, TRUTH_DEFINITIONS } from '../runner/report/oracle-definitions';
import type { Hardware } from '../session/header';
import {
  type BoardTable,
  costChart,
  costTable,
  differenceTable,
  familyTable,
  millis,
  ranked,
  rankingTable,
  suiteText,
  undecidedTable,
} from './display';
import type { Leaderboard } from './leaderboard';
import { FAMILIES } from './suite';

/** Where and when the times were measured. */
export interface BenchmarkOrigin {
  /** ISO 8601. */
  date: string;
  appVersion: string;
  hardware: Hardware;
}

/** Points. */
const CHART_HEIGHT = 200;

export const BENCHMARK_DEFINITIONS: Record<string, string> = {
  Precision: TRUTH_DEFINITIONS.precision.text,
  Recall: TRUTH_DEFINITIONS.recall.text,
  F1: 'The harmonic mean of precision and recall: 2 TP ÷ (2 TP + FP + FN). Detectors are ranked by it.',
  'ms per km':
    'Time spent in the detector, with its queries, for both scopes ÷ the length of the suite. The paper’s five are timed on one tile of each course by the paper’s method: every ray is cast, and the whole window of the navmesh is baked once for each new tile.',
  Intervals:
    'Wilson’s, with continuity correction; F1’s follows from that of TP ÷ (TP + FP + FN). Differences have an adjusted Wald interval. All take stretches as independent, and describe other seeds of these generators, not other content.',
  Scopes: TRUTH_DEFINITIONS.scopes.text,
  Verdicts:
    'Passable: recorded key presses carry the real player through. Impassable: a search that over-estimates the player’s reach finds no way. Undecided: neither was shown. Those are the hardest cases, so leaving them out can flatter a detector; the worst case shows by how much.',
};

function tableBlocks({ title, caption, columns, rows }: BoardTable): ReportBlock[] {
  return [
    { kind: 'subheading', text: title },
    { kind: 'paragraph', text: caption },
    { kind: 'table', columns, rows },
  ];
}

function headline(board: Leaderboard): ReportBlock {
  const leaders = SCOPES.map((scope) => {
    const all = ranked(board, scope);
    return all.filter(([, result]) => result[scope].f1.value === all[0][1][scope].f1.value);
  });
  const [corridor, track] = leaders.map((tied) => tied.map(([name]) => name).join(' and '));
  const sentence = (scope: Scope, i: number): string => {
    const [name, { [scope]: accuracy, microsPerKm }] = leaders[i][0];
    const [precision, recall] = [accuracy.precision, accuracy.recall].map(({ value }) => formatValue(value, '%', 1));
    return `${SCOPE_LABELS[scope]}: ${name} has a precision of ${precision} and a recall of ${recall}, at ${millis(microsPerKm)} ms per km.`;
  };
  return {
    kind: 'verdict',
    headline: `Highest F1: ${corridor === track ? `${track}, in both scopes` : `${corridor} in the corridor, ${track} on the track`}`,
    text: SCOPES.map(sentence).join(' '),
  };
}

function suiteBlocks({ families }: Leaderboard): ReportBlock[] {
  const rows = FAMILIES.filter(({ name }) => name in families).map(({ name, description }) => {
    const counts = families[name];
    const scopes = SCOPES.map((scope) => `${counts[scope].impassable} / ${counts[scope].undecided}`);
    return [name, description, formatNumber(counts.stretches), ...scopes];
  });
  const counted = ['Stretches', ...SCOPES.map((scope) => SCOPE_LABELS[scope])];
  return [
    { kind: 'paragraph', text: 'For each scope, the table gives the impassable / the undecided stretches.' },
    {
      kind: 'table',
      columns: [textColumn('Family', 1.2), textColumn('Content', 4.5), ...counted.map((label) => numberColumn(label))],
      rows,
    },
  ];
}

function repeatBlocks({ detectors }: Leaderboard, { hardware }: BenchmarkOrigin): ReportBlock[] {
  const plugIns = Object.entries(detectors).filter(([, { file }]) => file !== null);
  const items = plugIns.map(([name, { file, sha256, params }]): [string, string] => {
    const values = Object.entries(params).map(([key, value]) => `, ${key} = ${value}`);
    return [name, `${file}${values.join('')}. SHA-256 ${sha256}`];
  });
  return [{ kind: 'terms', items: [...items, ['Timed on', `${hardware.cpu}, ${hardware.os}, ${hardware.runtime}`]] }];
}

export function benchmarkReport(board: Leaderboard, origin: BenchmarkOrigin): ReportDocument {
  const forScopes = (table: typeof rankingTable): ReportBlock[] =>
    SCOPES.flatMap((scope) => tableBlocks(table(board, scope)));
  const charts = SCOPES.map(
    (scope): ReportBlock => ({
      kind: 'chart',
      chart: costChart(board, scope),
      height: CHART_HEIGHT,
      caption: `${SCOPE_LABELS[scope]} scope. Higher and further left is better. Bars are 95% intervals.`,
    }),
  );
  return {
    kind: 'Outrider benchmark',
    title: 'Detectors of blocked content',
    subtitle: suiteText(board),
    date: origin.date,
    footer: `Outrider ${origin.appVersion} · suite ${board.suite} · ${origin.date.slice(0, 10)}`,
    lead: [headline(board), ...forScopes(rankingTable)],
    sections: [
      { title: 'Accuracy against cost', blocks: [...charts, ...tableBlocks(costTable(board))] },
      {
        title: 'Families',
        blocks: [...suiteBlocks(board), ...forScopes(familyTable), ...tableBlocks(undecidedTable(board))],
      },
      { title: 'Differences', blocks: forScopes(differenceTable) },
      {
        title: 'Method',
        blocks: [...repeatBlocks(board, origin), { kind: 'terms', items: Object.entries(BENCHMARK_DEFINITIONS) }],
      },
    ],
  };
}
