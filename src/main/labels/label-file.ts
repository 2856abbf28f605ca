// A file of labels to import, as JSON Lines or CSV.
import { formatCount } from '../../core/analysis/format';
import { InputError } from '../../core/input-error';
import { type Label, lineFrom } from '../../core/runner/evaluation/labels/label';
import type { Scope } from '../../core/runner/oracle/verdict';
import { restoreText } from './garbled-text';
import { type LabelCsv, parseLabelCsv } from './label-csv';
import { type PlacedLine, readLabelLines, unfinishedLineWarning } from './label-store';
import { kindOfContent } from './sources';

export interface LabelFile {
  name: string;
  bytes: Uint8Array;
}

/** One file gives `lines` or `rows`, never both. */
export interface FileContent extends LabelCsv {
  lines: PlacedLine[];
}

export function readLabelFile({ name, bytes }: LabelFile): FileContent {
  const buffer = Buffer.from(bytes);
  const kind = kindOfContent(buffer);
  if (kind === 'lines' || (buffer.length === 0 && name.endsWith('.jsonl'))) {
    const unfinished = unfinishedLineWarning(buffer, name);
    return { ...readLabelLines(buffer, name), rows: [], warnings: unfinished ? [unfinished] : [] };
  }
  if (kind === 'csv') return { ...parseLabelCsv(bytes, name), lines: [] };
  const found = kind === 'session' ? "a session's log" : 'a label set or other JSON';
  throw new InputError(`${name}: found ${found}, expected labels as JSON Lines or CSV.`);
}

/** One error that names every bad row. */
export function throwIfProblems(problems: readonly string[], ending = ''): void {
  if (problems.length === 0) return;
  if (problems.length === 1) throw new InputError(`${problems[0]} ${ending}`.trim());
  const inOrder = problems.toSorted(new Intl.Collator('en', { numeric: true }).compare);
  throw new InputError([`Found ${formatCount(problems.length, 'problem')}. ${ending}`.trim(), ...inOrder].join('\n'));
}

/** The values of the fields that a row does not give. */
export function defaultsFor(
  kind: Label['kind'],
): Pick<Label, 'kind' | 'cause' | 'note' | 'seconds' | 'blind' | 'tried'> {
  return { kind, cause: null, note: '', seconds: null, blind: kind === 'label', tried: false };
}

/** The labels of a file that is read alone, with no session or set to import it into. */
export function parseLabelFile(
  file: LabelFile,
  scope: Scope,
): { labels: PlacedLine[]; namesScope: boolean; warnings: string[] } {
  const { lines, rows, problems, warnings } = readLabelFile(file);
  throwIfProblems(problems);
  const now = new Date().toISOString();
  const labels = rows.flatMap(({ place, cells: { verdict, time = now, ...cells } }): PlacedLine[] => {
    if (verdict === null) return [];
    const draft = { ...defaultsFor(cells.kind ?? 'label'), session: '', scope, ...cells, verdict };
    return [{ place, line: lineFrom({ ...draft, annotator: restoreText(cells.annotator) }, place, time) }];
  });
  return {
    labels: [...lines, ...labels],
    namesScope: rows.length === 0 || rows.some(({ cells }) => cells.scope),
    warnings,
  };
}
