// The built Electron shell, checked without Electron's program. See support/fake-electron for what is enforced.
import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { menuTemplate } from '../../src/main/electron/menu';
import { LAUNCH_VARIABLE } from '../../src/main/launch-protocol';
import { runOutrider, startOutrider } from '../support/cli';
import { test as base, expect } from '../support/sample-session';

const FAKE_ELECTRON = path.join(ROOT, 'e2e/support/fake-electron/main.mjs');

const test = base.extend({
  /** Runs a function inside the shell's process, which has the sample session open. */
  async shell({ folder, sample }, use) {
    const launch = {
      libraryFolder: path.join(folder, 'library'),
      log: sample.copyTo(path.join(folder, 'sample')),
      sweepFolder: path.join(folder, 'sweep'),
      labelSetFile: path.join(folder, 'study.json'),
    };
    const home = { HOME: folder, APPDATA: folder, XDG_CONFIG_HOME: folder };
    const env = { ...process.env, ...home, [LAUNCH_VARIABLE]: JSON.stringify(launch) };
    const child = fork(FAKE_ELECTRON, [ROOT], { env, execArgv: [], stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
    const exited = once(child, 'exit').then(([code]) => code);
    const answer = async () => {
      const [{ value, error }] = await Promise.race([
        once(child, 'message'),
        exited.then(() => [{ error: 'It quit.' }]),
      ]);
      if (error) throw new Error(error);
      return value;
    };
    await answer();
    const run = (action, argument) => child.send({ source: String(action), argument }) && answer();
    await use(Object.assign(run, { exited }));
    child.kill('SIGKILL');
    await exited;
  },
});

test('every built file of main parses, and only the shell imports Electron', () => {
  const folder = path.join(ROOT, 'out/main');
  const files = readdirSync(folder).filter((name) => name.endsWith('.js'));
  expect(files).toEqual(expect.arrayContaining(['index.js', 'cli.js', 'worker.js']));
  for (const name of files) {
    expect(spawnSync(process.execPath, ['--check', name], { cwd: folder, encoding: 'utf8' }).stderr, name).toBe('');
  }
  const importers = files.filter((name) => /from ["']electron["']/.test(readFileSync(path.join(folder, name), 'utf8')));
  expect(importers).toEqual(['index.js']);
});

test('it starts in the right order, with a sandboxed page that gets only the bridge', async ({ shell }) => {
  const seen = await shell(({ fake, outrider }) => ({
    ...fake,
    window: fake.window.options,
    globals: Object.keys(fake.window.globals),
    transport: Object.keys(outrider),
    newWindow: fake.window.onOpen(),
    navigations: ['app://bundle/index.html#run', 'app://other/', 'file:///'].map(fake.window.webContents.navigate),
    allowed: ['pointerLock', 'media', 'geolocation'].filter((name) => fake.permissions.check(null, name)),
  }));
  expect(seen).toMatchObject({
    switches: ['enable-unsafe-swiftshader'],
    schemes: [{ scheme: 'app', privileges: { standard: true, secure: true, supportFetchAPI: true } }],
    window: { webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, spellcheck: false } },
    globals: ['outrider'],
    transport: ['send', 'cancel', 'onNotice'],
    newWindow: { action: 'deny' },
    navigations: [true, false, false],
    allowed: ['pointerLock'],
    menu: menuTemplate(process.platform),
  });
  expect(seen.window.show).not.toBe(false);
});

test('no menu can close or reload the window from the keyboard, and macOS keeps copy and paste', () => {
  for (const platform of ['linux', 'win32', 'darwin']) {
    expect(JSON.stringify(menuTemplate(platform))).not.toMatch(/close|reload|minimize|(window|file|view)Menu/i);
  }
  expect(menuTemplate('darwin').map(({ role }) => role)).toEqual(expect.arrayContaining(['appMenu', 'editMenu']));
});

test('it serves every script with its type and the isolation headers, and nothing outside the page', async ({
  shell,
}) => {
  const scripts = readdirSync(path.join(ROOT, 'out/renderer/assets')).filter((name) => name.endsWith('.js'));
  const outside = [
    'app://bundle/..%2Fmain%2Fcli.js',
    'app://bundle/%',
    'app://bundle/none.js',
    'app://other/index.html',
  ];
  const responses = await shell(
    async ({ fake }, urls) =>
      (await Promise.all(urls.map((url) => fake.protocols.get('app')({ url })))).map(({ status, headers }) => ({
        status,
        ...Object.fromEntries(headers),
      })),
    [...outside, ...scripts.map((name) => `app://bundle/assets/${name}`)],
  );
  expect(responses.splice(0, outside.length).map(({ status }) => status)).toEqual([404, 404, 404, 404]);
  expect(responses.length).toBeGreaterThan(1);
  for (const response of responses) {
    expect(response).toMatchObject({
      status: 200,
      'content-type': 'text/javascript',
      'cross-origin-embedder-policy': 'require-corp',
      'content-security-policy': expect.stringContaining("script-src 'self' 'wasm-unsafe-eval';"),
    });
  }
});

test('errors, progress and cancelling cross IPC, and another page gets no answer', async ({ shell, sample }) => {
  const seen = await shell(async ({ call, fake, outrider }) => {
    const key = (await call('appInfo')).value.sessionToOpen;
    const cancelled = await call('listSessions', null, () => outrider.cancel('listSessions'));
    const progress = [];
    const opened = await call('openSession', { key }, ({ label }) => progress.push(label));
    const invalid = await call('openSession', { key: 7 });
    fake.window.webContents.url = 'app://other/index.html';
    return { cancelled, progress, summary: opened.value.summary, invalid, foreign: await call('appInfo') };
  });
  expect(seen).toMatchObject({
    cancelled: { ok: false, error: { code: 'cancelled' } },
    progress: expect.arrayContaining(['Reading the log']),
    summary: { digest: sample.summary.digest },
    invalid: { ok: false, error: { code: 'input', message: 'The call openSession at key: found 7, expected string.' } },
    foreign: { ok: false },
  });
});

test('it saves where the dialog says, and never over a file that the dialog did not ask about', async ({
  shell,
  folder,
}) => {
  const [chosen, taken] = [path.join(folder, 'mine'), path.join(folder, 'taken')];
  writeFileSync(`${taken}.pdf`, 'precious');
  const { replies, dialogs } = await shell(
    async ({ call, fake }, paths) => {
      const key = (await call('appInfo')).value.sessionToOpen;
      fake.answers = paths.map((filePath) => ({ canceled: filePath === '', filePath }));
      const replies = [];
      for (const _ of paths) replies.push(await call('savePdf', { key }));
      return { replies, dialogs: fake.dialogs };
    },
    ['', chosen, taken],
  );
  expect(replies).toMatchObject([
    { value: { outcome: 'cancelled' } },
    { value: { outcome: 'saved', path: `${chosen}.pdf` } },
    { error: { message: expect.stringContaining('already exists') } },
  ]);
  expect(readFileSync(`${chosen}.pdf`, 'latin1')).toMatch(/^%PDF-[\s\S]*%%EOF\s*$/);
  expect(readFileSync(`${taken}.pdf`, 'utf8')).toBe('precious');
  expect(dialogs[2]).toEqual({
    defaultPath: path.join(folder, 'sample.pdf'),
    filters: [{ name: 'PDF', extensions: ['pdf'] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  });
});

test('a chosen library is used at once, and remembered', async ({ shell, folder, sample }) => {
  const library = path.join(folder, 'elsewhere');
  sample.copyTo(path.join(library, 'kept'));
  const entries = await shell(async ({ call, fake }, filePath) => {
    fake.answers = [{ canceled: false, filePaths: [filePath] }];
    await call('chooseLibrary');
    return (await call('listSessions')).value;
  }, library);
  expect(entries).toContainEqual(expect.objectContaining({ folder: path.join(library, 'kept'), external: false }));
  const env = { HOME: folder, APPDATA: folder, XDG_CONFIG_HOME: folder, OUTRIDER_LIBRARY: '' };
  const next = startOutrider(['open', '--browser', '--json'], folder, env);
  expect(JSON.parse(await next.printed('stdout', /.*\n/).finally(next.stop)).library).toBe(library);
});

test('it opens the sweep and the label set that it is started with, or is handed later', async ({ shell, folder }) => {
  const { info, notices, sets } = await shell(
    async ({ app, call, notices }, other) => {
      const info = (await call('appInfo')).value;
      app.emit('second-instance', {}, [], '', { sweepFolder: other, labelSetFile: `${other}.json` });
      return { info, sets: (await call('listLabelSets')).value, notices: notices.flat() };
    },
    path.join(folder, 'other'),
  );
  expect(info).toMatchObject({ sweepToOpen: { play: false }, labelSetToOpen: 'study (opened file)' });
  expect(notices).toMatchObject([{ type: 'open-sweep' }, { type: 'open-label-set', key: 'other (opened file)' }]);
  expect(sets).toMatchObject([{ key: 'other (opened file)' }]);
});

test('a generator is chosen in the dialog, and never supplied by the page', async ({ shell, folder }) => {
  const file = path.join(folder, 'mine.mjs');
  writeFileSync(file, 'export default { apiVersion: 1, generate: () => ({ obstacles: [] }) };');
  const replies = await shell(async ({ call, fake }, chosen) => {
    fake.answers = [{ canceled: false, filePaths: [chosen] }];
    return [await call('chooseGenerator'), await call('uploadGenerator', { name: 'a.mjs', base64: '' })];
  }, file);
  expect(replies).toMatchObject([{ value: { file: 'mine.mjs' } }, { error: { code: 'input' } }]);
});

test('a second start hands over its session, a crashed page can be reloaded, and a hung one closed', async ({
  shell,
}) => {
  const seen = await shell(async ({ app, fake, notices }) => {
    app.emit('second-instance', {}, [], '', { log: 'other/session.jsonl' });
    fake.answers = [{ response: 1 }];
    fake.window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    await new Promise((resolve) => fake.window.once('reloaded', resolve));
    fake.isPageHung = true;
    app.quit();
    return { notices, isDestroyed: fake.window.isDestroyed() };
  });
  expect(seen).toEqual({
    notices: [[{ type: 'open-session', key: expect.any(String) }], [{ type: 'closing' }]],
    isDestroyed: false,
  });
  expect(await shell.exited).toBe(0);
});

test.describe('from the command line', () => {
  test.skip(process.platform === 'win32', 'The stand-in is a script, which Windows cannot start as a program.');
  const envWith = (program, folder) => ({
    OUTRIDER_ELECTRON: program,
    OUTRIDER_LIBRARY: folder,
    DISPLAY: 'unused',
    ELECTRON_RUN_AS_NODE: '1',
  });

  test('doctor gathers the checks of Node, the page and the shell, which then quits', ({ folder }) => {
    const { status, stdout } = runOutrider(['doctor', '--json'], folder, envWith(FAKE_ELECTRON, folder));
    const { checks } = JSON.parse(stdout);
    const inEach = ['Simulation', 'Determinism', 'PDF'];
    expect(checks.map(({ outcome, name }) => `${outcome} ${name.replace(/ in .*/, '')}`)).toEqual(
      [...inEach, 'Library', 'Browser host', 'Page', ...inEach, 'Electron'].map((name) => `ok ${name}`),
    );
    expect(status).toBe(0);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('no command opens the window, and Ctrl-C closes it', async ({ folder }) => {
    const outrider = startOutrider([], folder, envWith(FAKE_ELECTRON, folder));
    await outrider.printed('stdout', /Outrider is open/);
    expect(await outrider.stop('SIGINT')).toMatchObject({ status: 0 });
  });

  test('a rendered sweep is handed to the window, which says why it could not play it', ({ folder }) => {
    const plan = path.join(ROOT, 'resources/plans/frame-time.json');
    expect(
      runOutrider(['sweep', '--plan', plan, '--out', 'frames'], folder, envWith(FAKE_ELECTRON, folder)),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('The stand-in has no WebGL.'),
    });
  });

  test('a second start leaves it to the first', ({ folder }) => {
    const env = { ...envWith(FAKE_ELECTRON, folder), FAKE_SECOND_INSTANCE: '1' };
    expect(JSON.parse(runOutrider(['--json'], folder, env).stdout)).toMatchObject({ host: 'electron' });
  });

  test('an Electron that dies at the start is explained, and the browser host is served', async ({ folder }) => {
    const broken = path.join(folder, 'electron');
    writeFileSync(broken, '#!/bin/sh\necho "libgtk-3.so.0: cannot open" >&2\nexit 127\n', { mode: 0o755 });
    const outrider = startOutrider([], folder, envWith(broken, folder));
    const page = await fetch(await outrider.printed('stdout', /http:\S+/));
    const { status, stderr } = await outrider.stop();
    expect([page.status, status]).toEqual([200, 0]);
    expect(stderr).toContain('Electron cannot start: it ended with exit code 127.\nlibgtk-3.so.0: cannot open');
  });
});
