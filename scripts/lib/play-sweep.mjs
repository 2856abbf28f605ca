// Runs `outrider sweep` on a rendered plan with nobody at the machine, in the Chromium that the tests use.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { findChromium } from './browsers.mjs';
import { ROOT } from './checkout.mjs';

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/\w+\//;

/** `args` begin with `sweep`. Returns the command's exit code. No browser is started if nothing is left to play. */
export async function sweepInChromium(args, { stdout = 'inherit', stderr = process.stderr } = {}) {
  const command = spawn(process.execPath, [path.join(ROOT, 'bin/outrider.js'), ...args, '--browser'], {
    stdio: ['ignore', stdout, 'pipe'],
  });
  const exited = once(command, 'close').then(([code]) => code ?? 1);
  const announced = new Promise((resolve) => {
    command.stderr.setEncoding('utf8').on('data', (text) => {
      stderr.write(text);
      if (ADDRESS.test(text)) resolve(text.match(ADDRESS)[0]);
    });
  });
  const url = await Promise.race([announced, exited.then(() => null)]);
  if (url === null) return exited;
  let browser;
  try {
    const { chromium } = await import('playwright');
    browser = await chromium.launch({ executablePath: await findChromium(), args: ['--enable-unsafe-swiftshader'] });
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    // Otherwise the command would wait for ever. It keeps what is finished.
    page.on('crash', () => command.kill());
    await page.goto(url);
    return await exited;
  } finally {
    command.kill();
    await browser?.close();
  }
}
