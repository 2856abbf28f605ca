import { expect, test } from './support/fixture';
import { button, expectAccessible, pdfText, rowsOf, withoutWebGl } from './support/window';

test('a tuning is refused until it is sound, then run, reported and opened in Run', async ({ workbench }) => {
  const { page, saveFile } = workbench;
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const openTune = async () => {
    await button(page, 'Experiments').click();
    await button(page, 'Tune').click();
  };
  await openTune();
  await field('Range 1').fill('60:0');
  // This reloads the window, which keeps what was typed.
  await withoutWebGl(page);
  await openTune();
  await expect(page.getByRole('alert')).toContainText('expected the low end first');
  await expect(button(page, 'Start tuning')).toBeDisabled();
  await field('Range 1').fill('0:6:3');
  await field('Target value 1').fill('max');
  await field('Seeds').fill('1');
  await field('Distance (m)').fill('10');
  await button(page, 'Fix a setting').click();
  await field('Fixed setting 1').fill('oracle.enabled');
  await field('Value 1').fill('false');
  await expectAccessible(page);
  await button(page, 'Start tuning').dblclick();

  const findings = page.getByRole('region', { name: 'Findings' });
  await expect(findings).toContainText('Met at spawner.density=6', { timeout: 120_000 });
  await expect(findings).toContainText('Confirmed on seed 2');
  await expect(page.getByRole('button', { name: /^Tuning metrics.objectsPerTile/ })).toHaveCount(1);
  await expect(page.getByRole('img', { name: 'Objects per tile by trial' }).locator('svg')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('radiogroup', { name: 'Results' }).getByText('Trials').click();
  await expect(rowsOf(page, 'Trials')).toHaveCount(4);
  expect(await pdfText(await saveFile(() => button(page, 'Save PDF').click()))).toContain('Met at spawner.density=6');

  await button(page, 'Open in Run').click();
  await expect(field('Seed')).toHaveValue('2');
  await expect(page.getByRole('slider', { name: /density/i })).toHaveValue('6');
});
