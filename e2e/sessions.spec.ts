import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import {
  button,
  expectAccessible,
  heading,
  pdfText,
  readLog,
  rowsOf,
  startSession,
  untilDistance,
  withoutWebGl,
} from './support/window';

const NAME = '<b>Étude</b> №1';

function runInNode(folder: string) {
  const out = path.join(folder, 'from-node');
  runOutrider([
    'run',
    '--preset',
    'dense',
    '--set',
    'oracle.enabled=false',
    '--distance',
    '600',
    '--no-report',
    '--out',
    out,
  ]);
  return path.join(out, 'session.jsonl');
}

test('the library imports, opens, annotates, exports and deletes a session', async ({ workbench, folder }) => {
  const { page, library } = workbench;
  await button(page, 'Sessions').click();
  await expect(page.getByText('No sessions yet')).toBeVisible();
  await page.getByLabel('Import a log').setInputFiles(runInNode(folder));

  const records = rowsOf(page, 'Blockage records');
  await expect(records).toHaveCount(25);
  const log = readLog(library);
  const count = log.ofType('blockage').length;
  await expect(page.getByText(`1–25 of ${count}`)).toBeVisible();
  await button(page, 'Next page').click();
  await expect(records.first().locator('td').first()).toHaveText('26');
  await button(page, 'No.').click();
  await expect(records.first().locator('td').first()).toHaveText(String(count));
  await records.first().press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(heading(page, `Record ${count - 1}`)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(heading(page, 'Tick cost')).toBeVisible();
  await button(page, 'Dark theme').click();
  await expectAccessible(page);

  await button(page, 'Name and notes').click();
  await page.keyboard.type(NAME);
  await page.getByLabel('Notes', { exact: true }).fill('Pilot for the second study');
  await button(page, 'Save').click();
  await expect(heading(page, NAME)).toBeVisible();
  const text = await pdfText(await workbench.saveFile(() => button(page, 'Save PDF').click()));
  expect(text).toContain(NAME);
  expect(text).toContain('Pilot for the second study');
  const zip = await workbench.saveFile(() => button(page, 'Export CSV').click());
  expect(readFileSync(zip, 'latin1')).toContain('blockages.csv');

  mkdirSync(path.join(library, 'broken'));
  writeFileSync(path.join(library, 'broken', 'session.jsonl'), 'not a log\n');
  await button(page, 'Library').click();
  const sessions = rowsOf(page, 'Sessions');
  await expect(sessions).toContainText(['Complete', 'Damaged']);
  await expectAccessible(page);
  await page.getByLabel('Search sessions').fill('pilot');
  await expect(sessions).toHaveCount(1);
  await button(page, 'Delete').click();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(existsSync(log.file)).toBe(true);
  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('No session matches')).toBeVisible();
  expect(existsSync(path.dirname(log.file))).toBe(false);
});

test('a reload mid-session leaves an interrupted session, which opens', async ({ workbench }) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  await startSession(page);
  await untilDistance(page, 25);
  await button(page, 'Sessions').click();
  await expect(rowsOf(page, 'Sessions')).toContainText('Recording');
  await expect(page.locator('.run-status')).toContainText('Paused');
  await expect.poll(() => readLog(library).ofType('chunk').length).toBeGreaterThan(0);

  await page.reload();
  await button(page, 'Sessions').click();
  await rowsOf(page, 'Sessions').getByText('Interrupted').click();
  const { digest } = readLog(library).ofType('chunk').at(-1);
  await expect(page.getByRole('region', { name: 'About this session' })).toContainText(digest);

  await workbench.restart(readLog(library).file);
  await expect(workbench.page.getByText('The log has no end.')).toBeVisible();
});
