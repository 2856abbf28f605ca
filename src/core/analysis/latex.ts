// Tables of text as LaTeX, in the style of the booktabs package.
import type { ReportColumn } from './report-document';

/** Its numbers are already rounded and have their units. */
export interface TextTable {
  columns: ReportColumn[];
  rows: string[][];
}

const REPLACEMENTS: Record<string, string> = {
  '\\': String.raw`\textbackslash{}`,
  '~': String.raw`\textasciitilde{}`,
  '^': String.raw`\textasciicircum{}`,
  '<': String.raw`\textless{}`,
  '>': String.raw`\textgreater{}`,
  '|': String.raw`\textbar{}`,
  // At the start of a row, these would be read as an argument of the line break before it.
  '[': '{[}',
  '*': '{*}',
  '−': '$-$',
  '–': '--',
  µ: String.raw`$\mu$`,
  '×': String.raw`$\times$`,
  '°': String.raw`$^\circ$`,
};

export function escapeLatex(text: string): string {
  return text
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/./gu, (character) => REPLACEMENTS[character] ?? ('&%$#_{}'.includes(character) ? '\\' : '') + character);
}

/** A `tabular`, to be put inside the paper's own `table` with its caption. */
export function toLatex({ columns, rows }: TextTable): string {
  const line = (cells: readonly string[]): string => `  ${cells.map(escapeLatex).join(' & ')} \\\\`;
  return [
    '% Needs \\usepackage{booktabs}.',
    `\\begin{tabular}{${columns.map((column) => (column.numeric ? 'r' : 'l')).join('')}}`,
    '  \\toprule',
    line(columns.map((column) => column.label)),
    '  \\midrule',
    ...rows.map(line),
    '  \\bottomrule',
    '\\end{tabular}\n',
  ].join('\n');
}
