// `npm run package`: writes this system's desktop packages to dist/, and prints the path of a deb.
// With OUTRIDER_ELECTRON, it packs that Linux runtime instead of downloading Electron.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fail, prepareCheckout, ROOT } from '../lib/checkout.mjs';
import { buildDeb } from './deb.mjs';

const BUILDER = 'electron-builder@26.18.1';
const DIST = path.join(ROOT, 'dist');

function runtimeOptions(program) {
  const folder = path.dirname(path.resolve(program));
  const version = readFileSync(path.join(folder, 'version'), 'utf8').trim();
  return [`-c.electronDist=${folder}`, `-c.electronVersion=${version}`];
}

const { npm_execpath: npm, OUTRIDER_ELECTRON } = process.env;
if (!npm) fail('Run this as "npm run package".');
const isLinux = process.platform === 'linux';
const options = ['--publish', 'never', ...(isLinux && OUTRIDER_ELECTRON ? runtimeOptions(OUTRIDER_ELECTRON) : [])];

await prepareCheckout();
const { status } = spawnSync(process.execPath, [npm, 'exec', '--yes', '--', BUILDER, ...options], {
  cwd: ROOT,
  stdio: ['ignore', process.stderr, process.stderr],
});
if (status !== 0) fail('electron-builder failed.');
if (isLinux) {
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  console.log(buildDeb(path.join(DIST, unpacked), DIST));
}
