// Files going in and out of the desktop app, through its real menus and dialogs.

import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { runOutrider } from '../support/cli';
import {
  answerFileDialog,
  closeDialog,
  expect,
  pressIn,
  startApp,
  test,
  untilActive,
  xdotool,
} from '../support/desktop';
import { button, pdfText, rowsOf, withoutWebGl } from '../support/window';

function copySamples(folder: string) {
  cpSync(path.join(ROOT, 'fixtures/v1'), folder, { recursive: true });
  return (name: string) => path.join(folder, name);
}

async function drop(page: Page, ...files: string[]) {
  const devTools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  }
}

const digestOf = (log: string) => JSON.parse(readFileSync(log, 'utf8').trim().split('\n').at(-1)).digest;
const about = (page: Page) => page.getByRole('region', { name: 'About this session' });
const track = (page: Page) => page.getByLabel('Track', { exact: true }).locator('option:checked');

test('a session is opened and its PDF saved through the real dialogs', async ({ workbench, folder }) => {
  const { page, app } = workbench;
  await withoutWebGl(page);
  const sample = copySamples(folder);
  const log = sample('sessions/course/session.jsonl');
  await pressIn('Outrider', 'ctrl+o');
  await answerFileDialog('Open a session', '~/sessions/course/session.jsonl');
  await expect(about(page)).toContainText(digestOf(log));

  await test.step('cancelling saves nothing, and a file that the dialog did not ask about is kept', async () => {
    await button(page, 'Save PDF').click();
    await closeDialog('Save', 'Escape');
    await expect(page.getByRole('status', { name: 'Messages' })).toBeEmpty();
    // With two, the dialog does not complete the name.
    for (const name of ['taken.pdf', 'taken-too.pdf']) writeFileSync(sample(name), 'precious');
    await button(page, 'Save PDF').click();
    await answerFileDialog('Save', '~/taken');
    await expect(page.getByRole('alert')).toContainText('taken.pdf already exists');
    expect(readFileSync(sample('taken.pdf'), 'utf8')).toBe('precious');
  });

  // The test's display has no file manager.
  await app.evaluate(({ shell }) => {
    globalThis.shown = [];
    shell.showItemInFolder = (file) => globalThis.shown.push(file);
  });
  await button(page, 'Save PDF').click();
  await answerFileDialog('Save', '~/mine');
  await button(page, 'Show in folder').click({ timeout: 90_000 });
  expect(await pdfText(sample('mine.pdf'))).toContain(digestOf(log));
  await pressIn('Outrider', 'alt+f', 'f');
  await expect.poll(() => app.evaluate(() => globalThis.shown)).toEqual([sample('mine.pdf'), sample('mine.pdf')]);
});

test('dropped files open, and recent files and the size of the window outlast a restart', async ({
  workbench,
  folder,
}) => {
  const { page } = workbench;
  await withoutWebGl(page);
  const sample = copySamples(folder);
  await drop(page, sample('sweep'));
  await expect(page.getByText('Complete', { exact: true })).toBeVisible();
  await drop(page, sample('label-set.json'));
  await expect(page.getByLabel('Your name')).toBeVisible();
  await drop(page, sample('course.csv'));
  await expect(track(page)).toHaveText('course');
  writeFileSync(sample('bad.csv'), 'x,y\n1,2\n');
  await drop(page, sample('bad.csv'));
  await expect(page.getByRole('alert')).toContainText('bad.csv');
  await drop(page, sample('config.json'));
  await closeDialog('Cannot open', 'Return');
  await untilActive('Outrider');
  writeFileSync(sample('notes.md'), 'No level.');
  await drop(page, sample('notes.md'), sample('bad.csv'));
  await expect(page.getByText('1 with an error')).toBeVisible();
  await closeDialog('Cannot open', 'Return');

  await untilActive('Outrider');
  xdotool('getactivewindow', 'windowsize', '--sync', '1200', '700');
  const size = () => xdotool('getactivewindow', 'getwindowgeometry').split('Geometry: ')[1];
  await Promise.all([workbench.app.waitForEvent('close'), pressIn('Outrider', 'ctrl+q')]);
  await workbench.restart();
  await untilActive('Outrider');
  expect(size()).toBe('1200x700');
  await pressIn('Outrider', 'alt+f', 'r', 'Down', 'Down', 'Return');
  await expect(track(workbench.page)).toHaveText('course');
});

test('a second start hands its file to the first, and does not claim another library', async ({
  workbench,
  folder,
  desktop,
}) => {
  const { page, app, library } = workbench;
  await withoutWebGl(page);
  const sample = copySamples(folder);
  const second = runOutrider(['open', 'sessions/train', '--json'], folder, desktop);
  expect(JSON.parse(second.stdout)).toEqual({ host: 'electron', url: null, library });
  await expect(about(page)).toContainText(digestOf(sample('sessions/train/session.jsonl')));

  const chosen = path.join(folder, 'sessions');
  await button(page, 'Library').click();
  await button(page, 'Change folder').click();
  await answerFileDialog('Choose the library folder', '~/sessions');
  await expect(rowsOf(page, 'Sessions')).toHaveCount(5);
  expect(JSON.parse(readFileSync(path.join(folder, 'outrider/preferences.json'), 'utf8')).library).toBe(chosen);
  expect(runOutrider(['open', '--library', library], folder, desktop)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(`already open with the library ${chosen}.`),
  });

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].minimize());
  await once(startApp(['course.csv'], folder, desktop), 'exit');
  await expect(track(page)).toHaveText('course');
  await untilActive('Outrider');
});
