// Makes docs/images/workbench.png from a real session in the browser host: `node scripts/screenshot.mjs`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findChromium } from './lib/browsers.mjs';
import { prepareCheckout, ROOT } from './lib/checkout.mjs';

/** Here this seed's runner nears a cherry tree that the agents have flagged. */
const SEED = '7';
const METRES = '509';

async function stageSession(page) {
  await page.getByLabel('Seed').fill(SEED);
  await page.getByLabel('Stop at distance').fill(METRES);
  await page.getByLabel('Spawn density').fill('45');
  await page.getByRole('radiogroup', { name: 'Removal' }).getByText('None').click();
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByText('Distance limit reached').waitFor({ timeout: 300_000 });
}

await prepareCheckout();
const { chromium } = await import('playwright');
const library = mkdtempSync(path.join(os.tmpdir(), 'outrider-screenshot-'));
const browser = await chromium.launch({ executablePath: await findChromium(), args: ['--enable-unsafe-swiftshader'] });
const host = spawn(process.execPath, [
  path.join(ROOT, 'bin/outrider.js'),
  'open',
  '--browser',
  '--json',
  '--library',
  library,
]);
try {
  const page = await browser.newPage({ viewport: { width: 1600, height: 900 }, colorScheme: 'dark' });
  await page.goto(JSON.parse(await once(host.stdout, 'data')).url);
  await stageSession(page);
  await page.screenshot({ path: path.join(ROOT, 'docs/images/workbench.png') });
} finally {
  await browser.close();
  host.kill();
  await once(host, 'close');
  rmSync(library, { recursive: true });
}
