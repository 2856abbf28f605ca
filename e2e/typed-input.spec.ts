// What is typed is used, or refused where the user sees it.
import { existsSync, readdirSync } from 'node:fs';
import { expect, test } from './support/fixture';
import { button, readLog, withoutWebGl } from './support/window';

test('refused text stops Done and Start, loose numbers are used, and Esc keeps typed notes', async ({
  workbench: { page, library },
}) => {
  const field = (label: string) => page.getByLabel(label, { exact: true });
  const dialog = page.getByRole('dialog');
  await withoutWebGl(page);

  await button(page, 'All settings').click();
  const density = dialog.getByLabel('spawner.density');
  await density.fill('150');
  await field('Search settings').fill('scanner');
  for (const close of ['Done', 'Close']) {
    await button(page, close).click();
    await expect(density).toBeFocused();
    await expect(dialog.getByRole('alert').filter({ hasText: 'found 150' })).toBeInViewport();
  }
  await density.fill('05');
  await button(page, 'Done').click();
  await expect(dialog).toBeHidden();

  for (const [label, refused, used] of [
    ['Seed', '12x', '+12'],
    ['Stop at distance', '100m', '0100'],
    ['Stop at duration', '0,5', '.5'],
  ]) {
    await field(label).fill(refused);
    await button(page, 'Start').click();
    await expect(page.locator('.stage-card')).toContainText(`${label}: Found "${refused}"`);
    await button(page, 'Start').click();
    await expect(field(label)).toBeFocused();
    await field(label).fill(used);
  }
  expect(existsSync(library) ? readdirSync(library) : []).toEqual([]);

  await button(page, 'Sessions').click();
  await button(page, 'Run').click();
  await page.keyboard.press('Enter');
  await expect(button(page, 'Run again')).toBeVisible();
  expect(readLog(library).header).toMatchObject({
    seed: 12,
    limits: { distance: 100, duration: 0.5 },
    config: { spawner: { density: 5 } },
  });

  await button(page, 'Open in Sessions').click();
  await button(page, 'Name and notes').dblclick();
  await field('Notes').fill('Looked at the map twice.');
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Escape');
  await expect(dialog).toContainText('What you typed is not saved.');
  await button(page, 'Save').click();
  await expect(page.locator('p.session-notes')).toHaveText('Looked at the map twice.');
});

test('a reload asks before it ends a run, and keeps the setup and the participant', async ({
  workbench: { page, library },
}) => {
  const asksFirst = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  await withoutWebGl(page);
  await page.getByLabel('Track', { exact: true }).first().selectOption('hurdle');
  await page.getByLabel('Seed', { exact: true }).fill('77');
  await page.getByText('Fewest', { exact: true }).click();
  await button(page, 'Experiments').click();
  await page.getByLabel('Values 1').fill('.5, 05');
  await button(page, 'Run').click();
  await button(page, 'Participant').click();
  await page.getByLabel('Participant code').fill('P07');
  await page.getByLabel('Condition').fill('sparse');
  await page.getByLabel('Show only the game').uncheck();
  expect(await asksFirst()).toBe(true);
  await button(page, 'Hand over').click();
  expect(await asksFirst()).toBe(false);

  await page.reload();
  await expect(page.getByLabel('Track', { exact: true }).first()).toHaveValue('hurdle');
  await button(page, 'Experiments').click();
  await expect(page.getByLabel('Values 1')).toHaveValue('.5, 05');
  await button(page, 'Run').click();
  await page.getByText('Fewest', { exact: true }).click();
  await page.keyboard.press('Enter');
  await button(page, 'Pause').dblclick();
  await expect(page.locator('.run-status')).toContainText('Paused');
  expect(await asksFirst()).toBe(true);
  await button(page, 'Stop').click();
  await expect(button(page, 'Play again')).toBeVisible();
  expect(await asksFirst()).toBe(false);
  expect(readLog(library).header).toMatchObject({
    seed: 77,
    participant: { code: 'P07', condition: 'sparse' },
    config: { aerial: { removal: 'minimal' } },
    content: { source: { kind: 'course' } },
  });
});
