import { expect, pressIn, test } from '../support/desktop';
import { watchForProblems } from '../support/fixture';
import { withoutWebGl } from '../support/window';

test('F1 opens the manual with its pictures and links, and it closes with the workbench', async ({ workbench }) => {
  const { page, app } = workbench;
  await withoutWebGl(page);
  const [manual] = await Promise.all([app.waitForEvent('window'), pressIn('Outrider', 'F1')]);
  await watchForProblems(manual, workbench.problems);
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Outrider');
  await expect
    .poll(() =>
      manual
        .locator('img')
        .first()
        .evaluate((image) => image.naturalWidth),
    )
    .toBeGreaterThan(100);
  expect(await manual.evaluate(() => 'send' in Object(globalThis.outrider))).toBe(false);

  const link = manual.getByRole('navigation').getByRole('link').nth(2);
  const title = await link.innerText();
  await link.click();
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText(title);
  await pressIn(`${title} · Manual`, 'alt+Left');
  await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Outrider');

  const closed = app.waitForEvent('close');
  await (await app.browserWindow(page)).evaluate((window) => window.close());
  await closed;
});
