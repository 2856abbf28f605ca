// Draws the desktop icon from the window's logo. Run it with Node after changing the logo.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright';
import { findChromium } from './lib/browsers.mjs';
import { ROOT } from './lib/checkout.mjs';

/** Pixels. The margin is what macOS leaves round its own icons. */
const [SIZE, MARGIN] = [1024, 100];

const logo = readFileSync(path.join(ROOT, 'src/renderer/shell/logo.svg'), 'utf8');
const browser = await chromium.launch({ executablePath: await findChromium() });
const page = await browser.newPage({ viewport: { width: SIZE, height: SIZE } });
await page.setContent(`<body style="margin: ${MARGIN}px; line-height: 0; overflow: hidden">${logo}`);
await page.screenshot({ path: path.join(ROOT, 'resources/icon/icon.png'), omitBackground: true });
await browser.close();
