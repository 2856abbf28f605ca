import { parseHTML } from 'linkedom';
import { type Chart, PALETTES } from '../../core/analysis/chart';
import { chartToSvg } from '../../core/analysis/draw-chart';

/** In pixels. The text stays legible when the chart is scaled to a paper's column. */
const FRAME = { width: 680, height: 380, fontSize: 13 };

/** The text of an SVG file. */
export function chartSvg(chart: Chart): string {
  const { document } = parseHTML('<html></html>');
  return `${chartToSvg(chart, { ...FRAME, palette: PALETTES.light, document })}\n`;
}
