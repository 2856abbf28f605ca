// Difficulty in the PDFs of a session and of a check.
import type { Span } from '../../../analysis/chart-basics';
import { formatNumber, formatSpan } from '../../../analysis/format';
import { numberColumn, type ReportBlock, type ReportSection, textColumn } from '../../../analysis/report-document';
import { DIFFICULTY_CAVEAT } from '../../difficulty/result';
import type { Attempts } from '../../evaluation/truth/attempts';
import type { GroundTruth } from '../../evaluation/truth/ground-truth';
import type { StretchResult } from '../../evaluation/truth/stretch-result';
import { curveKey, difficultyCurve } from '../difficulty-curve';
import {
  type DifficultyRow,
  difficultyFigures,
  difficultyRows,
  hardestFirst,
  momentText,
  peopleText,
  rateOf,
  rateText,
  routePlan,
  tightestOf,
  windowText,
} from '../difficulty-views';

const MAX_LISTED = { session: 10, level: 5 };

export function modelSentence(timingErrors: readonly number[]): string {
  const errors = [...new Set(timingErrors)].join(' or ');
  return `${DIFFICULTY_CAVEAT} Its player takes the most forgiving route found, anywhere on the track, and mistimes each key change with a standard deviation of ${errors} s.`;
}

/** Stretches that need only running are left out, unless people failed there. */
function hardestTable(rows: readonly DifficultyRow[], max: number): ReportBlock[] {
  const hard = hardestFirst(rows.filter((row) => row.difficulty?.tightest || (row.difficulty && row.people?.failures)));
  if (hard.length === 0) return [];
  const wasPlayed = rows.some(({ people }) => people);
  const columns = [
    textColumn(hard.length > max ? `Hardest ${max} of ${formatNumber(hard.length)}` : 'Stretch', 2.3),
    textColumn('Tightest moment', 3.4),
    numberColumn('Success rate', 1.5),
    numberColumn('95% interval', 1.7),
    numberColumn('Window', 1.1),
    numberColumn('Key changes', 1.5),
    ...(wasPlayed ? [numberColumn('People', 1.1)] : []),
  ];
  const toRow = (row: DifficultyRow): string[] => {
    const interval = row.difficulty?.successRate.interval;
    return [
      formatSpan([row.zStart, row.zEnd], 'm', 0),
      momentText(row),
      rateText(row),
      interval ? formatSpan([...interval], '%', 1) : '',
      windowText(row),
      String(row.difficulty?.keyChanges ?? ''),
      ...(wasPlayed ? [peopleText(row)] : []),
    ];
  };
  return [{ kind: 'table', columns, rows: hard.slice(0, max).map(toRow) }];
}

/** Nothing for a level with no passable stretch. */
export function levelDifficultyBlocks(stretches: readonly StretchResult[], whole: Span): ReportBlock[] {
  const rows = difficultyRows(stretches);
  if (rows.every((row) => rateOf(row) === null)) return [];
  const figures = difficultyFigures(stretches).filter(({ value }) => value !== null);
  const caption = figures.map(({ label, text }) => `${label}: ${text}.`).join(' ');
  return [
    { kind: 'chart', chart: difficultyCurve(rows, whole), height: 105, caption },
    ...hardestTable(rows, MAX_LISTED.level),
  ];
}

export function difficultySection(
  truth: GroundTruth,
  people: ReadonlyMap<StretchResult, Attempts>,
  timingError: number,
): ReportSection {
  const stretches = truth.stretches();
  const rows = difficultyRows(stretches, people);
  const tightest = tightestOf(stretches);
  const blocks: ReportBlock[] = [
    { kind: 'figures', figures: difficultyFigures(stretches) },
    { kind: 'warning', text: modelSentence([timingError]) },
    { kind: 'chart', chart: difficultyCurve(rows, truth.judgedSpan()), height: 150, caption: curveKey(rows) },
    ...hardestTable(rows, MAX_LISTED.session),
  ];
  if (tightest?.difficulty) {
    const chart = routePlan(truth.questionOf(tightest), tightest.difficulty);
    const caption = `The tightest moment: ${momentText(tightest)}, within a window of ${windowText(tightest)}. The green line is the route, on the stretch as it was generated.`;
    blocks.push({ kind: 'chart', chart, height: 190, caption });
  }
  return { title: 'Difficulty', blocks };
}
