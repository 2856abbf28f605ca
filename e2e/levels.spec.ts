import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../scripts/lib/checkout.mjs';
import { expect, test } from './support/fixture';
import { button, expectAccessible, pdfText, rowsOf, withoutWebGl } from './support/window';

const cells = (row) => row.locator('td').allInnerTexts();

test('the Levels view checks a folder, shows why, and saves the verdicts', async ({ workbench, folder }) => {
  const { page } = workbench;
  await withoutWebGl(page);
  const levels = path.join(folder, 'levels');
  mkdirSync(levels);
  writeFileSync(path.join(levels, 'bad.json'), '{"format": "outrider-course", "version": 1, "ground": 3}');
  for (const name of ['boulder.json', 'long-pit.json']) {
    cpSync(path.join(ROOT, 'resources/courses', name), path.join(levels, name));
  }
  await button(page, 'Levels').click();
  await page.getByLabel('Add a folder…').setInputFiles(levels);
  await expect(page.getByText('1 passable, 1 impassable, 0 undecided, 1 with an error')).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('bad.json at ground');

  const [rows, details] = [rowsOf(page, 'Levels'), page.getByRole('region', { name: 'Picked level' })];
  await page.getByRole('table', { name: 'Levels' }).getByRole('button', { name: 'Verdict' }).click();
  expect((await cells(rows.first())).slice(0, 2)).toEqual(['levels/long-pit.json', 'impassable']);
  await rows.first().press('Enter');
  await expect(details).toContainText('The player can stand nowhere beyond');
  await expect(details.locator('.chart svg')).toContainText(/From above.*From the side.*Stopped at/);
  await expect(button(page, 'Watch the witness')).toBeDisabled();
  await expectAccessible(page);

  await rows.last().click();
  const place = page.getByLabel('Place along the level');
  const start = Number(await place.inputValue());
  await button(page, 'Watch the witness').click();
  await expect.poll(async () => Number(await place.inputValue())).toBeGreaterThan(start + 5);

  await rows.first().click();
  await rowsOf(page, 'Stretches').last().click();
  await button(page, 'Try it yourself').click();
  await expect(async () => {
    await page.keyboard.up('w');
    await page.keyboard.down('w');
    await expect(details).toContainText('You fell.', { timeout: 3000 });
  }).toPass();
  await page.keyboard.up('w');

  await page.getByRole('radiogroup', { name: 'Scope' }).getByText('Corridor').click();
  await expect(page.getByText('0 passable, 2 impassable')).toBeVisible();
  const pdf = await workbench.saveFile(() => button(page, 'Save the verdicts as PDF').click());
  expect(await pdfText(pdf)).toMatch(/0 passable, 2 impassable, 0 undecided.*corridor scope.*From the side/s);
  const csv = await workbench.saveFile(() => button(page, 'Save the verdicts as CSV').click());
  expect(readFileSync(csv, 'utf8')).toContain('levels/boulder.json,passable,,,impassable,');

  await page.getByLabel('Preset for levels').selectOption('paper');
  await expect(rows.first()).toContainText('was impassable');
  await button(page, 'Check again').click();
  await expect(page.getByText('0 passable, 2 impassable')).toBeVisible();
  await expect(details).toContainText('Player: paper preset');
});
