import { type PlotOptions, plot } from '@observablehq/plot';
import { type Chart, PALETTES } from './chart';
import type { ChartFrame } from './plots/frame';
import { heatPlot } from './plots/heat';
import { histogramPlot, ratesPlot, seriesPlot } from './plots/measures';
import { planPlot } from './plots/plan';
import { profilePlot } from './plots/profile';
import { rangePlot } from './plots/range';
import { responsePlot } from './plots/response';
import { scatterPlot } from './plots/scatter';
import { stripPlot } from './plots/strip';

/** Pixels. */
export const SCREEN_FONT_SIZE = 11;

export interface DrawOptions extends Omit<ChartFrame, 'fontSize'> {
  fontSize?: number;
  /** The page's own, or a stand-in such as linkedom's. */
  document: NonNullable<PlotOptions['document']>;
}

function plotOptions(chart: Chart, frame: ChartFrame): PlotOptions {
  switch (chart.kind) {
    case 'series':
      return seriesPlot(chart, frame);
    case 'histogram':
      return histogramPlot(chart, frame);
    case 'rates':
      return ratesPlot(chart, frame);
    case 'strip':
      return stripPlot(chart, frame);
    case 'plan':
      return planPlot(chart, frame);
    case 'response':
      return responsePlot(chart, frame);
    case 'range':
      return rangePlot(chart, frame);
    case 'profile':
      return profilePlot(chart, frame);
    case 'scatter':
      return scatterPlot(chart, frame);
    case 'heat':
      return heatPlot(chart, frame);
  }
}

/** One self-contained SVG element, legend included. It takes its font family from wherever it is put. */
export function drawChart(
  chart: Chart,
  { document, fontSize = SCREEN_FONT_SIZE, ...frame }: DrawOptions,
): SVGSVGElement {
  const { width, height, palette } = frame;
  const svg = plot({ ...plotOptions(chart, { ...frame, fontSize }), width, height, document }) as SVGSVGElement;
  // A strict content security policy refuses Plot's style sheet, and screen readers are better served by one label.
  svg.querySelector('style')?.remove();
  for (const group of svg.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  svg.removeAttribute('font-family');
  svg.setAttribute('font-size', String(fontSize));
  svg.setAttribute('color', palette.ink);
  svg.setAttribute('role', 'img');
  svg.setAttribute('aria-label', chart.title);
  return svg;
}

/** In pixels. The text stays legible when the chart is scaled to a paper's column. */
export const SVG_FILE_FRAME = { width: 680, height: 380, fontSize: 13, palette: PALETTES.light };

/** The text of an SVG file. */
export function chartToSvg(chart: Chart, options: DrawOptions): string {
  const svg = drawChart(chart, options);
  const namespace = 'http://www.w3.org/2000/svg';
  const background = options.document.createElementNS(namespace, 'rect');
  background.setAttribute('width', String(options.width));
  background.setAttribute('height', String(options.height));
  background.setAttribute('fill', options.palette.paper);
  svg.prepend(background);
  svg.setAttribute('xmlns', namespace);
  svg.setAttribute('font-family', 'sans-serif');
  return svg.outerHTML;
}
