import { renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { runOutrider } from './support/cli';
import { expect, test } from './support/fixture';
import {
  button,
  expectAccessible,
  forgive,
  heading,
  pdfText,
  readLog,
  rowsOf,
  startSession,
  type,
  untilDistance,
  withoutWebGl,
} from './support/window';

const [RUN, LEFT, RIGHT, JUMP] = [1, 2, 4, 8];

test('a session played by keyboard fills the dashboards, saves its PDF and verifies', { tag: '@browser' }, async ({
  workbench,
}) => {
  const { page, library } = workbench;
  await page.getByLabel('Preset').selectOption('dense');
  await type(page, 'Seed', '424242');
  // Judging a kilometre of dense content twice, for the PDF and for verify, would take minutes. truth.spec.ts covers the oracle.
  await button(page, 'All settings').click();
  await page.getByRole('dialog').getByLabel('oracle.enabled').click();
  await button(page, 'Done').click();
  await button(page, 'Play by keyboard').click();
  await expect(button(page, 'Pause')).toBeEnabled();
  const records = rowsOf(page, 'Blockage records');
  const firstRecord = Number(await records.first().locator('td').first().innerText());

  await page.keyboard.down('KeyW');
  await untilDistance(page, 5);
  await page.keyboard.press('KeyA');
  await untilDistance(page, 15);
  await page.keyboard.press('ArrowRight');
  await page.getByLabel('Run speed').fill('60');
  await button(page, 'Stop').focus();
  await page.keyboard.press('Space');
  // Still on the empty first tile, where nothing can stop the player.
  await untilDistance(page, 90);
  await page.keyboard.press('KeyK');
  await expect
    .poll(async () => Number(await records.first().locator('td').first().innerText()))
    .toBeGreaterThan(firstRecord);
  await page.keyboard.up('KeyW');
  await expect
    .poll(() =>
      readLog(library)
        .ofType('frames')
        .flatMap(({ state }) => state),
    )
    .toContain('measured');

  await page.getByLabel('Filter').pressSequentially('aerial pad');
  await expect(page.getByLabel('Filter')).toHaveValue('aerial pad');
  await page.getByLabel('Filter').fill('aerial');
  await page.getByRole('region', { name: 'Game' }).focus();
  await page.keyboard.press('p');
  await expect(heading(page, 'Paused')).toBeVisible();
  await expect(records.filter({ hasText: 'ground' })).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Scan cost per segment' })).toContainText('924');
  await expect(page.getByRole('region', { name: 'Frame time' })).toContainText('16.67');
  await expect
    .poll(() =>
      readLog(library)
        .ofType('frames')
        .flatMap(({ state }) => state),
    )
    .toContain('paused');

  await page.keyboard.press('t');
  await expect(heading(page, 'Stopped')).toBeVisible();
  await records.first().click();
  const log = readLog(library);
  const newest = log.ofType('blockage').findLast(({ agent }) => agent === 'aerial');
  const details = page.getByRole('region', { name: `Record ${newest.id}` });
  await expect(details).toContainText(newest.culprits[0].object);
  await expect(details.getByRole('img').locator('svg').first()).toBeVisible();
  await expectAccessible(page);

  const pressed = log.ofType('keys').map(({ keys }) => keys);
  for (const key of [LEFT, RIGHT, JUMP]) expect(pressed.filter((keys) => keys & key)).toHaveLength(1);
  expect([pressed[0], pressed.at(-1)]).toEqual([RUN, 0]);
  expect(log.ofType('skip')).toHaveLength(1);
  expect(log.ofType('setting')).toMatchObject([{ key: 'player.runSpeed', value: 60 }]);

  const text = await pdfText(await workbench.saveFile(() => button(page, 'Save PDF').click()));
  for (const fact of ['424242', log.events.at(-1).digest, newest.culprits[0].prefab, 'Frame time']) {
    expect(text).toContain(fact);
  }
  expect(runOutrider(['verify', log.file])).toMatchObject({ status: 0 });
});

test('one seed gives one digest in the window, here without WebGL, and in Node', async ({ workbench, folder }) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  await expect(page.getByText('No 3D view')).toBeVisible();
  await type(page, 'Seed', '7');
  await type(page, 'Stop at distance', '600');
  await page.getByLabel('Run speed').fill('150');
  await page.getByLabel('Spawn density').fill('50');
  await page.getByRole('region', { name: 'Game' }).focus();
  await page.keyboard.press('h');
  await expect(page.getByRole('region', { name: 'Frame time' })).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(heading(page, 'Distance limit reached')).toBeVisible({ timeout: 90_000 });
  await button(page, 'Show the dashboards').click();
  await expect(page.getByRole('region', { name: 'Frame time' })).toContainText(/Overhead [\d.,]+ ms/);

  const settings = ['--set', 'player.runSpeed=150', '--set', 'spawner.density=50', '--seed', '7', '--distance', '600'];
  const { stdout } = runOutrider(['run', ...settings, '--no-report', '--json', '--out', path.join(folder, 'node')]);
  const { header, events, ofType } = readLog(library);
  expect(events.at(-1).digest).toBe(JSON.parse(stdout).digest);
  expect(header.display.renderer).toBeNull();
  expect(new Set(ofType('frames').flatMap(({ dashboardsShown }) => dashboardsShown))).toEqual(new Set([false]));
  // The frames run right up to the end, even though a tick ended the session.
  expect(events.at(-1).tick - ofType('frames').at(-1).atTick.at(-1)).toBeLessThanOrEqual(10);
});

test('bad settings and a bad course are explained, and a good course runs to its end', async ({
  workbench,
  folder,
}) => {
  const { page, library } = workbench;
  await type(page, 'Seed', '-1');
  await expect(page.getByLabel('Setup').getByRole('alert')).toContainText('expected a whole number from 0');
  await page.keyboard.press('Escape');

  await button(page, 'All settings').click();
  await page.keyboard.type('player');
  await type(page, 'Radius player.radius', '99');
  await expect(page.getByRole('alert')).toHaveText(
    'Setting player.radius: found 99, expected a number from 0.1 to 3 m.',
  );
  await type(page, 'Radius player.radius', '2');
  await expect(page.getByRole('dialog')).toContainText('expected at least twice player.radius');
  await expectAccessible(page);
  await expect(button(page, 'Start')).toBeDisabled();
  await button(page, 'Reset player.radius').click();
  await page.getByLabel('Search settings').fill('row gap');
  await type(page, 'Row gap scanner.rowGap', '1');
  await button(page, 'Done').click();
  // 11 rows of 44 rays.
  await expect(page.getByRole('region', { name: 'Scan cost per segment' })).toContainText('484');

  const course = path.join(folder, 'mine.json');
  const file = { format: 'outrider-course', version: 1, ground: [{ x: [-5, 5], z: [0, 60] }] };
  writeFileSync(course, JSON.stringify({ ...file, obstacles: [{ position: [0, 1, 45] }] }));
  await page.getByLabel('Course file').setInputFiles(course);
  await expect(page.getByRole('alert')).toContainText('mine.json at obstacles[0]: found no size');
  await page.getByRole('combobox', { name: 'Track' }).selectOption('wall');
  await page.getByLabel('Run speed').fill('100');
  await startSession(page);
  await expect(heading(page, 'Course finished')).toBeVisible({ timeout: 90_000 });
  await expect(rowsOf(page, 'Blockage records').first()).toContainText('wall');
  expect(readLog(library).header.content.source.course.name).toBe('wall');
});

test('a crashed worker stops the session, says so, and leaves a whole log', async ({ workbench }) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  await page.getByRole('radiogroup', { name: 'Removal' }).getByText('Fewest').click();

  async function crash(job: string) {
    await startSession(page);
    const names = () => Promise.all(page.workers().map((worker) => worker.evaluate(() => self.name)));
    await expect.poll(names).toContain(job);
    await page.workers()[(await names()).indexOf(job)].evaluate(() => {
      setTimeout(() => {
        throw new Error('out of memory');
      });
    });
    await expect(page.getByRole('alert')).toContainText(new RegExp(`The ${job} worker failed: .*out of memory`));
    await expect.poll(() => readLog(library).events.at(-1)).toMatchObject({ type: 'end', reason: 'error' });
    await expect.poll(() => page.workers()).toEqual([]);
  }

  await crash('bake');
  await button(page, 'Clear').click();
  rmSync(path.dirname(readLog(library).file), { recursive: true });
  await crash('minimal removal');

  await test.step('the other scenario can be chosen while the ended session is on show', async () => {
    await page.getByLabel('Preset', { exact: true }).selectOption('train');
    await expect(page.getByRole('alert')).toHaveCount(0);
    await expect(button(page, 'Start')).toBeEnabled();
  });
  forgive(workbench.problems, 'out of memory');
});

test('a log that cannot be written stops the session, and can be saved later in full', { tag: '@browser' }, async ({
  workbench,
  host,
}) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  await startSession(page);
  // In a browser the connection drops. In Electron the session's folder goes away, as on a network drive.
  const sessionFolder = path.dirname(readLog(library).file);
  const away = `${library}-away`;
  if (host === 'browser') await page.context().setOffline(true);
  else renameSync(sessionFolder, away);
  await expect(page.getByRole('region', { name: 'Game' }).getByRole('alert')).toContainText(
    `The end of the log is not saved yet. ${host === 'browser' ? 'The connection' : 'Cannot write'}`,
  );
  if (host === 'browser') await page.context().setOffline(false);
  else renameSync(away, sessionFolder);
  await button(page, 'Try saving again').click();
  await expect(page.getByRole('region', { name: 'Game' }).getByRole('alert')).toContainText(
    'The log could not be written.',
  );
  expect(readLog(library).events.at(-1)).toMatchObject({ type: 'end', reason: 'error' });
  expect(runOutrider(['verify', readLog(library).file])).toMatchObject({ status: 0 });
  forgive(workbench.problems, 'ERR_INTERNET_DISCONNECTED');
});

test("a fall with no respawn left, on the user's own course, ends the game", async ({ workbench, folder }) => {
  const { page, library } = workbench;
  await withoutWebGl(page);
  const course = path.join(folder, 'chasm.json');
  const ground = [
    [0, 15],
    [150, 170],
  ].map((z) => ({ x: [-5, 5], z }));
  writeFileSync(course, JSON.stringify({ format: 'outrider-course', version: 1, ground }));
  await page.getByLabel('Course file').setInputFiles(course);
  await expect(page.getByLabel('Track', { exact: true }).locator('option:checked')).toContainText('chasm');
  await button(page, 'All settings').click();
  await type(page, 'Respawns player.respawns', '0');
  await page.keyboard.press('Escape');
  await button(page, 'Play by keyboard').click();
  await expect(page.getByRole('region', { name: 'Game' })).toBeFocused();
  await page.keyboard.down('ArrowUp');
  await expect(heading(page, 'Game over')).toBeVisible();
  expect(readLog(library).header.content.source.course.name).toBe('chasm');
});
