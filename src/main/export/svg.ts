import { parseHTML } from 'linkedom';
import type { Chart } from '../../core/analysis/chart';
import { chartToSvg, SVG_FILE_FRAME } from '../../core/analysis/draw-chart';

/** The text of an SVG file. */
export function chartSvg(chart: Chart): string {
  const { document } = parseHTML('<html></html>');
  return `${chartToSvg(chart, { ...SVG_FILE_FRAME, document })}\n`;
}
