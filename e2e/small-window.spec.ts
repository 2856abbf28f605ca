// Every view and dialog in the smallest window: 960 × 600, less its frame, title bar and menu.
import path from 'node:path';
import { ROOT } from '../scripts/lib/checkout.mjs';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { shortRun } from './support/short-run';
import { button, pressInQueue, rowsOf, withoutWebGl } from './support/window';

const SMALLEST = { width: 944, height: 530 };

/** Runs in the page. What scrolls sideways, is cut off at the side, or is too small to read. */
function misfits(): string[] {
  const root = document.querySelector('dialog[open]') ?? document.documentElement;
  const shown = (selector: string) => [...root.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const report = (fault: string, elements: Element[]) =>
    elements.map((each) => `${fault}: ${each.ariaLabel ?? each.textContent.slice(0, 40)}`);
  const isTooWide = (each: Element) => each.scrollWidth > each.clientWidth + 1;
  const isCutOff = (each: Element) => {
    const { left, right } = each.getBoundingClientRect();
    const frame = (each.closest('dialog, td, .panel, .stage, .side-bar, section') ?? root).getBoundingClientRect();
    return left < frame.left - 1 || right > frame.right + 1;
  };
  const scrollers = shown('*').filter((each) => getComputedStyle(each).overflowX === 'auto');
  return [
    ...report('scrolls sideways', [root, ...scrollers].filter(isTooWide)),
    ...report('page scrolls down', root.scrollHeight > innerHeight ? [root] : []),
    ...report('cut off', shown('button, input, select').filter(isCutOff)),
    ...report('heading cut off', shown('th').filter(isTooWide)),
    ...report(
      'chart too small',
      shown('.chart').filter(({ clientWidth, clientHeight }) => clientWidth < 200 || clientHeight < 100),
    ),
  ];
}

test('every view and dialog fits the smallest window', async ({ workbench: { page, library }, folder }) => {
  const sweep = '--vary spawner.density=10,60 --set ground.enabled=false --set oracle.enabled=false --seeds 2';
  runOutrider([...shortRun(folder), '--no-report', '--out', path.join(library, 'session')]);
  runOutrider(['sweep', ...sweep.split(' '), '--distance', '30', '--out', path.join(library, 'sweeps', 'density')]);
  await page.setViewportSize(SMALLEST);
  await withoutWebGl(page);

  /** `ready` selects the last part of the view to load. */
  async function check(name: string, ready: string) {
    await expect(page.locator(ready).filter({ visible: true }).first()).toBeVisible();
    expect.soft(await page.evaluate(misfits), name).toEqual([]);
  }
  async function checkDialog(opener: string | RegExp, ready = 'dialog') {
    await page.getByRole('button', { name: opener }).first().click();
    await check(String(opener), ready);
    await page.keyboard.press('Escape');
  }
  const choose = (group: string, name: string) =>
    page.getByRole('radiogroup', { name: group }).getByText(name, { exact: true }).click();

  await check('Run', '.stage-card');
  for (const opener of ['All settings', 'Prefabs', 'Participant', 'Keys']) await checkDialog(opener);

  await button(page, 'Levels').click();
  await page.getByLabel('Add files…').setInputFiles(path.join(ROOT, 'resources/courses/long-pit.json'));
  await check('Levels', '.level-details .chart svg');

  await button(page, 'Sessions').click();
  await check('Library', 'tbody tr');
  await rowsOf(page, 'Sessions')
    .first()
    .click({ position: { x: 20, y: 10 } });
  await check('Stored session', '.chart');
  for (const opener of ['All figures', 'Scoreboard', 'Name and notes']) await checkDialog(opener);

  await page.getByRole('main').getByRole('button', { name: 'Review' }).click();
  await check('Replay', '.chart');
  await choose('Mode', 'Label');
  await check('Label form', '.label-start');
  await page.getByLabel('Your name').fill('Ann');
  await page.keyboard.press('Enter');
  await pressInQueue(page, 'b', 1);
  await check('Label queue', '.verdict-bar');
  await choose('Mode', 'Agreement');
  await check('Agreement', '.label-figures');
  await choose('Mode', 'Label sets');
  await check('Label sets', '.agreement');
  await checkDialog(/^Draw/);

  await button(page, 'Experiments').click();
  await check('Plan', '.plan-total');
  await page.getByRole('button', { name: /4 runs/ }).click();
  await check('Sweep charts', '.chart');
  for (const tab of ['Runs', 'Cells']) {
    await choose('Results', tab);
    await check(`Sweep ${tab}`, 'tbody tr');
  }
  await button(page, 'Compare with the first cell').last().click();
  await check('Compare', '.chart');
  await button(page, 'Expressive range').click();
  await page.getByLabel('Tiles of', { exact: true }).selectOption({ index: 1 });
  await check('Expressive range', '.range-bins');
  await button(page, 'Participants').click();
  await check('Participants', '.view-head');
});
