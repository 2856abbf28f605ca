// A whole run takes a minute, so only the tutorial's test makes one.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/fixture';
import { button, expectAccessible, withoutWebGl } from './support/window';

test('the benchmark can be cancelled, and names a detector that fails', async ({ workbench, folder, host }) => {
  const { page, app } = workbench;
  await withoutWebGl(page);
  await button(page, 'Experiments').click();
  await button(page, 'Benchmark').click();
  await button(page, 'Run the benchmark').dblclick();
  await expect(page.getByText(/^Course \d+ of 84$/)).toBeVisible();
  await button(page, 'Cancel').click();

  const file = path.join(folder, 'unsure.mjs');
  writeFileSync(file, "export default { name: 'unsure', detect: () => 'maybe' };");
  if (host === 'browser') await page.getByLabel('Detector file').setInputFiles(file);
  else {
    await app?.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
    }, file);
    await button(page, 'Add your detector').click();
  }
  await expect(button(page, 'Remove unsure')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Run the benchmark').click();
  await expect(page.getByText(/unsure\.mjs.*returned "maybe"/)).toBeVisible({ timeout: 60_000 });
  await expect(button(page, 'Save PDF')).toBeDisabled();
});
