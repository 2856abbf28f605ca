import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../scripts/lib/checkout.mjs';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, expectAccessible, readLog, rowsOf, type, withoutWebGl } from './support/window';

const example = (name) => path.join(ROOT, 'examples/plug-ins', name);

/** Without their times, and in one order. */
function answersIn(folder) {
  const lines = readFileSync(path.join(folder, 'answers.jsonl'), 'utf8').trim().split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .flatMap(({ scorer, answers }) => answers.map(({ cost: _cost, ...answer }) => JSON.stringify([scorer, answer])))
    .sort();
}

test('detectors and metrics score a live session as the command line does, and then a level', async ({
  workbench,
  folder,
  host,
}) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  const broken = path.join(folder, 'broken.py');
  writeFileSync(broken, 'def detect(stretch, world, params):\n    return stretch["walls"]\n');

  async function open(kind, file) {
    if (host === 'browser') await page.getByLabel(`${kind} file`).setInputFiles(file);
    else {
      await workbench.app.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
      }, file);
      await page.getByRole('combobox', { name: 'Plug-ins' }).selectOption(`Open a ${kind.toLowerCase()}…`);
    }
    await expect(button(page, `Remove the ${kind.toLowerCase()} ${path.parse(file).name}`)).toBeVisible();
  }

  await page.getByRole('combobox', { name: 'Plug-ins' }).selectOption('reach');
  await open('Detector', example('tall.py'));
  await open('Detector', broken);
  await open('Metric', example('sight.mjs'));
  await type(page, 'height', '1.5');
  await type(page, 'Stop at distance', '20');
  await expectAccessible(page);
  await button(page, 'Start').click();
  await expect(page.getByRole('alert')).toContainText(/broken\.py, stretch .*KeyError: 'walls' \(broken\.py, line 2\)/);
  await expect.poll(() => readLog(library).events.at(-1).type).toBe('end');

  const flags = ['--detector', 'reach', '--detector', example('tall.py'), '--metric', example('sight.mjs')];
  const settings = ['--set', 'detectors.tall.height=1.5', '--set', 'oracle.enabled=false', '--distance', '20'];
  expect(runOutrider(['run', ...flags, ...settings, '--no-report', '--out', 'run'], folder).status).toBe(0);
  const expected = answersIn(path.join(folder, 'run'));
  expect(new Set(expected.map((text) => JSON.parse(text)[0].name))).toEqual(new Set(['reach', 'tall', 'sight']));
  await expect.poll(() => answersIn(path.dirname(readLog(library).file))).toEqual(expected);
  await button(page, 'Scoreboard').click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /^tall/ }).first()).toBeVisible();
  await button(page, 'Close').click();

  await button(page, 'Levels').click();
  await page.getByRole('button', { name: 'Plug-ins' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Remove the detector broken' }).click();
  await button(page, 'Done').click();
  await page.getByLabel('Add files…').setInputFiles(path.join(ROOT, 'resources/courses/wall.json'));
  await expect(rowsOf(page, 'Stretches').first()).toContainText(/reach, tall/);
});
