// A page of docs/study: a finished sweep's charts, each with its figures.
import { basename } from 'node:path';
import { formatNumber } from '../../src/core/analysis/format';
import { measureLabel } from '../../src/core/analysis/measure';
import { axisLabel, type SweepChart } from '../../src/core/sweep/chart-parts';
import { sweepCharts } from '../../src/core/sweep/charts';
import { axesOf } from '../../src/core/sweep/grid';
import type { SweepResults } from '../../src/core/sweep/results';
import { openSweep } from '../../src/main/sweep/folder';
import { readSweepResults } from '../../src/main/sweep/read';
import { table } from './markdown';

function method({ plan, machines: [{ hardware, display }] }: SweepResults): string {
  const { seeds, distance, duration, rendered, started } = plan;
  return [
    `Each row has ${seeds} seeds of ${distance ? `${formatNumber(distance)} m` : `${duration} s`}, with 95% intervals in brackets.`,
    `Outrider ${started?.appVersion} on ${hardware.cpu}, ${hardware.cores} core${hardware.cores === 1 ? '' : 's'}, ${hardware.os}, ${hardware.runtime}.`,
    ...(rendered ? [`Drawn at ${rendered.width} × ${rendered.height} px by ${display?.renderer}.`] : []),
  ].join(' ');
}

/** The chart's own table, with settings under their labels, and the counts behind each rate. */
function figures(results: SweepResults, { display, table: data }: SweepChart): string {
  const settings = axesOf(results.plan).map(({ key }) => axisLabel(results, key));
  const headings = [...settings, ...display.columns.slice(settings.length).map(({ label }) => label)];
  const exactRows = [...data.rows()];
  const keyOf = (label: string) =>
    results.measures.find((one) => measureLabel(one) === label && data.columns.includes(one.key))?.key;
  const rows = display.rows.map((row, r) =>
    row.map((text, c) => {
      const [count, total] = ['count', 'total'].map(
        (part) => exactRows[r][data.columns.indexOf(`${keyOf(headings[c])}.${part}`)],
      );
      return typeof count === 'number' && total
        ? `${text}, from ${formatNumber(count)} ÷ ${formatNumber(Number(total))}`
        : text;
    }),
  );
  return table(headings, rows);
}

export async function studyPage(folder: string): Promise<{ page: string; pictures: string[] }> {
  const results = await readSweepResults(await openSweep(folder));
  const charts = sweepCharts(results);
  const { name, description } = results.plan;
  const parts = [`# ${name}`, `${description} Made by \`npm run study -- ${basename(folder)}\`.`, method(results)];
  for (const one of charts) {
    // A heat map repeats the figures of the curves before it, so it joins their section.
    if (one.chart.kind === 'heat') parts.push(`![Heat map](${one.name}.svg)`);
    else parts.push(`## ${one.title}`, `![${one.title}](${one.name}.svg)`, figures(results, one));
  }
  return { page: `${parts.join('\n\n')}\n`, pictures: charts.map((one) => `${one.name}.svg`) };
}
