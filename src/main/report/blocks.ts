// How each kind of block is set on the page.
import type { Figure } from '../../core/analysis/figure';
import { numberColumn, type ReportBlock, type ReportPanel, textColumn } from '../../core/analysis/report-document';
import { COLORS, LEFT, type PdfLayout, STYLES, type TextStyle, WIDTH } from './layout';
import { drawTable, tableStartHeight } from './table';

const GUTTER = 18;
const HALF = (WIDTH - GUTTER) / 2;
const SUBHEADING_HEIGHT = 19;
const TERM_WIDTH = 104;
const PANEL = { title: 13, chart: 188, caption: 32, gap: 6 };
const PANEL_HEIGHT = PANEL.title + PANEL.chart + PANEL.caption;
/** A tinted box or a fact is cut here, so that it always fits a page. */
const MAX_BOX_HEIGHT = 640;
const MAX_FACT_HEIGHT = 44;
/** Text no taller than this is kept on one page. */
const MAX_UNSPLIT_HEIGHT = 80;

/** Facts stay on one page unless they would nearly fill it. */
function factsStartHeight(items: readonly unknown[]): number {
  return Math.min(Math.ceil(items.length / 2) * 14, 560);
}

/** The space needed to start these blocks, so that no heading is left alone at the bottom of a page. */
export function startHeight(blocks: readonly ReportBlock[]): number {
  const [block, ...rest] = blocks;
  switch (block?.kind) {
    case 'subheading':
      return SUBHEADING_HEIGHT + startHeight(rest);
    case 'table':
      return tableStartHeight(block.rows.length);
    case 'figures':
      return tableStartHeight(block.figures.length);
    case 'facts':
      return factsStartHeight(block.items);
    case 'chart':
      return block.height + 28;
    case 'panels':
      return PANEL_HEIGHT;
    case 'paragraph':
      // A paragraph before a table or a chart introduces it.
      return (
        36 +
        (rest[0] && rest[0].kind !== 'subheading' && rest[0].kind !== 'paragraph' ? startHeight(rest.slice(0, 1)) : 0)
      );
    default:
      return 36;
  }
}

function drawBox(
  layout: PdfLayout,
  texts: [string, TextStyle][],
  fill: string,
  bar: string | null,
  padding: number,
): void {
  const width = WIDTH - 2 * padding - 4;
  const heights = texts.map(([text, style]) => Math.min(MAX_BOX_HEIGHT, layout.measure(text, style, width)));
  const height = heights.reduce((total, one) => total + one + 3, 2 * padding - 6);
  layout.reserve(height);
  layout.doc.rect(LEFT, layout.y, WIDTH, height).fill(fill);
  if (bar) layout.doc.rect(LEFT, layout.y, 2.5, height).fill(bar);
  let y = layout.y + padding;
  for (const [i, [text, style]] of texts.entries()) {
    layout.write(text, style, y, { x: LEFT + padding + 4, width, height: MAX_BOX_HEIGHT });
    y += heights[i] + 3;
  }
  layout.y += height + 8;
}

function pairs<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / 2) }, (_, i) => items.slice(2 * i, 2 * i + 2));
}

function drawFacts(layout: PdfLayout, items: [string, string][]): void {
  const { doc } = layout;
  const widest = Math.max(
    ...items.map(([label]) => doc.font('regular').fontSize(STYLES.cell.size).widthOfString(label)),
  );
  const labelWidth = Math.min(widest + 14, 0.6 * HALF);
  // Down the left column, then down the right, so that related facts stay together.
  const rows = Math.ceil(items.length / 2);
  layout.reserve(factsStartHeight(items));
  for (let row = 0; row < rows; row++) {
    const line = [items[row], items[row + rows]].filter(Boolean);
    const heights = line.flatMap(([label, value]) => [
      layout.measure(label, STYLES.quietCell, labelWidth),
      layout.measure(value, STYLES.cell, HALF - labelWidth),
    ]);
    const height = Math.min(MAX_FACT_HEIGHT, Math.max(...heights));
    layout.reserve(height + 3);
    for (const [side, [label, value]] of line.entries()) {
      const x = LEFT + side * (HALF + GUTTER);
      layout.write(label, STYLES.quietCell, layout.y + 2, { x, width: labelWidth, height: MAX_FACT_HEIGHT });
      layout.write(value, STYLES.cell, layout.y + 2, {
        x: x + labelWidth,
        width: HALF - labelWidth,
        height: MAX_FACT_HEIGHT,
      });
      layout.rule(layout.y + height + 3, COLORS.grid, 0.3, x, HALF);
    }
    layout.y += height + 3;
  }
  layout.y += 9;
}

/** Text beside a label, or beside a bullet. */
function drawHanging(
  layout: PdfLayout,
  items: [string, string][],
  indent: number,
  styles: [TextStyle, TextStyle],
): void {
  const box = { x: LEFT + indent, width: WIDTH - indent };
  for (const [term, text] of items) {
    const textHeight = layout.measure(text, styles[1], box.width);
    const height = Math.max(textHeight, layout.measure(term, styles[0], indent - 4));
    layout.reserve(Math.min(MAX_UNSPLIT_HEIGHT, height + 2));
    layout.write(term, styles[0], layout.y, { width: indent - 4 });
    layout.y = layout.write(text, styles[1], layout.y, box) + (height - textHeight) + 4;
  }
  layout.y += 4;
}

function drawFigures(layout: PdfLayout, figures: Figure[]): void {
  const columns = [
    textColumn('Measure', 3),
    numberColumn('Value', 1.4),
    numberColumn(figures.some(({ interval }) => interval) ? '95% interval' : '', 2),
    numberColumn('Based on', 3.6),
  ];
  const rows = figures.map(({ label, text, interval, basis }) => [label, text, interval, basis]);
  drawTable(layout, columns, rows, [STYLES.cell, STYLES.strongCell, STYLES.cell, STYLES.quietCell]);
}

function drawPanels(layout: PdfLayout, panels: ReportPanel[]): void {
  for (const row of pairs(panels)) {
    layout.reserve(PANEL_HEIGHT);
    for (const [side, { title, chart, caption }] of row.entries()) {
      const x = LEFT + side * (HALF + GUTTER);
      layout.write(title, STYLES.strongCell, layout.y, { x, width: HALF, height: PANEL.title });
      layout.chart(chart, x, layout.y + PANEL.title, HALF, PANEL.chart);
      layout.write(caption, STYLES.caption, layout.y + PANEL.title + PANEL.chart + 2, {
        x,
        width: HALF,
        height: PANEL.caption + 3,
      });
    }
    layout.y += PANEL_HEIGHT + PANEL.gap;
  }
}

function drawBlock(layout: PdfLayout, block: ReportBlock): void {
  switch (block.kind) {
    case 'subheading':
      layout.y = layout.write(block.text, STYLES.subheading, layout.y + 3) + 3;
      break;
    case 'paragraph':
      layout.reserve(Math.min(MAX_UNSPLIT_HEIGHT, layout.measure(block.text, STYLES.body) + 2));
      layout.y = layout.write(block.text, STYLES.body, layout.y) + 7;
      break;
    case 'verdict':
      drawBox(
        layout,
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
      drawBox(layout, [[block.text, STYLES.cell]], COLORS.warning, COLORS.alert, 7);
      break;
    case 'code':
      drawBox(layout, [[block.text, STYLES.code]], COLORS.surface, null, 7);
      break;
    case 'bullets':
      drawHanging(
        layout,
        block.items.map((item) => ['•', item]),
        12,
        [STYLES.body, STYLES.body],
      );
      break;
    case 'terms':
      drawHanging(layout, block.items, TERM_WIDTH, [STYLES.strongCell, STYLES.cell]);
      break;
    case 'facts':
      drawFacts(layout, block.items);
      break;
    case 'figures':
      drawFigures(layout, block.figures);
      break;
    case 'table':
      drawTable(layout, block.columns, block.rows);
      break;
    case 'chart':
      layout.reserve(startHeight([block]));
      layout.chart(block.chart, LEFT, layout.y, WIDTH, block.height);
      layout.y =
        layout.write(`Figure ${++layout.figures}. ${block.caption}`, STYLES.caption, layout.y + block.height + 4) + 10;
      break;
    case 'panels':
      drawPanels(layout, block.panels);
      break;
  }
}

export function drawBlocks(layout: PdfLayout, blocks: readonly ReportBlock[]): void {
  for (const [i, block] of blocks.entries()) {
    const introducesNext = block.kind === 'subheading' || (block.kind === 'paragraph' && block.text.endsWith(':'));
    if (introducesNext) layout.reserve(startHeight(blocks.slice(i)));
    drawBlock(layout, block);
  }
}
