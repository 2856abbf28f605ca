// `npm test`: lint, types, unit tests, then the built product end to end.
import { spawnSync } from 'node:child_process';
import { findChromium, hasVirtualDisplays, whyNoElectron } from './lib/browsers.mjs';
import { binOf, fail, prepareCheckout, ROOT } from './lib/checkout.mjs';

function run(script, args, options = {}) {
  return spawnSync(process.execPath, [script, ...args], { cwd: ROOT, stdio: 'inherit', ...options }).status === 0;
}

async function ensureChromium() {
  if (await findChromium()) return;
  if (process.env.OUTRIDER_CHROMIUM) fail(`OUTRIDER_CHROMIUM: found no program at ${process.env.OUTRIDER_CHROMIUM}.`);
  console.error("Found no Chromium, so downloading Playwright's…");
  run(binOf('playwright'), ['install', '--no-shell', 'chromium'], { stdio: 'ignore' });
  if (await findChromium()) return;
  fail(
    'The end-to-end tests need Chromium or Chrome: install one ("apt install chromium"), or set OUTRIDER_CHROMIUM to its path.',
  );
}

const PYTHON_FOLDERS = ['resources/python', 'types', 'examples'];
const PYTHON_CHECKS = [
  ['ruff', 'check', '--no-cache'],
  ['ruff', 'format', '--no-cache', '--check'],
  ['mypy', '--strict', '--cache-dir', 'node_modules/.cache/mypy'],
];

/** Returns the tools that are not installed. */
function checkPython() {
  console.error('\n== Python');
  const missing = new Set();
  for (const [tool, ...args] of PYTHON_CHECKS) {
    const { status, error } = spawnSync(tool, [...args, ...PYTHON_FOLDERS], { cwd: ROOT, stdio: 'inherit' });
    if (error?.code === 'ENOENT' && !process.env.OUTRIDER_REQUIRE_PYTHON_CHECKS) missing.add(tool);
    else if (status !== 0) fail(`\n${tool} ${error ? `could not be run: ${error.message}` : 'failed'}.`);
  }
  return [...missing];
}

function step(name, script, args) {
  console.error(`\n== ${name}`);
  if (!run(script, args)) fail(`\n${name} failed.`);
}

await prepareCheckout();
const noElectron = whyNoElectron();
if (noElectron && process.env.OUTRIDER_REQUIRE_ELECTRON) fail(`The tests cannot run in Electron: ${noElectron}.`);
step('Lint', binOf('@biomejs/biome', 'biome'), ['check', '--error-on-warnings']);
step('Types', binOf('typescript', 'tsc'), []);
const missingTools = checkPython();
step('Unit tests', binOf('vitest'), ['run']);
await ensureChromium();
step('End-to-end tests', binOf('playwright'), ['test']);
if (noElectron) {
  console.error(`\nPassed, with the window tested in Chromium. Electron's tests were SKIPPED, because ${noElectron}.`);
} else if (!hasVirtualDisplays()) {
  console.error('\nPassed. The tests of native menus and dialogs were SKIPPED: they need Xvfb, openbox and xdotool.');
} else console.error('\nPassed.');
if (missingTools.length > 0) console.error(`Checks of the Python were SKIPPED: found no ${missingTools.join(' or ')}.`);
