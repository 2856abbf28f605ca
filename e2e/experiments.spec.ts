import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, expectAccessible, forgive, heading, pdfText, readLog, rowsOf, withoutWebGl } from './support/window';

const field = (page: Page, label: string) => page.getByLabel(label, { exact: true });
const panel = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const showTab = (page: Page, name: string) => page.getByRole('radiogroup', { name: 'Results' }).getByText(name).click();

function readCsv(file: string) {
  return Papa.parse(readFileSync(file, 'utf8').trim(), { header: true, dynamicTyping: true }).data;
}

async function openExperiments(page: Page) {
  await withoutWebGl(page);
  await button(page, 'Experiments').click();
}

test('a sweep is refused until it is sound, then run, read, compared and reported', async ({ workbench }) => {
  const { page, library, saveFile } = workbench;
  await openExperiments(page);

  await test.step('an unknown key and an absurd grid are refused', async () => {
    await field(page, 'Varied setting 1').fill('spawner.densty');
    await expect(page.getByRole('alert')).toContainText('Did you mean "spawner.density"?');
    await expect(button(page, 'Run the sweep')).toBeDisabled();
    await field(page, 'Varied setting 1').fill('spawner.density');
    await field(page, 'Values 1').fill('0:100:0.5');
    await button(page, 'Vary a setting').click();
    await field(page, 'Varied setting 2').fill('player.runSpeed');
    await field(page, 'Values 2').fill('1:200:1');
    await expect(page.getByRole('alert')).toContainText('The grid is too large: found 40,200 cells');
    await expect(button(page, 'Run the sweep')).toBeDisabled();
    expect(existsSync(path.join(library, 'sweeps'))).toBe(false);
  });

  await test.step('a plan is defined, saved and loaded', async () => {
    await button(page, 'Remove player.runSpeed').click();
    await field(page, 'Values 1').fill('0:60:60');
    await field(page, 'Seeds').fill('2');
    await field(page, 'Distance (m)').fill('60');
    await field(page, 'Name').fill('Two densities');
    await button(page, 'Fix a setting').click();
    await field(page, 'Fixed setting 1').fill('oracle.enabled');
    await field(page, 'Value 1').fill('false');
    await expect(panel(page, 'The grid')).toContainText('2 cells × 2 seeds');
    await expectAccessible(page);
    const plan = await saveFile(() => button(page, 'Save the plan').click());
    await field(page, 'Start from').selectOption({ label: 'A simple sweep' });
    await expect(panel(page, 'The grid')).toContainText('30 runs');
    await field(page, 'Load a plan').setInputFiles(plan);
    await expect(field(page, 'Values 1')).toHaveValue('0, 60');
  });

  await test.step('it is run, cancelled and resumed', async () => {
    await button(page, 'Run the sweep').click();
    await button(page, 'Cancel').click();
    await button(page, 'Resume').click();
    await expect(page.getByText('Complete', { exact: true })).toBeVisible({ timeout: 120_000 });
  });

  const folder = path.join(library, 'sweeps', readdirSync(path.join(library, 'sweeps'))[0]);
  const runs = readCsv(path.join(folder, 'runs.csv'));
  expect(runs.map((run) => `${run['set.spawner.density']}/${run.seed}`)).toEqual(['0/1', '0/2', '60/1', '60/2']);
  const tiles = runs[2].tiles + runs[3].tiles;
  const perTile = (runs[2].objectsPlaced + runs[3].objectsPlaced) / tiles;

  await test.step('the charts, tables and report agree with runs.csv', async () => {
    await field(page, 'Measure').selectOption({ label: 'Objects per tile' });
    const curve = await saveFile(() => button(page, 'Save as CSV').click());
    expect(readCsv(curve).map((cell) => cell['metrics.objectsPerTile'])).toEqual([0, perTile]);
    const svg = await saveFile(() => button(page, 'Save as SVG').click());
    expect(readFileSync(svg, 'utf8')).toMatch(/^<svg.*exact expectation/s);
    await expectAccessible(page);
    await showTab(page, 'Cells');
    await expect(rowsOf(page, 'Cells').last()).toContainText(perTile.toFixed(2));
    await expectAccessible(page);
    const latex = await saveFile(() => button(page, 'Save as LaTeX').click());
    expect(readFileSync(latex, 'utf8')).toContain(`60 & 2 & ${perTile.toFixed(2)}`);
    expect(await pdfText(await saveFile(() => button(page, 'Save PDF').click()))).toContain('Two densities');
  });

  await test.step('its cells are compared on their seeds', async () => {
    await button(page, 'Compare with the first cell').last().click();
    await expect(rowsOf(page, 'Settings that differ')).toHaveText(['spawner.density060']);
    await expect(panel(page, 'Differences')).toContainText('Paired on 2 seeds');
    await expect(rowsOf(page, 'Differences').first()).toContainText(`+${perTile.toFixed(2)}`);
    await expect(page.getByRole('img', { name: 'Narrowest opening' })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('pointing at a bin of the expressive range, or reaching it by key, previews a tile', async () => {
    await button(page, 'Expressive range').click();
    await field(page, 'Tiles of').selectOption({ label: 'Two densities' });
    await field(page, 'Tiles of, cell').selectOption('2');
    await field(page, 'Across').selectOption('objects');
    const bins = readCsv(await saveFile(() => button(page, 'Save as CSV').click()));
    expect(bins.reduce((total, bin) => total + bin.tiles, 0)).toBe(tiles);
    const shown = panel(page, 'Tile preview').locator('dd').nth(2);
    await page.locator('.range-bins button').last().hover();
    await expect(shown).toHaveText(String(bins.at(-1).xFrom));
    await page.locator('.range-bins button').last().press('ArrowLeft');
    await expect(shown).not.toHaveText(String(bins.at(-1).xFrom));
    await expectAccessible(page);
  });

  await test.step('a run opens in Review', async () => {
    await page.getByRole('button', { name: /^Two densities/ }).click();
    await showTab(page, 'Runs');
    await rowsOf(page, 'Runs')
      .filter({ hasText: runs[3].digest.slice(0, 12) })
      .click();
    await expect(button(page, 'Review')).toHaveAttribute('aria-current', 'page');
    await expect(page.locator('.review-bar')).toContainText('cell-002-seed-0002');
  });
});

test('a failed run is shown with its reason, and resuming tries it again', { tag: '@browser' }, async ({
  workbench,
  folder,
  host,
}) => {
  const { page, library } = workbench;
  const [generator, fault] = ['flaky.mjs', 'fault'].map((name) => path.join(folder, name));
  writeFileSync(fault, '');
  writeFileSync(
    generator,
    `import { existsSync } from 'node:fs';
    export default {
      params: { flaky: { default: false } },
      generate(tile, random, { flaky }) {
        if (flaky && existsSync(${JSON.stringify(fault)})) throw new Error('Out of ideas.');
        return { obstacles: [] };
      },
    };`,
  );
  const options =
    '--vary generator.params.flaky=false,true --set ground.enabled=false --seeds 1 --distance 20 --jobs 1';
  const out = path.join(library, 'sweeps', 'flaky');
  expect(runOutrider(['sweep', ...options.split(' '), '--generator', generator, '--out', out]).status).toBe(1);

  await openExperiments(page);
  await page.getByRole('button', { name: /1 of 2 runs/ }).click();
  await showTab(page, '1 failed');
  await expect(rowsOf(page, 'Failed runs')).toContainText('Out of ideas.');
  rmSync(fault);
  await button(page, 'Resume').click();
  if (host === 'browser') {
    await test.step('a connection that drops meanwhile is reported', async () => {
      await expect(button(page, 'Cancel')).toBeVisible();
      await page.context().setOffline(true);
      await expect(page.getByRole('alert').first()).toContainText('The connection');
      await page.context().setOffline(false);
      await button(page, 'Resume').click();
      forgive(workbench.problems, 'ERR_INTERNET_DISCONNECTED');
    });
  }
  await expect(page.getByText('Complete', { exact: true })).toBeVisible({ timeout: 120_000 });
  await expect(page.getByText('1 failed')).toHaveCount(0);

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(heading(page, 'New sweep')).toBeVisible();
  expect(existsSync(out)).toBe(false);
});

test('a participant sees only the game, and their outcomes export beside the verdicts', async ({ workbench }) => {
  const { page, library, saveFile } = workbench;
  await withoutWebGl(page);
  await page.getByRole('combobox', { name: 'Track' }).selectOption('hurdle');
  await button(page, 'Participant').click();
  await field(page, 'Participant code').fill('P07');
  await field(page, 'Condition').fill('=removal off');
  await button(page, 'Hand over').click();
  await button(page, 'Start').click();
  await expect(page.getByText('skip ahead')).toBeVisible();
  for (const role of ['slider', 'table', 'navigation'] as const) await expect(page.getByRole(role)).toHaveCount(0);
  await expect(page.getByText('removal off')).toHaveCount(0);
  await page.keyboard.press('t');
  await expect(heading(page, 'Finished')).toBeVisible();
  await button(page, 'Back to the workbench').click();
  expect(readLog(library).header.participant).toEqual({ code: 'P07', condition: '=removal off', gameOnly: true });

  await button(page, 'Experiments').click();
  await button(page, 'Participants').click();
  await expect(rowsOf(page, 'Played sessions')).toContainText('P07=removal off');
  await expectAccessible(page);
  const [stretch] = readCsv(await saveFile(() => button(page, 'Export outcomes').click()));
  expect(stretch).toMatchObject({ participant: 'P07', condition: "'=removal off", reached: false, falls: 0 });
  expect(stretch.track).toBe('passable');
});
