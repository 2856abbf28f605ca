// Faults that strike the window: what it says, and that the work goes on afterwards.
import { mkdirSync, readFileSync, rmdirSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { shortRun } from './support/short-run';
import {
  button,
  forgive,
  pressInQueue,
  queueOf,
  readLog,
  startSession,
  untilSeen,
  withoutWebGl,
} from './support/window';

const LOST = 'The connection to Outrider was lost.';
const alertOf = (page: Page, text: string) => page.getByRole('alert').filter({ hasText: text });

async function openReplay(page: Page) {
  await button(page, 'Review').click();
  await button(page, 'Open the latest session').click();
  await expect(page.getByRole('slider', { name: 'Timeline' })).toBeVisible();
}

const showMode = (page: Page, name: string) => page.locator('.review-bar').getByText(name, { exact: true }).click();

async function startLabelling(page: Page, name: string) {
  await showMode(page, 'Label');
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await expect(queueOf(page)).toBeFocused();
}

/** Loses the view's context, does `meanwhile`, and has the picture come back. */
async function loseContext(page: Page, region: string, meanwhile = async () => {}) {
  const canvas = page.getByRole('region', { name: region, exact: true }).locator('canvas');
  const driver = await canvas.evaluateHandle((element: HTMLCanvasElement) => {
    const gl = element.getContext('webgl2');
    const extension = gl.getExtension('WEBGL_lose_context');
    extension.loseContext();
    const state = { extension, hasDrawn: false };
    const { drawArraysInstanced } = gl;
    gl.drawArraysInstanced = (...args) => {
      state.hasDrawn = !gl.isContextLost();
      drawArraysInstanced.apply(gl, args);
    };
    return state;
  });
  await expect(alertOf(page, 'dropped the 3D view')).toBeVisible();
  await meanwhile();
  await driver.evaluate(({ extension }) => extension.restoreContext());
  await expect(alertOf(page, 'dropped the 3D view')).toBeHidden();
  await expect.poll(() => driver.evaluate(({ hasDrawn }) => hasDrawn)).toBe(true);
}

test('a session outlives its 3D view and its oracle, and so do its replay and labels', async ({ workbench }) => {
  const { page, library } = workbench;
  await page.getByRole('combobox', { name: 'Track' }).selectOption('wall');
  await page.evaluate(() => {
    // The oracle's worker fails in place of its first answer.
    window.Worker = class extends Worker {
      constructor(url, options) {
        super(url, options);
        const fail = () => this.dispatchEvent(new ErrorEvent('error', { message: 'out of memory' }));
        if (options?.name === 'oracle') this.postMessage = () => void setTimeout(fail);
      }
    };
  });
  await loseContext(page, 'Game', async () => {
    await startSession(page);
    await expect(alertOf(page, 'The oracle has stopped. The session is unharmed')).toBeVisible();
    await button(page, 'Dismiss').last().click();
    await page.keyboard.press('t');
    await expect(button(page, 'Run again')).toBeVisible();
  });
  const { events, ofType } = readLog(library);
  expect(events.at(-1)).toMatchObject({ type: 'end', reason: expect.stringMatching(/stopped|course-end/) });
  expect(JSON.stringify(ofType('frames'))).not.toContain('"measured"');

  await openReplay(page);
  await loseContext(page, 'Replay');
  await startLabelling(page, 'Ann');
  await loseContext(page, 'The stretch in 3D');
  await pressInQueue(page, 'b', 1);
});

test('labels survive a failed write, a reload, a second window and a dropped connection', { tag: '@browser' }, async ({
  workbench,
  host,
  folder,
}) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  const file = path.join(library, 'shared/labels.jsonl');
  expect(runOutrider([...shortRun(folder), '--no-report', '--out', path.dirname(file)]).status).toBe(0);
  const annotators = () =>
    readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).annotator)
      .sort();
  await openReplay(page);
  await startLabelling(page, 'Ann');

  await test.step('a verdict that cannot be written is asked for again, and is kept through a reload', async () => {
    mkdirSync(file);
    await untilSeen(page);
    await page.keyboard.press('b');
    await expect(alertOf(page, 'That was not saved')).toContainText('labels.jsonl');
    rmdirSync(file);
    await pressInQueue(page, 'b', 1);
    await page.reload();
    await openReplay(page);
    await startLabelling(page, 'Ann');
    await pressInQueue(page, 'b', 2);
    expect(annotators()).toEqual(['Ann', 'Ann']);
  });
  // Electron has one window, and no connection to drop.
  if (host === 'electron') return;

  await test.step('two windows label at once, after a dropped connection', async () => {
    const other = await page.context().newPage();
    await withoutWebGl(other);
    await other.goto(page.url());
    await openReplay(other);
    await startLabelling(other, 'Ben');
    await untilSeen(page);
    await page.context().setOffline(true);
    await page.keyboard.press('b');
    await expect(alertOf(page, 'That was not saved')).toContainText(LOST);
    await page.context().setOffline(false);
    await Promise.all([pressInQueue(page, 'b', 3), pressInQueue(other, 'b', 1)]);
    await expect(page.getByRole('alert')).toBeHidden();
    await other.close();
    expect(annotators()).toEqual(['Ann', 'Ann', 'Ann', 'Ben']);
  });

  await test.step('a replay opens and seeks again once the connection is back', async () => {
    await page.context().setOffline(true);
    await showMode(page, 'Replay');
    await expect(page.getByText(LOST)).toBeVisible();
    await page.context().setOffline(false);
    await button(page, 'Try again').click();
    const timeline = page.getByRole('slider', { name: 'Timeline' });
    await expect(timeline).toBeVisible();
    await page.context().setOffline(true);
    await timeline.press('End');
    const stage = page.getByRole('region', { name: 'Replay', exact: true });
    await expect(stage).toContainText(LOST);
    await page.context().setOffline(false);
    await timeline.press('Home');
    await expect(stage).not.toContainText(LOST);
  });
  forgive(workbench.problems, 'ERR_INTERNET_DISCONNECTED');
});
