import { DOMParser } from 'linkedom';
import type { Chart } from '../../core/analysis/chart';
import { chartToSvg, SVG_FILE_FRAME } from '../../core/analysis/draw-chart';

/** For charts to be drawn in. It is XML, since in HTML a title's `&` and `<` would be written as they are. */
function svgDocument(): Document {
  return new DOMParser().parseFromString('<svg/>', 'image/svg+xml') as unknown as Document;
}

/** The text of an SVG file. */
export function chartSvg(chart: Chart): string {
  return `${chartToSvg(chart, { ...SVG_FILE_FRAME, document: svgDocument() })}\n`;
}
