import { DOMParser, parseHTML } from 'linkedom';
import { extractText, getDocumentProxy } from 'unpdf';
import { beforeAll, describe, expect, test } from 'vitest';
import { PALETTES } from '../../core/analysis/chart';
import { chartToSvg } from '../../core/analysis/draw-chart';
import type { RunnerSummary } from '../../core/runner/report/summary';
import { blockage, DISPLAY, frames, reduce, scan, tile } from '../../core/runner/report/testing/logs';
import { headerOf, recordSession } from '../../core/testing/record';
import { renderPdf } from './pdf';

async function read(report) {
  const bytes = Buffer.from(await renderPdf(report));
  const pdf = await getDocumentProxy(new Uint8Array(bytes));
  const pages = (await extractText(pdf)).text.map((text) => text.replace(/\s+/g, ' '));
  return { bytes, pdf, pages, all: pages.join(' ') };
}

describe("a real session's report", () => {
  let results: ReturnType<typeof reduce>;
  let summary: RunnerSummary;
  let report: Awaited<ReturnType<typeof read>>;
  beforeAll(async () => {
    results = reduce(await recordSession({ seed: 7, distance: 150, set: { 'spawner.xRange': [-7, 10] } }));
    summary = results.summary();
    report = await read(results.report({ name: 'Łódź σ ≤ 5 → Жук', notes: '<b>plain</b> (text) \\' }));
  });

  test('has a first page that a reader could stop at', () => {
    const [first] = report.pages;
    expect(first).toContain('Łódź σ ≤ 5 → Жук');
    expect(first).toContain('<b>plain</b> (text) \\');
    expect(first).toMatch(/\d+ of \d+ scanned segments (was|were) flagged as blocked/);
    for (const { label, text, interval, basis } of results.dashboard().metrics) {
      expect(first).toContain([label, text, interval, basis].filter(Boolean).join(' '));
    }
    expect(report.all).not.toMatch(/Interrupted|Software rendering|cannot draw|NaN|frame time/i);
  });

  test('names every record beside a plan view, with no raster image', () => {
    expect(summary.records).toBeGreaterThan(0);
    for (const { id, agent } of results.records().rows) expect(report.all).toContain(`#${id} ${agent}:`);
    expect(report.bytes.includes('/Subtype /Image')).toBe(false);
  });

  test('says how to repeat the run', () => {
    expect(report.all).toContain(
      "outrider run --preset default --seed 7 --distance 150 \\ --set 'spawner.xRange=[-7,10]'",
    );
    for (const fact of [summary.digest, 'Test CPU, 2 cores', 'rapier 0.', 'scanner.rowGap (m) 0.5'])
      expect(report.all).toContain(fact);
  });

  test('numbers its pages, and bookmarks each section where it starts', async () => {
    const { pdf, pages } = report;
    for (const [i, page] of pages.entries()) expect(page).toContain(`Page ${i + 1} of ${pages.length}`);
    const [, ...sections] = await pdf.getOutline();
    const titles = sections.map(({ title }) => title);
    const numbered = [...results.report().sections.filter(({ isAppendix }) => !isAppendix), { title: 'How to cite' }];
    expect(titles.slice(0, numbered.length)).toEqual(numbered.map(({ title }, i) => `${i + 1} ${title}`));
    expect(titles.slice(numbered.length)).toEqual([
      'Appendix A Plan views',
      'Appendix B Blockage records',
      'Appendix C Settings at the start',
    ]);
    for (const { title, dest } of sections) {
      const page = await pdf.getPageIndex(dest[0]);
      expect(pages[page]).toContain(title);
      const { items } = await (await pdf.getPage(page + 1)).getTextContent();
      const heading = items.find(
        (item) => item.height > 14 && item.str.includes(title.replace(/^(\d+|Appendix .) /, '')),
      );
      expect(dest[2]).toBe(0);
      expect(Math.abs(dest[3] - heading.transform[5])).toBeLessThan(20);
    }
  });

  test('has charts that export as SVG files', () => {
    const { document } = parseHTML('<html></html>');
    const text = chartToSvg(results.dashboard().charts.scanCost, {
      width: 400,
      height: 200,
      palette: PALETTES.dark,
      document,
    });
    const svg = new DOMParser().parseFromString(text, 'image/svg+xml').documentElement;
    expect(svg.getAttribute('xmlns')).toBe('http://www.w3.org/2000/svg');
    expect(svg.textContent).toContain('bound, 924 rays');
    expect(text).toContain(PALETTES.dark.aerial);
    expect(text).not.toMatch(/NaN|<style/);
  });
});

test('a report with no blockages says why, and owns up to its limits', async () => {
  const header = { ...headerOf({ set: { 'spawner.density': 0, 'ground.enabled': false } }), display: DISPLAY };
  const events = [tile(0, 'forest', []), scan('aerial', 0), frames([16, 17, 40])];
  const notes = `${'A long note. '.repeat(700)}The last word.`;
  const { pages, all } = await read(reduce({ header, events }).report({ name: '\u{10FFFD} run 🧪', notes }));
  for (const text of [
    'No blockages were found in 1 scanned segment',
    'No objects were placed (spawner.density began at 0%)',
    'The ground agent was off',
    'Interrupted session',
    'Software rendering',
    'cannot draw U+10FFFD, U+1F9EA',
  ]) {
    expect(pages[0]).toContain(text);
  }
  expect(all).toContain('The last word.');
  expect(all).toContain('GPU time unavailable');
});

test('a log of a header alone gives a report, the same bytes each time', async () => {
  const report = reduce({ header: headerOf(), events: [] }).report();
  const { bytes, pages } = await read(report);
  expect(pages[0]).toContain('nothing was scanned');
  expect(bytes.equals(await renderPdf(report))).toBe(true);
});

test('a fact whose label wraps, as a generator’s parameter may, is not overprinted by the next', async () => {
  const items = ['generator.params.smallestDistanceBetweenGates (m)', 'next', 'third'].map((label) => [label, '1']);
  const report = reduce({ header: headerOf(), events: [] }).report();
  const { pdf } = await read({ ...report, lead: [{ kind: 'facts', items }], sections: [] });
  const texts = (await (await pdf.getPage(1)).getTextContent()).items;
  const baseline = (end) => texts.find(({ str }) => str.endsWith(end)).transform[5];
  expect(baseline('(m)') - baseline('next')).toBeGreaterThan(8);
});

test('10,000 records stay readable, and the report says what it left to the CSV', async () => {
  const events = Array.from({ length: 5000 }, (_, i) => [
    tile(i, 'forest', ['box']),
    ...[2 * i, 2 * i + 1].flatMap((segment) => [
      scan('aerial', segment, ['overlap']),
      blockage(segment + 1, 'aerial-overlap', segment, [`${i}.0`]),
    ]),
  ]).flat();
  const header = headerOf({ set: { 'terrain.tileLength': 20, 'ground.enabled': false } });
  const { pages, all } = await read(reduce({ header, events }).report());
  expect(pages.length).toBeLessThan(30);
  expect(all).toContain('The other 9,600 are left to blockages.csv');
  expect(all).toContain('Of 10,000 flagged segments, 60 are drawn');
  const listing = pages.filter((page) => page.includes('aerial overlap forest'));
  expect(listing.length).toBeGreaterThan(5);
  for (const page of listing) expect(page).toContain('# At (m) Agent Detectors');
  expect(all.match(/aerial overlap forest/g)).toHaveLength(400);
});
