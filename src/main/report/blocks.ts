// How each kind of block is set on the page.
import type { Figure } from '../../core/analysis/figure';
import { numberColumn, type ReportBlock, type ReportPanel, textColumn } from '../../core/analysis/report-document';
import { COLORS, LEFT, type Sheet, STYLES, type TextStyle, WIDTH } from './sheet';
import { drawTable, tableOpening } from './table';

const GUTTER = 18;
const HALF = (WIDTH - GUTTER) / 2;
const SUBHEADING_HEIGHT = 19;
const TERM_WIDTH = 104;
const PANEL = { title: 13, chart: 128, caption: 32, gap: 6 };
const PANEL_HEIGHT = PANEL.title + PANEL.chart + PANEL.caption;
/** A tinted box or a fact is cut here, so that it always fits a page. */
const MAX_BOX_HEIGHT = 640;
const MAX_FACT_HEIGHT = 44;
/** Text no taller than this is kept on one page. */
const MAX_WORD_LENGTH = 80;

/** Facts stay on one page unless they would nearly fill it. */
function factsOpening(items: readonly unknown[]): number {
  return Math.min(Math.ceil(items.length / 2) * 14, 560);
}

/** The room that blocks want before the first of them starts, so that no heading is left alone at a page's foot. */
export function openingHeight(blocks: readonly ReportBlock[]): number {
  const [block, ...rest] = blocks;
  switch (block?.kind) {
    case 'subheading':
      return SUBHEADING_HEIGHT + openingHeight(rest);
    case 'table':
      return tableOpening(block.rows.length);
    case 'figures':
      return tableOpening(block.figures.length);
    case 'facts':
      return factsOpening(block.items);
    case 'chart':
      return block.height + 28;
    case 'panels':
      return PANEL_HEIGHT;
    case 'paragraph':
      // A paragraph before a table or a chart introduces it.
      return (
        36 +
        (rest[0] && rest[0].kind !== 'subheading' && rest[0].kind !== 'paragraph' ? openingHeight(rest.slice(0, 1)) : 0)
      );
    default:
      return 36;
  }
}

function drawBox(sheet: Sheet, texts: [string, TextStyle][], fill: string, bar: string | null, padding: number): void {
  const width = WIDTH - 2 * padding - 4;
  const heights = texts.map(([text, style]) => Math.min(MAX_BOX_HEIGHT, sheet.measure(text, style, width)));
  const height = heights.reduce((total, one) => total + one + 3, 2 * padding - 6);
  sheet.reserve(height);
  sheet.doc.rect(LEFT, sheet.y, WIDTH, height).fill(fill);
  if (bar) sheet.doc.rect(LEFT, sheet.y, 2.5, height).fill(bar);
  let y = sheet.y + padding;
  for (const [i, [text, style]] of texts.entries()) {
    sheet.write(text, style, y, { x: LEFT + padding + 4, width, height: MAX_BOX_HEIGHT });
    y += heights[i] + 3;
  }
  sheet.y += height + 8;
}

function pairs<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / 2) }, (_, i) => items.slice(2 * i, 2 * i + 2));
}

function drawFacts(sheet: Sheet, items: [string, string][]): void {
  const { doc } = sheet;
  const widest = Math.max(
    ...items.map(([label]) => doc.font('regular').fontSize(STYLES.cell.size).widthOfString(label)),
  );
  const labelWidth = Math.min(widest + 14, 0.6 * HALF);
  // Down the left column, then down the right, so that related facts stay together.
  const rows = Math.ceil(items.length / 2);
  sheet.reserve(factsOpening(items));
  for (let row = 0; row < rows; row++) {
    const line = [items[row], items[row + rows]].filter(Boolean);
    const heights = line.flatMap(([label, value]) => [
      sheet.measure(label, STYLES.quietCell, labelWidth),
      sheet.measure(value, STYLES.cell, HALF - labelWidth),
    ]);
    const height = Math.min(MAX_FACT_HEIGHT, Math.max(...heights));
    sheet.reserve(height + 3);
    for (const [side, [label, value]] of line.entries()) {
      const x = LEFT + side * (HALF + GUTTER);
      sheet.write(label, STYLES.quietCell, sheet.y + 2, { x, width: labelWidth, height: MAX_FACT_HEIGHT });
      sheet.write(value, STYLES.cell, sheet.y + 2, {
        x: x + labelWidth,
        width: HALF - labelWidth,
        height: MAX_FACT_HEIGHT,
      });
      sheet.rule(sheet.y + height + 3, COLORS.grid, 0.3, x, HALF);
    }
    sheet.y += height + 3;
  }
  sheet.y += 9;
}

/** Text beside a label, or beside a bullet. */
function drawHanging(sheet: Sheet, items: [string, string][], indent: number, styles: [TextStyle, TextStyle]): void {
  const box = { x: LEFT + indent, width: WIDTH - indent };
  for (const [term, text] of items) {
    sheet.reserve(Math.min(MAX_WORD_LENGTH, sheet.measure(text, styles[1], box.width) + 2));
    sheet.write(term, styles[0], sheet.y, { width: indent - 4 });
    sheet.y = sheet.write(text, styles[1], sheet.y, box) + 4;
  }
  sheet.y += 4;
}

function drawFigures(sheet: Sheet, figures: Figure[]): void {
  const columns = [
    textColumn('Measure', 3),
    numberColumn('Value', 1.4),
    numberColumn(figures.some(({ interval }) => interval) ? '95% interval' : '', 2),
    numberColumn('Based on', 3.6),
  ];
  const rows = figures.map(({ label, text, interval, basis }) => [label, text, interval, basis]);
  drawTable(sheet, columns, rows, [STYLES.cell, STYLES.strongCell, STYLES.cell, STYLES.quietCell]);
}

function drawPanels(sheet: Sheet, panels: ReportPanel[]): void {
  for (const row of pairs(panels)) {
    sheet.reserve(PANEL_HEIGHT);
    for (const [side, { title, chart, caption }] of row.entries()) {
      const x = LEFT + side * (HALF + GUTTER);
      sheet.write(title, STYLES.strongCell, sheet.y, { x, width: HALF, height: PANEL.title });
      sheet.chart(chart, x, sheet.y + PANEL.title, HALF, PANEL.chart);
      sheet.write(caption, STYLES.caption, sheet.y + PANEL.title + PANEL.chart + 2, {
        x,
        width: HALF,
        height: PANEL.caption + 3,
      });
    }
    sheet.y += PANEL_HEIGHT + PANEL.gap;
  }
}

function drawBlock(sheet: Sheet, block: ReportBlock): void {
  switch (block.kind) {
    case 'subheading':
      sheet.y = sheet.write(block.text, STYLES.subheading, sheet.y + 3) + 3;
      break;
    case 'paragraph':
      sheet.reserve(Math.min(MAX_WORD_LENGTH, sheet.measure(block.text, STYLES.body) + 2));
      sheet.y = sheet.write(block.text, STYLES.body, sheet.y) + 7;
      break;
    case 'verdict':
      drawBox(
        sheet,
        [
          [block.headline, STYLES.headline],
          [block.text, STYLES.body],
        ],
        COLORS.surface,
        COLORS.accent,
        11,
      );
      break;
    case 'warning':
      drawBox(sheet, [[block.text, STYLES.cell]], COLORS.warning, COLORS.alert, 7);
      break;
    case 'code':
      drawBox(sheet, [[block.text, STYLES.code]], COLORS.surface, null, 7);
      break;
    case 'bullets':
      drawHanging(
        sheet,
        block.items.map((item) => ['•', item]),
        12,
        [STYLES.body, STYLES.body],
      );
      break;
    case 'terms':
      drawHanging(sheet, block.items, TERM_WIDTH, [STYLES.strongCell, STYLES.cell]);
      break;
    case 'facts':
      drawFacts(sheet, block.items);
      break;
    case 'figures':
      drawFigures(sheet, block.figures);
      break;
    case 'table':
      drawTable(sheet, block.columns, block.rows);
      break;
    case 'chart':
      sheet.reserve(openingHeight([block]));
      sheet.chart(block.chart, LEFT, sheet.y, WIDTH, block.height);
      sheet.y =
        sheet.write(`Figure ${++sheet.figures}. ${block.caption}`, STYLES.caption, sheet.y + block.height + 4) + 10;
      break;
    case 'panels':
      drawPanels(sheet, block.panels);
      break;
  }
}

export function drawBlocks(sheet: Sheet, blocks: readonly ReportBlock[]): void {
  for (const [i, block] of blocks.entries()) {
    if (block.kind === 'subheading') sheet.reserve(openingHeight(blocks.slice(i)));
    drawBlock(sheet, block);
  }
}
