import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/fixture';
import { button, expectAccessible, heading, rowsOf, withoutWebGl } from './support/window';

const CAVEAT = 'no study with people has validated';

test('Levels shows the tightest moment, and a person’s attempts', async ({ workbench, folder }) => {
  const { page } = workbench;
  await withoutWebGl(page);
  const panel = page.getByRole('region', { name: 'Difficulty' });
  const file = path.join(folder, 'pit.json');
  const ground = [0, 38].map((z) => ({ x: [-5, 5], z: [z, z + 30] }));
  writeFileSync(file, JSON.stringify({ format: 'outrider-course', version: 1, ground }));

  // With difficulty off, a person runs into the pit.
  await page.getByLabel('Course file').setInputFiles(file);
  await expect(page.getByLabel('Track', { exact: true }).and(page.locator('select'))).toHaveValue(':own');
  await button(page, 'Play by keyboard').click();
  await expect(button(page, 'Pause')).toBeEnabled();
  await page.keyboard.down('w');
  await expect(page.locator('.stage')).toContainText(/Respawns\D*[0-8]/, { timeout: 30_000 });
  await page.keyboard.up('w');
  await button(page, 'Stop').click();
  await expect(heading(page, 'Stopped')).toBeVisible();
  await expect(panel).toHaveCount(0);

  await button(page, 'Levels').click();
  await page.getByLabel('Add files…').first().setInputFiles(file);
  await expect(page.getByText('1 passable, 0 impassable')).toBeVisible();
  await page.locator('.levels-view').getByLabel('Measure difficulty').check();
  await expect(panel).toContainText(CAVEAT);
  await expect(panel.locator('.chart svg')).toContainText(/Tightest: 0\.\d\d s/);

  await button(page, 'Tightest moment').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('[data-now=true]')).toContainText(/Tightest: jump at/);
  await expect(rowsOf(page, 'Difficulty of the stretches')).toContainText(/0 of [1-9]/);
  await expect(dialog).toContainText(CAVEAT);
  await expectAccessible(page);
});
