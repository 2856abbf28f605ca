// Brings a checkout up to date: installs what the lockfile names, and builds what has changed.
// It must run before anything is installed, and prints only to standard error.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from './lock.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

const BUILD_FOLDERS = ['src', 'resources', 'docs', 'examples', 'types', 'scripts/lib'];
const BUILD_FILES = [
  'README.md',
  'package.json',
  'package-lock.json',
  'electron.vite.config.ts',
  'tsconfig.json',
  'scripts/lib/notices.ts',
];
const TEST_CODE = /\.test\.tsx?$|[\\/]testing[\\/]/;
const STAMP = path.join(ROOT, 'out', '.stamp');

export function fail(message) {
  console.error(message);
  process.exit(1);
}

function readJson(...steps) {
  try {
    return JSON.parse(readFileSync(path.join(ROOT, ...steps), 'utf8'));
  } catch {
    return null;
  }
}

/** The script behind a package's command. Running it with Node needs no shell, on any system. */
export function binOf(packageName, command = packageName) {
  const { bin } = readJson('node_modules', packageName, 'package.json');
  return path.join(ROOT, 'node_modules', packageName, typeof bin === 'string' ? bin : bin[command]);
}

function runQuietly(doing, command, args, options) {
  console.error(`${doing}…`);
  const { status, error, stdout, stderr } = spawnSync(command, args, { cwd: ROOT, maxBuffer: 1 << 26, ...options });
  if (status !== 0) fail(`${stdout ?? ''}${stderr ?? ''}${error?.message ?? ''}\n${doing} failed.`);
}

/** npm writes its record of node_modules last, so an install that was cut short has none. */
function isInstalled() {
  const installed = readJson('node_modules', '.package-lock.json')?.packages ?? {};
  return Object.entries(readJson('package-lock.json').packages).every(
    ([folder, { version, optional }]) =>
      folder === '' || optional || (installed[folder]?.version === version && existsSync(path.join(ROOT, folder))),
  );
}

function install() {
  // No scripts, so `prepare` cannot recurse. The other flags undo what a surrounding npm command may pass down.
  const args = 'ci --ignore-scripts --include=dev --include=optional --no-global --no-dry-run --no-audit --no-fund';
  const { npm_config_prefix, npm_config_local_prefix, npm_config_location, ...env } = process.env;
  const doing = "Installing Outrider's dependencies";
  if (env.npm_execpath?.endsWith('npm-cli.js')) {
    runQuietly(doing, process.execPath, [env.npm_execpath, ...args.split(' ')], { env });
  } else {
    runQuietly(doing, `npm ${args}`, [], { env, shell: true });
  }
}

function filesIn(folder) {
  return readdirSync(path.join(ROOT, folder), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(path.join(folder, entry.name)) : [path.join(folder, entry.name)],
  );
}

/** Hashes contents, not dates: switching branches changes dates, and unpacking an archive sets them back. */
function hashSources() {
  const hash = createHash('sha256');
  for (const file of [...BUILD_FILES, ...BUILD_FOLDERS.flatMap(filesIn)].sort()) {
    const absolute = path.join(ROOT, file);
    // An editor's lock file is a link to nothing.
    if (!TEST_CODE.test(file) && existsSync(absolute)) hash.update(`${file}\0`).update(readFileSync(absolute));
  }
  return hash.digest('hex');
}

function isBuilt(sources) {
  return existsSync(STAMP) && readFileSync(STAMP, 'utf8') === sources;
}

async function build(sources) {
  rmSync(STAMP, { force: true });
  const env = { ...process.env, NODE_ENV: 'production' };
  runQuietly('Building Outrider', process.execPath, [binOf('electron-vite'), 'build'], { env });
  // Imported late, because it needs installed packages.
  (await import('./manual.mjs')).buildManual(ROOT, path.join(ROOT, 'out/manual'));
  writeFileSync(STAMP, sources);
}

export async function prepareCheckout() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    fail(`Found Node ${process.versions.node}, expected 20.19 or later. Get it from https://nodejs.org`);
  }
  if (isInstalled() && isBuilt(hashSources())) return;
  await withLock(path.join(ROOT, '.build-lock'), async () => {
    if (!isInstalled()) install();
    const sources = hashSources();
    if (!isBuilt(sources)) await build(sources);
  });
}
