import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../scripts/lib/checkout.mjs';
import { expect, test } from './support/fixture';
import { button, expectAccessible, forgive, rowsOf, withoutWebGl } from './support/window';

test('Score adds a detector and flags to a released session, and a detector to a released sweep', async ({
  workbench,
  folder,
}) => {
  const { page, library, problems } = workbench;
  cpSync(path.join(ROOT, 'fixtures/v1/sessions/course'), path.join(library, 'course'), { recursive: true });
  cpSync(path.join(ROOT, 'fixtures/v1/sweep'), path.join(library, 'sweeps/released'), { recursive: true });
  await withoutWebGl(page);
  const dialog = page.getByRole('dialog');

  async function scoreWithFlags(text) {
    writeFileSync(path.join(folder, 'mine.csv'), text);
    await dialog.locator('input[aria-label="Open a CSV file"]').setInputFiles(path.join(folder, 'mine.csv'));
    await button(page, 'Score').dblclick();
  }

  await button(page, 'Sessions').click();
  await rowsOf(page, 'Sessions').first().click();
  await button(page, 'Score…').click();
  await dialog.getByRole('combobox', { name: 'Plug-ins' }).selectOption('reach');
  await scoreWithFlags('stretch;score\ns9999;1\n');
  await expect(dialog.getByRole('alert')).toContainText(/nothing was stored.*row 2: found stretch "s9999"/s);
  forgive(problems, 'status of 4');
  await expectAccessible(page);
  await scoreWithFlags('stretch;score\ns85;0,9\n');
  await expect(dialog).toContainText('mine has no answer in either scope');
  await button(page, 'Done').click();
  await button(page, 'Scoreboard').click();
  await expect(rowsOf(page, 'Rates').last()).toContainText('reach');
  await expect(rowsOf(page, 'Paired differences').last()).toContainText(/reach.*mine/);
  await button(page, 'Close').click();

  await button(page, 'Experiments').click();
  await page
    .getByRole('navigation', { name: 'Experiments' })
    .getByText(/Two densities/)
    .click();
  await button(page, 'Score…').click();
  await button(page, 'Score').click();
  await expect(dialog).toBeHidden({ timeout: 60_000 });
  await page.getByLabel('Measure', { exact: true }).selectOption('scorers.detectors.reach.cost.track.perKm.micros');
  await page.getByText('Runs', { exact: true }).click();
  await expect(rowsOf(page, 'Runs').last()).toContainText(/\d µs/);
});
