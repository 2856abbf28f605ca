import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../scripts/lib/checkout.mjs';
import { ARCH, catalogueOf, glbOf, modelOf } from '../src/formats/testing/models';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import { button, expectAccessible, heading, readLog, startSession, withoutWebGl } from './support/window';

test('a generator, a catalogue of models and a config are brought into a session', { tag: '@browser' }, async ({
  workbench,
  folder,
  host,
}) => {
  const { page, library } = workbench;
  const [props, model] = [path.join(folder, 'props'), await glbOf(modelOf(ARCH))];
  mkdirSync(props);
  writeFileSync(path.join(props, 'arch.glb'), model);
  writeFileSync(
    path.join(props, 'props.json'),
    JSON.stringify(catalogueOf({ name: 'arch', model: 'arch.glb', collider: 'mesh' })),
  );
  writeFileSync(path.join(folder, 'study.yaml'), 'generator:\n  params:\n    opening: 1.5\noracle.enabled: false\n');
  await withoutWebGl(page);

  await page.getByLabel('Prefabs', { exact: true }).click();
  await page.locator('input[webkitdirectory]').setInputFiles(props);
  await expect(page.getByText('arch.glb: 36 triangles, collides as its mesh')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Close').click();

  const generator = path.join(ROOT, 'examples/slalom.mjs');
  if (host === 'browser') await page.getByLabel('Generator file').setInputFiles(generator);
  else {
    await workbench.app.evaluate(({ dialog }, file) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [file] });
    }, generator);
    await page.getByRole('combobox', { name: 'Track' }).selectOption('Open a generator…');
  }
  await expect(page.getByRole('slider', { name: 'Opening' })).toHaveValue('4');
  await page.getByRole('button', { name: 'All settings' }).click();
  await page.locator('input[aria-label="Load config"]').setInputFiles(path.join(folder, 'study.yaml'));
  await expect(page.getByText('2 changed from preset default.')).toBeVisible();
  expect(readFileSync(await workbench.saveFile(() => button(page, 'Save as YAML').click()), 'utf8')).toContain(
    'opening: 1.5',
  );
  await button(page, 'Done').click();

  await startSession(page);
  await page.getByRole('slider', { name: 'Gates per tile' }).fill('5');
  await expect
    .poll(() => readLog(library).ofType('generated').at(-1)?.params)
    .toMatchObject({ gates: 5, opening: 1.5 });
  await button(page, 'Stop').click();
  await expect(heading(page, 'Stopped')).toBeVisible();
  await expect.poll(() => readLog(library).events.at(-1).type).toBe('end');
  const { file } = readLog(library);
  expect(readFileSync(path.join(file, '../models/arch.glb')).equals(model)).toBe(true);
  expect(runOutrider(['verify', file]).status).toBe(0);
});
