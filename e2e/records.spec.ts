import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, pdfText, readLog, rowsOf, startSession, withoutWebGl } from './support/window';

test('a played session is shown as it happened: paused, changed while it ran, and under its own code', async ({
  workbench,
}) => {
  const { page, library, saveFile } = workbench;
  await withoutWebGl(page);
  await button(page, 'Participant').click();
  await page.getByLabel('Participant code').fill('P1');
  await page.getByLabel('Show only the game').click();
  await button(page, 'Hand over').click();
  await startSession(page);
  await page.getByRole('slider', { name: 'Run speed' }).fill('12');
  await expect.poll(() => readLog(library).ofType('setting').length).toBe(1);
  await button(page, 'Pause').click();
  const { file } = readLog(library);
  expect(await pdfText(await saveFile(() => button(page, 'Save PDF').click()))).toContain('Still recording');
  expect(JSON.parse(runOutrider(['summary', file, '--json']).stdout).status).toBe('recording');
  await button(page, 'Sessions').click();
  await expect(rowsOf(page, 'Sessions')).toContainText('Recording');
  await expect(button(page, 'Delete')).toBeDisabled();
  await button(page, 'Run').click();
  await button(page, 'Stop').click();

  await button(page, 'Sessions').click();
  await rowsOf(page, 'Sessions').getByText('Complete').click();
  const about = page.getByRole('region', { name: 'About this session' });
  await expect(about).toContainText(/Changed while it ran.*player\.runSpeed=12/);

  mkdirSync(path.join(library, 'tenth'));
  const tenth = readFileSync(file, 'utf8').replace('"code":"P1"', '"code":"P10"');
  writeFileSync(path.join(library, 'tenth', 'session.jsonl'), tenth);
  await button(page, 'Experiments').click();
  await button(page, 'Participants').click();
  await expect(rowsOf(page, 'Played sessions')).toHaveCount(2);
  await page.getByLabel('Search by code or condition').fill('p1');
  await expect(rowsOf(page, 'Played sessions')).toHaveCount(1);
  const outcomes = readFileSync(await saveFile(() => button(page, 'Export outcomes').click()), 'utf8');
  expect(outcomes).toMatch(/^P1,.*,spawner,spawner,complete,stopped,/m);
  expect(outcomes).not.toContain('P10');
  await button(page, 'Next participant').click();
  await page.getByLabel('Participant code').fill('p1');
  await expect(page.getByRole('dialog')).toContainText('The code p1 already has 1 session.');
});

test('a second tab sees a session as recording, and saves the PDF of a label set', { tag: '@browser' }, async ({
  workbench,
  host,
}) => {
  test.skip(host !== 'browser', 'Electron has one window.');
  const { page, library } = workbench;
  await withoutWebGl(page);
  await startSession(page);
  await button(page, 'Pause').click();
  const second = await page.context().browser().newPage();
  await second.goto(page.url());
  await button(second, 'Sessions').click();
  await expect(rowsOf(second, 'Sessions')).toContainText('Recording');
  await expect(button(second, 'Delete')).toBeDisabled();

  for (const name of ['label-set.json', 'label-set.labels.jsonl']) {
    cpSync(path.join(import.meta.dirname, '../fixtures/v1', name), path.join(library, 'label-sets', name));
  }
  await second.getByRole('navigation').getByRole('button', { name: 'Review' }).click();
  await second.getByText('Label sets', { exact: true }).click();
  const download = second.waitForEvent('download');
  await rowsOf(second, 'Label sets').getByRole('button', { name: 'Save PDF' }).click();
  expect(await pdfText(await (await download).path())).toContain('Scoreboard by label');
});
