// The leaderboard as people read it. The terminal, the window, the PDF and LaTeX show these same tables and charts.
import type { ResponseChart } from '../analysis/chart';
import type { Tone } from '../analysis/chart-basics';
import { formatNumber, formatSpan, formatValue, UNDEFINED_TEXT } from '../analysis/format';
import type { TextTable } from '../analysis/latex';
import type { Value } from '../analysis/over-seeds';
import { numberColumn, textColumn } from '../analysis/report-document';
import { SCOPES, type Scope } from '../runner/oracle/verdict';
import { agentOfRow, SCOPE_LABELS } from '../runner/report/oracle-definitions';
import type { DetectorResult, Leaderboard } from './leaderboard';

export interface BoardTable extends TextTable {
  /** The name of its files. */
  name: string;
  title: string;
  caption: string;
}

/** The colours of the entrants, which those of the agents are not among. */
const TONES: Tone[] = ['player', 'alert', 'secondary', 'primary'];
/** Milliseconds. A logarithmic axis has no 0. */
const MIN_PLOTTED_COST = 0.001;

function share({ value, interval }: Value): string {
  return formatValue(value, '%', 1) + (interval ? ` (${formatSpan(interval, '%', 1).slice(0, -1)})` : '');
}

function points({ value, interval }: Value): string {
  const signed = (amount: number): string => formatNumber(100 * amount, 1).replace(/^(?=[\d.]*[1-9])/, '+');
  return value === null || !interval ? UNDEFINED_TEXT : `${signed(value)} (${interval.map(signed).join(' to ')})`;
}

/** Precision / recall. Whole percents would round a miss up to 100. */
function percentPair(...shares: (number | null)[]): string {
  return shares.map((value) => (value === null ? '–' : formatNumber(100 * value, value === 1 ? 0 : 1))).join(' / ');
}

/** About three significant digits. */
export function millis(micros: number): string {
  return formatNumber(micros / 1000, micros < 10_000 ? 2 : micros < 100_000 ? 1 : 0);
}

/** From the highest F1 down. */
export function ranked({ detectors }: Leaderboard, scope: Scope): [string, DetectorResult][] {
  const f1 = ([, result]: [string, DetectorResult]): number => result[scope].f1.value ?? 0;
  return Object.entries(detectors).sort((a, b) => f1(b) - f1(a));
}

export function rankingTable(board: Leaderboard, scope: Scope): BoardTable {
  const [impassable, passable, undecided] = (['impassable', 'passable', 'undecided'] as const).map((verdict) =>
    formatNumber(board[scope][verdict]),
  );
  return {
    name: `leaderboard-${scope}`,
    title: `${SCOPE_LABELS[scope]} scope`,
    caption: `${impassable} impassable and ${passable} passable stretches; ${undecided} undecided are left out. 95% intervals.`,
    columns: [
      textColumn('Detector', 1.1),
      ...['Precision', 'Recall', 'F1'].map((label) => numberColumn(label, 1.4)),
      numberColumn('ms per km', 0.8),
    ],
    rows: ranked(board, scope).map(([name, { [scope]: accuracy, microsPerKm }]) => [
      name,
      ...[accuracy.precision, accuracy.recall, accuracy.f1].map(share),
      millis(microsPerKm),
    ]),
  };
}

export function familyTable(board: Leaderboard, scope: Scope): BoardTable {
  const families = Object.keys(board.families);
  return {
    name: `families-${scope}`,
    title: `By family, ${scope} scope`,
    caption: 'Precision / recall, in %. A dash has nothing to count. The CSV file has the counts and intervals.',
    columns: [textColumn('Detector', 1.3), ...families.map((family) => numberColumn(family))],
    rows: ranked(board, scope).map(([name, result]) => [
      name,
      ...families.map((family) => {
        const { precision, recall } = result.families[family][scope];
        return percentPair(precision.value, recall.value);
      }),
    ]),
  };
}

export function differenceTable({ differences }: Leaderboard, scope: Scope): BoardTable {
  return {
    name: `differences-${scope}`,
    title: `Paired differences, ${scope} scope`,
    caption: 'In percentage points, on the same stretches. Each 95% interval holds for its own row.',
    columns: [textColumn('Detectors', 1.3), numberColumn('Precision'), numberColumn('Recall')],
    rows: differences.map(({ a, b, [scope]: { precision, recall } }) => [
      `${b} − ${a}`,
      points(precision),
      points(recall),
    ]),
  };
}

export function undecidedTable(board: Leaderboard): BoardTable {
  const counts = SCOPES.map((scope) => `${formatNumber(board[scope].undecided)} for the ${scope}`).join(' and ');
  return {
    name: 'undecided',
    title: 'Undecided stretches',
    caption: `The oracle left ${counts} undecided. The worst case is the precision / recall, in %, of a detector that is wrong about all of them.`,
    columns: [
      textColumn('Detector'),
      ...SCOPES.flatMap((scope) => [numberColumn(`Flagged, ${scope}`), numberColumn(`Worst case, ${scope}`, 1.2)]),
    ],
    rows: Object.entries(board.detectors).map(([name, result]) => [
      name,
      ...SCOPES.flatMap((scope) => {
        const { undecidedFlagged, worstCase } = result[scope];
        return [formatNumber(undecidedFlagged), percentPair(worstCase.precision, worstCase.recall)];
      }),
    ]),
  };
}

export function costTable({ detectors }: Leaderboard): BoardTable {
  return {
    name: 'costs',
    title: 'Cost',
    caption: 'For both scopes together. The paper’s five scan segments, so they have no time for a stretch.',
    columns: [
      textColumn('Detector'),
      ...['ms per km', 'ms per stretch, 99%', 'Rays per km', 'Boxes per km'].map((label) => numberColumn(label)),
    ],
    rows: Object.entries(detectors).map(([name, { microsPerKm, p99Micros, raysPerKm, boxesPerKm }]) => [
      name,
      millis(microsPerKm),
      p99Micros === null ? '–' : millis(p99Micros),
      formatNumber(raysPerKm),
      formatNumber(boxesPerKm),
    ]),
  };
}

export function boardTables(board: Leaderboard): BoardTable[] {
  const tables = [rankingTable, familyTable, differenceTable];
  return [
    ...tables.flatMap((table) => SCOPES.map((scope) => table(board, scope))),
    undecidedTable(board),
    costTable(board),
  ];
}

export function costChart(board: Leaderboard, scope: Scope): ResponseChart {
  const entrants = Object.keys(board.detectors).filter((name) => !agentOfRow(name));
  return {
    kind: 'response',
    title: `Accuracy against cost, ${scope} scope`,
    xLabel: 'Cost (ms per km)',
    yLabel: 'F1 (%)',
    categories: null,
    logarithmic: true,
    legendTitle: '',
    expectedLabel: '',
    // Not ranked, so that a detector has the same symbol in both scopes.
    series: Object.entries(board.detectors).map(([name, { [scope]: accuracy, microsPerKm }]) => {
      const { value, interval } = accuracy.f1;
      const point = {
        x: Math.max(MIN_PLOTTED_COST, microsPerKm / 1000),
        y: 100 * (value ?? 0),
        interval: interval && ([100 * interval[0], 100 * interval[1]] as [number, number]),
        expected: null,
      };
      return { label: name, tone: agentOfRow(name) ?? TONES[entrants.indexOf(name) % TONES.length], points: [point] };
    }),
  };
}

export function suiteText({ suite, stretches, km, families }: Leaderboard): string {
  return `Suite ${suite}: ${formatNumber(stretches)} stretches in ${Object.keys(families).length} families, over ${formatNumber(km)} km`;
}
