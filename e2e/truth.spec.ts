import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/fixture';
import { button, expectAccessible, heading, readLog, rowsOf, withoutWebGl } from './support/window';

const cells = (row) => row.locator('td').allInnerTexts();

test('the window scores a live and a stored session', async ({ workbench }) => {
  const { page, library } = workbench;
  await withoutWebGl(page);

  await page.getByLabel('Track', { exact: true }).and(page.locator('select')).selectOption('boulder');
  // Nobody presses a key, so the course cannot finish before it is stopped.
  await button(page, 'Play by keyboard').click();
  const verdicts = page.getByRole('img', { name: 'Corridor impassable, track passable' });
  await expect(verdicts.first()).toBeVisible();
  await button(page, 'Stop').click();
  await expect(heading(page, 'Stopped')).toBeVisible();

  async function expectScores() {
    await button(page, 'Scoreboard').click();
    const union = rowsOf(page, 'Confusion counts').filter({ hasText: 'any detector' });
    await expect.poll(() => cells(union)).toEqual(['any detector', '1', '0', '0', '0', '0', '0', '0']);
    await page.getByRole('dialog').getByText('Track', { exact: true }).click();
    await expect.poll(() => cells(union)).toEqual(['any detector', '0', '1', '0', '0', '0', '0', '0']);
  }
  await expectScores();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  // One line for the stretch as generated, and one without the boulder. Opening the session makes them again.
  const analysis = path.join(path.dirname(readLog(library).file), 'analysis.jsonl');
  await expect.poll(() => readFileSync(analysis, 'utf8').split('\n').length).toBe(3);
  const judgedLive = readFileSync(analysis, 'utf8');
  rmSync(analysis);
  await button(page, 'Sessions').click();
  await rowsOf(page, 'Sessions').first().click();
  await expect(heading(page, 'Session')).toBeVisible();
  await expectScores();
  expect(JSON.parse(`[${readFileSync(analysis, 'utf8').trim().replace('\n', ',')}]`)).toEqual(
    JSON.parse(`[${judgedLive.trim().replace('\n', ',')}]`),
  );
});
