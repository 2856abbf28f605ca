// Downloads Electron's program with its package's installer. The package is never imported: that would start a download.
import { execFile } from 'node:child_process';
import { accessSync, constants, cpSync, existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';
import envPaths from 'env-paths';
import { killOnStop } from '../leftovers';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const NETWORK_ERROR = /fetch failed|ENOTFOUND|EAI_AGAIN|ECONN|ETIMEDOUT|HTTPError|certificate/;

export type Download = { file: string } | { unavailable: string };

function packageFolder(): string | null {
  try {
    return path.dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return null;
  }
}

function downloadedFile(folder: string): string | null {
  const pointer = path.join(folder, 'path.txt');
  const file = existsSync(pointer) && path.join(folder, 'dist', readFileSync(pointer, 'utf8'));
  return file && existsSync(file) ? file : null;
}

function adviceOnNode(): string {
  const [major, minor] = process.versions.node.split('.').map(Number);
  const isNewEnough = major > 22 || (major === 22 && minor >= 12);
  return isNewEnough ? '' : ` Its installer asks for Node 22.12 or later, and this is ${process.versions.node}.`;
}

/** The installer unpacks beside itself. After `sudo npm install --global` only root may write there. */
function unpackingFolder(installed: string): string {
  try {
    accessSync(installed, constants.W_OK);
    return installed;
  } catch {
    const { version } = JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8'));
    return path.join(envPaths('outrider', { suffix: '' }).cache, `electron-${version}`);
  }
}

async function runInstaller(installed: string, target: string): Promise<void> {
  if (target !== installed) cpSync(installed, target, { recursive: true });
  // A copy of the installer still loads its libraries from where npm put them.
  const libraries = createRequire(path.join(installed, 'install.js')).resolve.paths('@electron/get') ?? [];
  const running = promisify(execFile)(process.execPath, [path.join(target, 'install.js')], {
    env: { ...process.env, NODE_PATH: libraries.join(path.delimiter) },
    timeout: DOWNLOAD_TIMEOUT_MS,
  });
  killOnStop(running.child);
  await running;
}

function explain(error: Error & { stderr?: string; killed?: boolean }, target: string): string {
  const output = error.stderr || error.message;
  const cause = error.killed ? 'no answer' : (/^\w*Error.*$/m.exec(output)?.[0] ?? output.trim());
  return error.killed || NETWORK_ERROR.test(output)
    ? `its download failed (${cause}). Behind a proxy, set ELECTRON_GET_USE_PROXY=1.`
    : `it could not be installed in ${target} (${cause}).${adviceOnNode()}`;
}

/** Downloads only the first time. `installed` is the folder of the npm package. */
export async function downloadElectron(
  note: (message: string) => void,
  installed = packageFolder(),
): Promise<Download> {
  if (!installed) return { unavailable: `its package is not installed.${adviceOnNode()}` };
  const target = downloadedFile(installed) ? installed : unpackingFolder(installed);
  if (!downloadedFile(target)) {
    note('Downloading Electron, once. To do without it, use "outrider open --browser".');
    try {
      await runInstaller(installed, target);
    } catch (error) {
      return { unavailable: explain(error as Error, target) };
    }
  }
  const file = downloadedFile(target);
  return file ? { file } : { unavailable: `its program is missing from ${target}.` };
}
