// The resources that the window holds after many sessions and after a long one, compared with after warm-up.
import path from 'node:path';
import type { Page } from 'playwright';
import type { Benchmark, Measurement } from './benchmark';
import { COUNTED, measureUsage, type ResourceUsage, trackWebGl } from './window/resource-usage';
import {
  button,
  endSession,
  inChromium,
  limitFrameRate,
  shrinkPictures,
  startSession,
  until,
} from './window/workbench';

/** Time for a session's workers to finish, and for the preview of the next to be built. */
const SETTLE_MS = 5000;

/** Megabytes that compiled code and the browser's caches may add. Object counts may not grow at all. */
const ALLOWED: Partial<ResourceUsage> = { heap: 4, arrayBuffers: 1, wasm: 1 };

const NAMES = Object.keys(COUNTED) as (keyof ResourceUsage)[];
const rounded = (value: number): number => Number(value.toFixed(2));

async function idleUsage(page: Page): Promise<ResourceUsage> {
  await page.waitForTimeout(SETTLE_MS);
  return measureUsage(page);
}

function growth(when: string, samples: ResourceUsage[]): Measurement[] {
  return NAMES.map((name) => {
    const values = samples.map((usage) => rounded(usage[name]));
    return {
      what: `${COUNTED[name]} gained ${when}`,
      value: rounded(values[values.length - 1] - values[0]),
      unit: '',
      atMost: ALLOWED[name] ?? 0,
      basis: values.join(', '),
    };
  });
}

/** Three openings: a live session, then its stored dashboards, then its replay. */
async function openAndClose(page: Page, preset: string): Promise<void> {
  await page.getByLabel('Preset').selectOption(preset);
  await startSession(page);
  await page.waitForTimeout(1500);
  await button(page, 'Stop').click();
  await button(page, 'Open in Sessions').click();
  await until(page.locator('.stored-dashboards .chart svg'));
  await page.getByRole('main').getByRole('button', { name: 'Review', exact: true }).click();
  await page.getByRole('slider', { name: 'Timeline' }).press('End');
  await page.waitForTimeout(500);
  await button(page, 'Run').click();
  await button(page, 'Clear').click();
}

/** A round has both scenarios. The first warms the window up. */
async function manySessions(page: Page, rounds: number): Promise<Measurement[]> {
  const samples: ResourceUsage[] = [];
  for (let round = 0; round <= rounds; round++) {
    for (const preset of ['train', 'default']) await openAndClose(page, preset);
    if (round % 5 === 0 || round === rounds) samples.push(await idleUsage(page));
  }
  return growth(`over ${2 * rounds} sessions, each run, opened and replayed`, samples);
}

async function longSession(page: Page, minutes: number): Promise<Measurement[]> {
  await startSession(page);
  await page.waitForTimeout(8000);
  await endSession(page);
  const before = await idleUsage(page);
  await startSession(page);
  const during: ResourceUsage[] = [];
  for (let fifth = 0; fifth < 5; fifth++) {
    await page.waitForTimeout((minutes / 5) * 60_000);
    during.push(await measureUsage(page));
  }
  await endSession(page);
  const megabytes = during.map(({ heap, arrayBuffers }) => rounded(heap + arrayBuffers));
  return [
    ...growth(`by a ${minutes}-minute session, once it is cleared`, [before, await idleUsage(page)]),
    {
      what: 'Its results, while it runs',
      value: (megabytes[4] - megabytes[0]) / (0.8 * minutes),
      unit: ' MB a minute',
      basis: `MB of JS heap and array buffers by fifth: ${megabytes.join(', ')}`,
    },
  ];
}

/** The picture is small and slow, so that software WebGL keeps up. It needs the same resources. */
function prepare(page: Page): Promise<unknown> {
  return Promise.all([trackWebGl(page), shrinkPictures(page), limitFrameRate(page, 6)]);
}

export const benchmark: Benchmark = {
  title: 'Leaks in the window',
  long: true,
  run: async ({ quick, scratch }) => [
    ...(await inChromium({ library: path.join(scratch, 'many'), prepare }, (page) =>
      manySessions(page, quick ? 1 : 25),
    )),
    ...(await inChromium({ library: path.join(scratch, 'long'), prepare }, (page) =>
      longSession(page, quick ? 0.25 : 30),
    )),
  ],
};
