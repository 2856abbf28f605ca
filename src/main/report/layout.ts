// The page, its type styles, and a cursor that moves down it. Lengths are in points.
import { parseHTML } from 'linkedom';
import drawSvg from 'svg-to-pdfkit';
import { type Chart, PALETTES } from '../../core/analysis/chart';
import { drawChart } from '../../core/analysis/draw-chart';
import { CJK_FONT, markCjkRuns } from './cjk-font';
import { type FontName, fontFor } from './fonts';

export const COLORS = { ...PALETTES.light, accent: '#17466e', warning: '#fdf3e7' };

/** A4. */
export const PAGE = { width: 595.28, height: 841.89, top: 54, bottom: 62, side: 56 };
export const LEFT = PAGE.side;
export const WIDTH = PAGE.width - 2 * PAGE.side;
const BOTTOM = PAGE.height - PAGE.bottom;

export interface TextStyle {
  font: FontName;
  size: number;
  color: string;
  lineGap: number;
}

function style(font: FontName, size: number, color = COLORS.ink, lineGap = 0.3 * size): TextStyle {
  return { font, size, color, lineGap };
}

export const STYLES = {
  kind: style('bold', 8, COLORS.accent),
  title: style('serif', 23, COLORS.ink, 2),
  longTitle: style('serif', 14),
  heading: style('serif', 15, COLORS.accent),
  headline: style('serif', 14, COLORS.accent),
  subheading: style('bold', 9.5),
  body: style('regular', 9),
  subtitle: style('regular', 9.5, COLORS.muted),
  cell: style('regular', 8, COLORS.ink, 1.5),
  strongCell: style('bold', 8, COLORS.ink, 1.5),
  quietCell: style('regular', 8, COLORS.muted, 1.5),
  columnHead: style('bold', 7.5, COLORS.muted, 1.5),
  caption: style('regular', 7.5, COLORS.muted, 2),
  code: style('mono', 8),
};

export interface Box {
  x?: number;
  width?: number;
  align?: 'left' | 'right';
  /** Text beyond this is cut, and ends in an ellipsis. Without it, text flows on to further pages. */
  height?: number;
}

export interface PdfLayout {
  readonly doc: PDFKit.PDFDocument;
  /** The top of the free space. */
  y: number;
  /** Figures numbered so far. */
  figures: number;
  newPage(): void;
  /** Starts a new page unless `height` is left on this one, and says whether it did. */
  reserve(height: number): boolean;
  measure(text: string, style: TextStyle, width?: number): number;
  /** Leaves the cursor where it is, and returns the text's bottom. */
  write(text: string, style: TextStyle, y: number, box?: Box): number;
  rule(y: number, color: string, thickness: number, x?: number, width?: number): void;
  chart(chart: Chart, x: number, y: number, width: number, height: number): void;
}

export function createLayout(doc: PDFKit.PDFDocument): PdfLayout {
  const { document } = parseHTML('<html></html>');
  const choose = (text: string, { font, size }: TextStyle): PDFKit.PDFDocument =>
    doc.font(fontFor(doc, font, text)).fontSize(size);
  const layout: PdfLayout = {
    doc,
    y: PAGE.top,
    figures: 0,
    newPage() {
      doc.addPage();
      layout.y = PAGE.top;
    },
    reserve(height) {
      if (layout.y + height <= BOTTOM || layout.y === PAGE.top) return false;
      layout.newPage();
      return true;
    },
    measure: (text, textStyle, width = WIDTH) =>
      choose(text, textStyle).heightOfString(text, { width, lineGap: textStyle.lineGap }),
    write(text, textStyle, y, { x = LEFT, width = WIDTH, align, height } = {}) {
      const options = { width, align, height, ellipsis: height !== undefined, lineGap: textStyle.lineGap };
      choose(text, textStyle).fillColor(textStyle.color).text(text, x, y, options);
      return doc.y;
    },
    rule(y, color, thickness, x = LEFT, width = WIDTH) {
      doc
        .moveTo(x, y)
        .lineTo(x + width, y)
        .lineWidth(thickness)
        .stroke(color);
    },
    chart(chart, x, y, width, height) {
      const svg = drawChart(chart, { width, height, palette: PALETTES.light, fontSize: 7.5, document });
      markCjkRuns(svg);
      const fontCallback = (family: string): string => (family === CJK_FONT ? CJK_FONT : 'regular');
      drawSvg(doc, svg.outerHTML, x, y, { width, height, assumePt: true, fontCallback });
    },
  };
  return layout;
}
