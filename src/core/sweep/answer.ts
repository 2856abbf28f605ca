// What a sweep of a user's own content found, as the terminal, the window and the PDF all lead with it.
import type { Definition } from '../analysis/figure';
import { formatCount, formatValue } from '../analysis/format';
import type { TextTable } from '../analysis/latex';
import { type MeasureInfo, measureLabel } from '../analysis/measure';
import { textColumn } from '../analysis/report-document';
import { ownContentName, VERDICTS } from '../runner/report/playability';
import { measureNamed } from './chart-parts';
import { estimateText } from './estimate-tables';
import { describeValues, isCourseSweep, shortKeys } from './grid';
import type { CellResults, Effect, SweepResults } from './results';

const MAX_MOVED = 5;

/** The keys of the playable, impassable and undecided shares of the track. */
export const TRACK_SHARES = VERDICTS.map((verdict) => `oracle.track.${verdict}Share`);

export const MOVED_MOST: Definition = {
  label: 'Moved most',
  unit: '',
  decimals: 0,
  text: "For each measure, the two cells furthest apart that differ in one setting are compared. It has moved if the difference is significant at 5%, after correcting for the number of pairs of cells (Bonferroni) and of measures (Holm). Measures are ranked by the smallest change that the difference's 95% interval allows, as a share of 100% or else of the larger value. Of related measures, only the first is listed.",
};

export interface SweepAnswer {
  /** Names the user's content. */
  subject: string;
  headline: string;
  /** Sentences that complete the headline. */
  details: string;
  /** The track's shares; empty if no stretch was judged. */
  shares: MeasureInfo[];
  /** The other measures that moved most, largest first. */
  moved: MeasureInfo[];
  /** A row for each of `moved`. */
  movedTable: TextTable;
  /** Introduces that table, or says why it is empty. Empty if nothing was varied. */
  movedText: string;
}

/** Measures that tell the same story: one rate of several detectors or scopes, or the four rates of false alarms. */
function familyOf({ key, definition }: MeasureInfo): string {
  return /\.(precision|false\w+)$/.test(key) ? 'false alarms' : definition.label.replace(/ \((corridor|track)\)$/, '');
}

/** Leaves out the track's shares, which come first anyway, and any measure that repeats one already listed. */
function movedMost(results: SweepResults): Effect[] {
  const taken = new Set<string>();
  const isNew = ({ measure }: Effect): boolean => {
    const family = familyOf(measureNamed(results, measure));
    const values = results.cells.map(({ estimates }) => estimates[measure].value).join();
    if (taken.has(family) || taken.has(values)) return false;
    taken.add(family).add(values);
    return true;
  };
  const repeatsTrack = (key: string): boolean =>
    key.startsWith('oracle.') &&
    results.cells.every(({ estimates }) => estimates[key].value === estimates[key.replace('corridor', 'track')].value);
  return results.effects.filter((effect) => !repeatsTrack(effect.measure) && isNew(effect)).slice(0, MAX_MOVED);
}

function movedTable(results: SweepResults, effects: readonly Effect[]): TextTable {
  return {
    columns: [
      textColumn('Measure', 3),
      ...['From', 'To'].flatMap((end) => [textColumn(end, 2.7), textColumn('Estimate', 2.3)]),
    ],
    rows: effects.map(({ measure: key, cells }) => {
      const measure = measureNamed(results, key);
      const ends = cells.map((number) => results.cells[number - 1]);
      return [
        measureLabel(measure),
        ...ends.flatMap((cell) => [where(cell), estimateText(measure, cell.estimates[key])]),
      ];
    }),
  };
}

function where({ values }: CellResults): string {
  return shortKeys(describeValues(values));
}

/** One share, or its extremes in the order of the cells. */
function rangeText(judged: readonly CellResults[], key: string, withPlaces = false): string {
  const shareOf = (cell: CellResults): number => cell.estimates[key].value ?? 0;
  const sorted = judged.toSorted((a, b) => shareOf(a) - shareOf(b));
  const ends = [sorted[0], sorted[sorted.length - 1]].sort((a, b) => a.number - b.number);
  const texts = ends.map((cell) => formatValue(shareOf(cell), '%', 1));
  if (texts[0] === texts[1]) return texts[0] + (withPlaces && judged.length > 1 ? ' in every cell' : '');
  return ends.map((cell, i) => texts[i] + (withPlaces ? ` at ${where(cell)}` : '')).join(' to ');
}

function isUntestable({ cells, plan }: SweepResults): boolean {
  return cells.every(({ runs }) => runs < 2) && !isCourseSweep(plan);
}

function playability(results: SweepResults): Pick<SweepAnswer, 'headline' | 'details' | 'shares'> {
  const [playable, impassable, undecided] = TRACK_SHARES;
  const judged = results.cells.filter(({ estimates }) => estimates[playable].value !== null);
  if (judged.length === 0) {
    const details = 'The oracle was off, or the runs had no obstacle or gap.';
    return { headline: 'No stretch was judged', details, shares: [] };
  }
  const varies = new Set(judged.map(({ estimates }) => estimates[playable].value)).size > 1;
  const mayBeNoise = varies && !results.effects.some(({ measure }) => measure === playable);
  return {
    headline: `Playable on the track: ${rangeText(judged, playable, true)}`,
    details: `Impassable: ${rangeText(judged, impassable)} of stretches. Undecided: ${rangeText(judged, undecided)}.${mayBeNoise ? ' The differences between cells could be noise.' : ''}`,
    shares: TRACK_SHARES.map((key) => measureNamed(results, key)),
  };
}

function movedText(results: SweepResults, moved: readonly Effect[]): string {
  if (results.cells.length === 1) return '';
  if (moved.length > 0) return 'Other measures that moved most';
  if (isUntestable(results)) return 'With one seed, no change can be told from noise.';
  const other = results.effects.length > 0 ? 'other ' : '';
  if (isCourseSweep(results.plan)) return `No ${other}measure changed.`;
  return `With ${formatCount(results.plan.seeds, 'seed')}, no ${other}measure moved by more than noise could explain.`;
}

/** Null for built-in content. */
export function sweepAnswer(results: SweepResults): SweepAnswer | null {
  const subject = ownContentName(results.plan.content);
  if (!subject) return null;
  const moved = movedMost(results);
  return {
    subject,
    ...playability(results),
    moved: moved.map(({ measure }) => measureNamed(results, measure)),
    movedTable: movedTable(results, moved),
    movedText: movedText(results, moved),
  };
}
