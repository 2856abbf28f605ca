// `npm run test:package`: builds the deb, installs it, does a small study in it as an ordinary user, and removes it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { readCsv, writeFlakyGenerator } from '../../scripts/lib/sweep-files.mjs';
import { runOutrider } from '../support/cli';
import { answerFileDialog, pressIn } from '../support/desktop';
import { startDisplay } from '../support/display';
import { expect, test } from '../support/scratch';
import { button, heading, pdfText, readLog, startSession, type, untilDistance } from '../support/window';

const PACKAGE = 'outrider-desktop';
const INSTALLED = ['/opt/Outrider', '/usr/bin/outrider-desktop', '/usr/share/applications/outrider.desktop'];
const PROFILE = '/etc/apparmor.d/outrider-desktop';
const ADDRESS = /ws:\S+(?=\n)/;
const NOBODY = 65_534;
const isRoot = process.getuid?.() === 0;

function run(command: string, args: string[], env = {}): string {
  return execFileSync(command, args, { cwd: ROOT, encoding: 'utf8', env: { ...process.env, ...env } }).trim();
}

const asRoot = (...command: string[]) => run(isRoot ? 'env' : 'sudo', command);

/** Starts the installed app as an ordinary user, with `home` as the home folder. */
function start(home: string, argument: string) {
  const { PATH, DISPLAY } = process.env;
  return spawn(PACKAGE, [argument], {
    cwd: home,
    env: { PATH, DISPLAY, HOME: home, LANG: 'C.UTF-8', ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  });
}

/** The package has no Node inspector, so only its page can be driven. */
async function launch(home: string) {
  const child = start(home, '--remote-debugging-port=0');
  stopApp = () => child.kill('SIGKILL');
  const exited = once(child, 'exit');
  let errors = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    errors += text;
  });
  await expect.poll(() => errors).toMatch(ADDRESS);
  const browser = await chromium.connectOverCDP(ADDRESS.exec(errors)[0], { timeout: 60_000 }).catch((cause) => {
    throw new Error(`It did not start:\n${errors}`, { cause });
  });
  const [context] = browser.contexts();
  const page = context.pages()[0] ?? (await context.waitForEvent('page'));
  page.setDefaultTimeout(60_000);
  return { browser, page, exited, errors: () => errors };
}

async function expectSandboxed(browser: Browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const renderer = processInfo.find((one) => one.type === 'renderer');
  const status = readFileSync(`/proc/${renderer?.id}/status`, 'utf8');
  expect(status, 'a filter on system calls').toMatch(/^Seccomp:\s2$/m);
  expect(status, 'a process namespace of its own').toMatch(/^NSpid:\s\d+\s\d+/m);
}

function expectNoticeForEachPackage(app: string) {
  const notices = readFileSync(path.join(app, 'out/THIRD-PARTY-NOTICES.txt'), 'utf8');
  const shipped = readdirSync(app, { recursive: true }).flatMap(
    (file) => /node_modules\/((?:@[^/]+\/)?[^/]+)\/package\.json$/.exec(file)?.[1] ?? [],
  );
  expect(shipped).toContain('pdfkit');
  expect(shipped.filter((name) => !notices.includes(`\n${name} `))).toEqual([]);
}

async function runSweep(page: Page) {
  await button(page, 'Experiments').click();
  for (const [label, text] of Object.entries({ 'Values 1': '0, 60', Seeds: '1', 'Distance (m)': '60' })) {
    await page.getByLabel(label, { exact: true }).fill(text);
  }
  await button(page, 'Run the sweep').click();
  await expect(page.getByText('Complete', { exact: true })).toBeVisible({ timeout: 180_000 });
}

let stopApp: (() => void) | undefined;
let stopDisplay: (() => void) | undefined;
let hasInstalled = false;

test.afterEach(() => {
  stopApp?.();
  stopDisplay?.();
  if (hasInstalled) asRoot('dpkg', '--purge', PACKAGE);
  if (hasInstalled) expect([...INSTALLED, PROFILE].filter(existsSync), 'files left behind').toEqual([]);
});

test('the installed deb takes a study from a generator to its PDF', async ({ folder: home }) => {
  expect(INSTALLED.filter(existsSync), `remove ${PACKAGE} first, since this test would replace it`).toEqual([]);
  const library = path.join(home, 'Outrider');

  await test.step('build and install', async () => {
    const deb = run('npm', ['run', '--silent', 'package'], { DPKG_DEB_COMPRESSOR_TYPE: 'none' });
    hasInstalled = true;
    asRoot('apt-get', 'install', '--yes', '--quiet', '--no-install-recommends', deb);
    expectNoticeForEachPackage('/opt/Outrider/resources/app');
    expect(existsSync(PROFILE), 'the profile, where AppArmor 4 is').toBe(existsSync('/etc/apparmor.d/abi/4.0'));
  });

  if (isRoot) chownSync(home, NOBODY, NOBODY);
  stopDisplay = await startDisplay();
  const { browser, page, exited, errors } = await launch(home);
  const pageErrors: Error[] = [];
  page.on('pageerror', (error) => pageErrors.push(error));

  await test.step('start, with the sandbox on', async () => {
    await expect(button(page, 'Start')).toBeVisible();
    await expectSandboxed(browser);
  });

  await test.step("run a user's generator and Python detector", async () => {
    copyFileSync(path.join(ROOT, 'examples/slalom.mjs'), path.join(home, 'slalom.mjs'));
    await page.getByRole('combobox', { name: 'Track' }).selectOption(':open-generator');
    await answerFileDialog('Choose a generator to run', '~/slalom.mjs');
    await expect(page.getByRole('slider', { name: 'Opening' })).toBeVisible();
    copyFileSync(path.join(ROOT, 'examples/plug-ins/tall.py'), path.join(home, 'tall.py'));
    await page.getByRole('combobox', { name: 'Plug-ins' }).selectOption(':detector');
    await answerFileDialog('Choose a detector to run', '~/tall.py');
    await expect(button(page, 'Remove the detector tall')).toBeVisible();
    await startSession(page);
    await untilDistance(page, 70);
    await page.screenshot({ path: test.info().outputPath('run.png') });
    await button(page, 'Stop').click();
    await expect(heading(page, 'Stopped')).toBeVisible();
    await expect.poll(() => readLog(library).events.at(-1).type).toBe('end');
  });
  const log = readLog(library);
  expect(log.ofType('generated')).not.toEqual([]);
  const answers = () => JSON.parse(runOutrider(['summary', log.file, '--json']).stdout).scorers.detectors.tall;
  await expect.poll(answers).toMatchObject({ missing: 0, error: null });
  expect(answers().cost.track.boxes).toBeGreaterThan(0);
  expect(runOutrider(['verify', log.file])).toMatchObject({ status: 0 });
  console.log(`Recorded in ${log.header.hardware.runtime}.`);

  await test.step('save the PDF', async () => {
    const file = path.join(home, 'saved.pdf');
    await button(page, 'Save PDF').click();
    await answerFileDialog('Save', '~/saved.pdf');
    await expect.poll(() => existsSync(file), { timeout: 180_000 }).toBe(true);
    expect(await pdfText(file)).toContain(log.events.at(-1).digest);
  });

  await test.step('replay', async () => {
    await page.getByRole('navigation').getByRole('button', { name: 'Sessions' }).click();
    await page.getByRole('main').getByRole('button', { name: 'Review', exact: true }).click();
    const timeline = page.getByRole('slider', { name: 'Timeline' });
    await timeline.press('Space');
    await expect.poll(async () => Number(await timeline.getAttribute('aria-valuenow'))).toBeGreaterThan(50);
  });

  await test.step('label', async () => {
    await page.getByRole('radio', { name: 'Replay' }).press('ArrowRight');
    await type(page, 'Your name', 'Tester');
    const queue = page.getByRole('region', { name: 'Labelling' });
    await expect(queue).toBeFocused();
    await page.keyboard.press('p');
    await expect(queue.getByRole('progressbar')).toHaveAttribute('value', '1');
    const label = JSON.parse(readFileSync(path.join(log.file, '../labels.jsonl'), 'utf8'));
    expect(label).toMatchObject({ annotator: 'Tester', verdict: 'passable' });
  });

  await test.step('sweep', async () => {
    await runSweep(page);
    const [sweep] = readdirSync(path.join(library, 'sweeps'));
    const runs = readCsv(library, 'sweeps', sweep, 'runs.csv') as Record<string, string>[];
    expect(runs.map((one) => Number(one.objectsPlaced) > 0)).toEqual([false, true]);
  });

  await test.step("open a generator's unfinished sweep by argument, and resume it", async () => {
    const { file, mend } = writeFlakyGenerator(home);
    const options = '--vary generator.params.flaky=false,true --seeds 1 --distance 20 --jobs 1 --out flaky';
    expect(runOutrider(['sweep', ...options.split(' '), '--generator', file], home).status).toBe(1);
    mend();
    if (isRoot) run('chown', ['-R', `${NOBODY}`, path.join(home, 'flaky')]);
    start(home, 'flaky');
    await button(page, 'Resume').click();
    await expect(page.getByText('Complete', { exact: true })).toBeVisible({ timeout: 180_000 });
    expect(readCsv(home, 'flaky', 'runs.csv')).toHaveLength(2);
  });

  await test.step('read the manual', async () => {
    const opened = page.context().waitForEvent('page', { timeout: 60_000 });
    await pressIn('Outrider', 'F1');
    const manual = await opened;
    await manual.getByRole('link', { name: 'Installation' }).first().click({ timeout: 60_000 });
    await expect(heading(manual, 'Installation')).toBeVisible();
    await manual.close();
  });

  await test.step('quit', async () => {
    await pressIn('Outrider', 'ctrl+q');
    expect(await exited, errors()).toEqual([0, null]);
    expect(pageErrors).toEqual([]);
  });
});
