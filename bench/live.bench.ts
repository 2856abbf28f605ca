// The same seeded session in Electron, everything on, with the dashboards shown and hidden. The figures are its log's.
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { Page } from 'playwright';
import { reduceLog } from '../src/main/storage/log-reader';
import { logIn } from '../src/main/storage/session-folder';
import type { Benchmark, Measurement } from './benchmark';
import { button, inElectron, startSession, until } from './window/workbench';

/** From the log's own warm-up, in which the dashboards are first drawn. */
const WARM_UP_MS = 2000;
const LONG_TASK_MS = 50;

interface Watch {
  longTasks: PerformanceEntry[];
  /** Each frame's callback, from its start to its end. */
  frames: [number, number][];
}

declare global {
  interface Window {
    watch: Watch;
  }
}

/** Runs in the page. */
function refuseWebGl(): void {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, kind: string) {
    return kind === '2d' ? getContext.call(this, kind) : null;
  } as typeof getContext;
}

/** Runs in the page. */
function watchTasks(): void {
  window.watch = { longTasks: [], frames: [] };
  new PerformanceObserver((list) => window.watch.longTasks.push(...list.getEntries())).observe({ type: 'longtask' });
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((nowMs) => {
      const startMs = performance.now();
      callback(nowMs);
      window.watch.frames.push([startMs, performance.now()]);
    });
}

/**
 * Runs in the page. Counts the long tasks between frames, which are worker replies and completed log writes. A task
 * with a frame also includes the browser's painting, so for those it returns the time in Outrider's callbacks.
 */
function sortLongTasks([fromMs, toMs]: number[]): { between: number; oursInFrames: number[] } {
  const tasks = window.watch.longTasks.filter(({ startTime }) => startTime >= fromMs && startTime < toMs);
  const oursInFrames = tasks
    .map(({ startTime, duration }) =>
      window.watch.frames.filter(([start, end]) => start < startTime + duration && end > startTime),
    )
    .filter((callbacks) => callbacks.length > 0)
    .map((callbacks) => callbacks.reduce((total, [start, end]) => total + end - start, 0));
  return { between: tasks.length - oursInFrames.length, oursInFrames };
}

async function play(page: Page, seconds: number, isShown: boolean) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function mark(): Promise<{ nowMs: number; busyMs: number }> {
    const { metrics } = await devtools.send('Performance.getMetrics');
    const busyMs = 1000 * (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? NaN);
    return { busyMs, nowMs: await page.evaluate(() => performance.now()) };
  }
  await page.getByLabel('Seed', { exact: true }).fill('1');
  if (!isShown) await button(page, 'Hide the dashboards').click();
  await startSession(page);
  await page.waitForTimeout(WARM_UP_MS);
  const from = await mark();
  await page.waitForTimeout(seconds * 1000);
  const to = await mark();
  await page.keyboard.press('t');
  await until(button(page, 'Clear'));
  const longTasks = await page.evaluate(sortLongTasks, [from.nowMs, to.nowMs]);
  return { longTasks, busy: (to.busyMs - from.busyMs) / (to.nowMs - from.nowMs) };
}

async function measure(library: string, seconds: number, isDrawn: boolean, isShown: boolean): Promise<Measurement[]> {
  async function prepare(page: Page): Promise<void> {
    if (!isDrawn) await page.addInitScript(refuseWebGl);
    await page.addInitScript(watchTasks);
  }
  const { longTasks, busy } = await inElectron({ library, prepare }, (page) => play(page, seconds, isShown));
  const [folder] = (await readdir(library)).filter((name) => !name.startsWith('.'));
  const { header, results } = await reduceLog(logIn(path.join(library, folder)));
  const { frameTime } = results.summary();
  const overhead = frameTime?.overhead[isShown ? 'shown' : 'hidden'];
  if (!frameTime || !overhead) throw new Error('The session measured no frame.');
  const view = isDrawn ? `${header.display?.software ? 'Software' : 'Hardware'} WebGL` : 'No 3D view';
  const name = `${view} at ${frameTime.averageFps?.toFixed(0)} FPS, dashboards ${isShown ? 'shown' : 'hidden'}`;
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const longest = (part: 'dashboards' | 'physics' | 'drawing'): string => `${frameTime.parts[part]?.max.toFixed(1)} ms`;
  return [
    {
      what: `${name}. Recording and dashboards ÷ a 60 Hz frame`,
      value: 100 * overhead.share,
      unit: '%',
      atMost: 4,
      basis: `${overhead.ms.toFixed(2)} ms a frame over ${overhead.frames} frames, or ${percent(overhead.shareOfTime)} of the time; all the thread's tasks, painting included, took ${percent(busy)} of it`,
    },
    {
      what: `${name}. Long tasks of Outrider's own`,
      value: longTasks.between + longTasks.oursInFrames.filter((ms) => ms > LONG_TASK_MS).length,
      unit: '',
      atMost: 0,
      basis: `${longTasks.between} between frames, where workers and log writes answer; the longest recording and dashboards in a frame took ${longest('dashboards')}, physics ${longest('physics')}, drawing ${longest('drawing')}`,
    },
    {
      what: `${name}. Frames that are long tasks with the browser's painting`,
      value: longTasks.oursInFrames.length,
      unit: '',
      basis: `Outrider's milliseconds in each: ${longTasks.oursInFrames.map(Math.round).join(', ') || 'none'}`,
    },
  ];
}

export const benchmark: Benchmark = {
  title: 'The overhead of recording and dashboards in a live session',
  async run({ quick, scratch }) {
    const measurements: Measurement[] = [];
    for (const isDrawn of [false, true]) {
      for (const isShown of [true, false]) {
        const library = path.join(scratch, String(measurements.length));
        measurements.push(...(await measure(library, quick ? 2 : 12, isDrawn, isShown)));
      }
    }
    return measurements;
  },
};
