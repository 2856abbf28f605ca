// How the desktop app starts and ends.
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { runOutrider, startOutrider } from '../support/cli';
import { closeDialog, expect, pressIn, startApp, test, untilActive } from '../support/desktop';
import { forgive, heading, readLog, startSession, untilDistance, withoutWebGl } from '../support/window';

test('quitting during a recording asks first, and ends the log', async ({ workbench }) => {
  const { page, app, library } = workbench;
  await startSession(page);
  await untilDistance(page, 5);

  await test.step('a gap in which the page gets no frames, as on Wayland, is not measured', async () => {
    await page.evaluate(() => {
      const request = requestAnimationFrame;
      globalThis.requestAnimationFrame = (callback) => {
        globalThis.uncover = () => request(callback);
        globalThis.requestAnimationFrame = request;
        return 0;
      };
    });
    await page.waitForTimeout(4000);
    await page.evaluate(() => void globalThis.uncover());
    const frames = () =>
      readLog(library)
        .ofType('frames')
        .flatMap(({ state, interval }) => interval.map((ms, i) => ({ ms, state: state[i] })));
    await expect.poll(() => frames().findLast(({ ms }) => ms > 3000)?.state).toBe('hidden');
  });

  await pressIn('Outrider', 'ctrl+q');
  await closeDialog('Quit Outrider?', 'Escape');
  await expect(heading(page, 'Paused')).toBeVisible();
  expect(readLog(library).ofType('end')).toEqual([]);

  const closed = app.waitForEvent('close');
  await pressIn('Outrider', 'alt+F4');
  await pressIn('Quit Outrider?', 'Right', 'space');
  await closed;
  expect(readLog(library).events.at(-1)).toMatchObject({ type: 'end', reason: 'stopped' });
  expect(runOutrider(['verify', readLog(library).file]).status).toBe(0);
});

test('a signal ends a recording without asking, and a crashed page can be reloaded', async ({ workbench }) => {
  const { page, app, library } = workbench;
  await withoutWebGl(page);
  await startSession(page);
  await pressIn('Outrider', 'ctrl+q');
  await untilActive('Quit Outrider?');
  await Promise.all([app.waitForEvent('close'), app.process().kill('SIGTERM')]);
  expect(readLog(library).events.at(-1)).toMatchObject({ type: 'end', reason: 'stopped' });

  await workbench.restart();
  // Playwright gives up on a page that has crashed, so main is asked about it.
  const inPage = (code: string) =>
    workbench.app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    );
  await workbench.app.evaluate(({ BrowserWindow }) =>
    process.kill(BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(), 'SIGKILL'),
  );
  await closeDialog('The window stopped', 'Return');
  await expect.poll(() => inPage('document.body.innerText')).toContain('Play by keyboard');
  forgive(workbench.problems, 'The page crashed.');

  await test.step('a page that hangs does not keep the window open', async () => {
    await inPage('void setTimeout(() => { for (;;); })');
    await Promise.all([workbench.app.waitForEvent('close'), pressIn('Outrider', 'alt+F4')]);
  });
});

test('no command opens the window, and Ctrl-C closes it', async ({ folder, desktop }) => {
  // An editor that is built on Electron passes this variable down.
  const outrider = startOutrider([], folder, { ...desktop, OUTRIDER_LIBRARY: folder, ELECTRON_RUN_AS_NODE: '1' });
  await outrider.printed('stdout', /Outrider is open/);
  await untilActive('Outrider');
  expect((await outrider.stop('SIGINT')).status).toBe(0);
});

test('the app opens its argument, and says why when it cannot start', async ({ folder, desktop }) => {
  const log = path.join(folder, 'session.jsonl');
  cpSync(path.join(ROOT, 'fixtures/v1/sessions/course/session.jsonl'), log);
  const app = startApp(['--library', 'library', 'session.jsonl'], folder, desktop);
  const profile = path.join(folder, 'outrider/window.json');
  await expect
    .poll(() => existsSync(profile) && JSON.parse(readFileSync(profile, 'utf8') || '{}'))
    .toMatchObject({ recent: [log], libraryFolder: path.join(folder, 'library') });
  await pressIn('Outrider', 'ctrl+q');
  expect(await once(app, 'exit')).toEqual([0, null]);

  const damaged = path.join(folder, 'damaged');
  for (const part of ['package.json', 'out/main'])
    cpSync(path.join(ROOT, part), path.join(damaged, part), { recursive: true });
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(damaged, 'node_modules'));
  const exited = once(startApp([], folder, desktop, damaged), 'exit');
  await closeDialog('Outrider cannot start', 'Return');
  expect(await exited).toEqual([1, null]);
});

test('a rendered sweep is played in Electron, or refused without WebGL', async ({ folder, desktop }) => {
  const settings = { 'oracle.enabled': false, 'ground.enabled': false };
  const rendered = { width: 192, height: 108, quality: 'low' };
  const plan = { format: 'outrider-plan', version: 1, seeds: 1, duration: 3, settings, rendered };
  writeFileSync(path.join(folder, 'plan.json'), JSON.stringify(plan));
  const sweep = (env) =>
    runOutrider(['sweep', '--plan', 'plan.json', '--out', 'sweep'], folder, { ...desktop, ...env });
  const noWebGl = path.join(folder, 'electron');
  writeFileSync(noWebGl, '#!/bin/sh\nexec "$PROGRAM" --disable-gpu --disable-software-rasterizer "$@"\n', {
    mode: 0o755,
  });
  expect(sweep({ OUTRIDER_ELECTRON: noWebGl, PROGRAM: desktop.OUTRIDER_ELECTRON })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('A rendered sweep needs WebGL 2'),
  });

  const { status, stderr } = sweep({});
  expect(status, stderr).toBe(0);
  const [run] = Papa.parse(readFileSync(path.join(folder, 'sweep/runs.csv'), 'utf8'), { header: true }).data;
  expect(Number(run['frameTime.work.mean'])).toBeGreaterThan(0);
  const log = path.join(folder, 'sweep/runs/cell-001-seed-0001/session.jsonl');
  expect(JSON.parse(readFileSync(log, 'utf8').split('\n')[0])).toMatchObject({
    display: rendered,
    hardware: { runtime: expect.stringContaining('Electron') },
  });
  expect(runOutrider(['verify', log]).status).toBe(0);
});
