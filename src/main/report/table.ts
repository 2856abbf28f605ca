// Ruled tables. pdfkit's own neither repeat their header nor say when they cut a cell.
import type { ReportColumn } from '../../core/analysis/report-document';
import { sum } from '../../core/analysis/statistics';
import { COLORS, LEFT, type PdfLayout, STYLES, type TextStyle, WIDTH } from './layout';

const PADDING = { x: 4, y: 3 };
/** About six lines. Longer text, which only a user's names can be, ends in an ellipsis. */
const MAX_CELL_HEIGHT = 66;
const ROW_HEIGHT = 16;
/** A table of no more rows than this is never split. */
const SHORT_TABLE = 12;

/** The space needed to start a table. */
export function tableStartHeight(rows: number): number {
  return ROW_HEIGHT * (1 + (rows <= SHORT_TABLE ? rows : 4));
}

/** `styles` has one for each column; all are plain by default. */
export function drawTable(
  layout: PdfLayout,
  columns: ReportColumn[],
  rows: string[][],
  styles: TextStyle[] = [],
): void {
  const scale = WIDTH / sum(columns.map(({ width }) => width));
  let edge = LEFT;
  const boxes = columns.map(({ width, numeric }) => {
    const box = {
      x: edge + PADDING.x,
      width: width * scale - 2 * PADDING.x,
      align: numeric ? 'right' : 'left',
    } as const;
    edge += width * scale;
    return box;
  });
  const cellStyles = columns.map((_, i) => styles[i] ?? STYLES.cell);
  const headStyles = columns.map(() => STYLES.columnHead);
  const labels = columns.map((column) => column.label);

  function heightOf(cells: string[], rowStyles: TextStyle[]): number {
    return Math.min(
      MAX_CELL_HEIGHT,
      Math.max(...cells.map((cell, i) => layout.measure(cell, rowStyles[i], boxes[i].width))),
    );
  }

  function drawRow(cells: string[], rowStyles: TextStyle[], height: number): void {
    for (const [i, cell] of cells.entries()) {
      layout.write(cell, rowStyles[i], layout.y + PADDING.y, { ...boxes[i], height: MAX_CELL_HEIGHT });
    }
    layout.y += height + 2 * PADDING.y - STYLES.cell.lineGap;
  }

  function drawHeader(): void {
    layout.rule(layout.y, COLORS.ink, 0.8);
    layout.y += 1;
    drawRow(labels, headStyles, heightOf(labels, headStyles));
    layout.rule(layout.y, COLORS.ink, 0.4);
  }

  layout.reserve(tableStartHeight(rows.length));
  drawHeader();
  for (const [i, cells] of rows.entries()) {
    const height = heightOf(cells, cellStyles);
    if (layout.reserve(height + 2 * PADDING.y)) drawHeader();
    drawRow(cells, cellStyles, height);
    if (i < rows.length - 1) layout.rule(layout.y, COLORS.grid, 0.3);
  }
  layout.rule(layout.y, COLORS.ink, 0.8);
  layout.y += 12;
}
