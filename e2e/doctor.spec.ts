// `outrider doctor` with the real page. It starts Electron itself, so no flag of Playwright's can hide a fault at launch.
import { readdirSync } from 'node:fs';
import { startOutrider } from './support/cli';
import { expect, skipWithoutElectron, test, watchForProblems } from './support/fixture';

test('doctor has the page check itself, and nothing fails', { tag: '@browser' }, async ({
  host,
  playwright,
  launchOptions,
  folder,
}) => {
  if (host === 'electron') skipWithoutElectron();
  const flags = host === 'browser' ? ['--browser'] : [];
  const doctor = startOutrider(['doctor', '--json', ...flags], folder, { OUTRIDER_LIBRARY: folder });
  const browser = host === 'browser' ? await playwright.chromium.launch(launchOptions) : null;
  const problems: string[] = [];
  try {
    if (browser) {
      const page = await browser.newPage();
      await watchForProblems(page, problems);
      await page.goto(await doctor.printed('stderr', /http:\S+(?=\n)/));
    }
    const { status, stdout } = await doctor.exited;
    const { checks } = JSON.parse(stdout);
    expect(checks.filter(({ outcome }) => outcome === 'failed')).toEqual([]);
    expect(checks.map(({ name }) => name).join()).toMatch(/WebGL/);
    expect(readdirSync(folder)).toEqual([]);
    expect([status, problems]).toEqual([0, []]);
  } finally {
    await browser?.close();
    await doctor.stop();
  }
});
