import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, forgive, heading, withoutWebGl } from './support/window';

test("a generator's sweep from an earlier process warns, is copied, and is renamed", async ({ workbench, folder }) => {
  const { page, library } = workbench;
  const sweeps = path.join(library, 'sweeps');
  const generator = path.join(folder, 'slalom.mjs');
  copyFileSync(path.join(import.meta.dirname, '../examples/slalom.mjs'), generator);
  const plan = ['--generator', generator, '--vary', 'spawner.density=10,90', '--seeds', '1', '--distance', '10'];
  const { stdout } = runOutrider(['sweep', ...plan, '--out', path.join(sweeps, 'first'), '--json']);
  const warning = 'Varying spawner.density cannot matter: the generator replaces the spawner.';
  expect(JSON.parse(stdout).warnings).toEqual([warning]);
  await withoutWebGl(page);
  await button(page, 'Experiments').click();

  await test.step('a plan whose generator is not open is refused, and leaves no folder', async () => {
    const saved = path.join(folder, 'plan.json');
    const read = (name) => JSON.parse(readFileSync(path.join(sweeps, 'first', name), 'utf8'));
    const { contentFile, content, ...rest } = read('plan.json');
    writeFileSync(saved, JSON.stringify({ ...rest, content: { ...read(contentFile), ...content } }));
    await page.getByLabel('Load a plan').setInputFiles(saved);
    await expect(page.getByText(warning)).toBeVisible();
    await button(page, 'Run the sweep').click();
    await expect(page.getByRole('alert')).toContainText('is not open');
    forgive(workbench.problems, 'status of 4');
    expect(readdirSync(sweeps)).toEqual(['first']);
  });

  const links = page.getByRole('navigation', { name: 'Experiments' }).getByText(/slalom/i);
  await links.click();
  await expect(page.getByText(warning)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Findings' })).toContainText(/Generator “Slalom”Playable on the track/);
  const tables = unzipSync(readFileSync(await workbench.saveFile(() => button(page, 'Export CSV').click())));
  expect(strFromU8(tables['tiles.csv'])).toMatch(/cell,set.spawner.density,seed,.*\n1,10,1,.*\n2,90,1,/s);
  await button(page, 'Copy the plan').click();
  await button(page, 'Run the sweep').click();
  await button(page, 'Cancel').click();
  await button(page, 'Resume').dblclick();
  await expect(page.getByText('Complete', { exact: true })).toBeVisible({ timeout: 120_000 });
  await expect(links).toHaveText([/Sweep of spawner.density \(2\)$/, /Sweep of spawner.density$/]);

  await button(page, 'Rename').click();
  await page.getByLabel('Name', { exact: true }).fill(' Second try ');
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Second try')).toBeVisible();
});
