// A report as plain data, which knows nothing of scenarios, pages or fonts.
import type { Chart } from './chart';
import type { Figure } from './figure';
import { formatNumber } from './format';

export interface ReportColumn {
  label: string;
  /** Its share of the width, relative to the other columns. */
  width: number;
  numeric?: boolean;
}

export interface ReportPanel {
  title: string;
  chart: Chart;
  caption: string;
}

export type ReportBlock =
  | { kind: 'subheading'; text: string }
  | { kind: 'paragraph'; text: string }
  /** The conclusion, set large. */
  | { kind: 'verdict'; headline: string; text: string }
  /** Something that limits what the figures mean. */
  | { kind: 'warning'; text: string }
  | { kind: 'bullets'; items: string[] }
  /** Short facts, two to a line. */
  | { kind: 'facts'; items: [label: string, value: string][] }
  /** Terms with longer text beside them. */
  | { kind: 'terms'; items: [term: string, text: string][] }
  | { kind: 'figures'; figures: Figure[] }
  | { kind: 'table'; columns: ReportColumn[]; rows: string[][] }
  | { kind: 'code'; text: string }
  /** `height` is in points. */
  | { kind: 'chart'; chart: Chart; height: number; caption: string }
  | { kind: 'panels'; panels: ReportPanel[] };

export interface ReportSection {
  title: string;
  blocks: ReportBlock[];
  /** For look-up rather than reading, so it is lettered and comes last. */
  isAppendix?: boolean;
}

export interface ReportDocument {
  /** The kind of report, set above the title. */
  kind: string;
  title: string;
  subtitle: string;
  /** ISO 8601. It is the PDF's creation date, so that one log always gives the same file. */
  date: string;
  /** At the foot of every page. */
  footer: string;
  /** The first page. */
  lead: ReportBlock[];
  sections: ReportSection[];
}

/** Longer tables are cut here, with a note that the CSV export has the rest. */
const MAX_REPORT_ROWS = 400;

export function textColumn(label: string, width = 1): ReportColumn {
  return { label, width };
}

export function numberColumn(label: string, width = 1): ReportColumn {
  return { label, width, numeric: true };
}

/** The first rows of a list, after a note of how many are left to `fileName`. */
export function cappedTable<Item>(
  columns: ReportColumn[],
  items: readonly Item[],
  toRow: (item: Item) => string[],
  fileName: string,
): ReportBlock[] {
  const table: ReportBlock = { kind: 'table', columns, rows: items.slice(0, MAX_REPORT_ROWS).map(toRow) };
  if (items.length <= MAX_REPORT_ROWS) return [table];
  const [all, rest] = [items.length, items.length - MAX_REPORT_ROWS].map((count) => formatNumber(count));
  const text = `The table lists the first ${MAX_REPORT_ROWS} of ${all}. The other ${rest} are left to ${fileName} in the CSV export, which holds them all.`;
  return [{ kind: 'paragraph', text }, table];
}
