// Finds Electron's program, or says why it cannot start here. Its package is never imported: that would start a download.
import { execFile, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { promisify } from 'node:util';

const DOWNLOAD_TIMEOUT_MS = 10 * 60_000;
const SETUID_BIT = 0o4000;

export type ElectronBinary = { file: string; args: string[] } | { unavailable: string };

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

async function obtain(note: (message: string) => void): Promise<ElectronBinary> {
  const folder = packageFolder();
  if (!folder) return { unavailable: `its package is not installed.${adviceOnNode()}` };
  if (!downloadedFile(folder)) {
    note('Downloading Electron, once. To do without it, use "outrider open --browser".');
    try {
      await promisify(execFile)(process.execPath, [path.join(folder, 'install.js')], { timeout: DOWNLOAD_TIMEOUT_MS });
    } catch (error) {
      const cause = /^\w*Error.*$/m.exec((error as { stderr?: string }).stderr ?? '')?.[0] ?? 'no answer';
      return {
        unavailable: `its download failed (${cause}).${adviceOnNode()} Behind a proxy, set ELECTRON_GET_USE_PROXY=1.`,
      };
    }
  }
  const file = downloadedFile(folder);
  return file ? { file, args: [] } : { unavailable: `its program is missing from ${folder}.` };
}

/** Ubuntu 24.04 and later forbid the user namespaces that Chromium's sandbox needs, unless its helper belongs to root. */
function sandboxProblem(file: string): string | null {
  const helper = path.join(path.dirname(file), 'chrome-sandbox');
  const found = statSync(helper, { throwIfNoEntry: false });
  if (!found || (found.uid === 0 && found.mode & SETUID_BIT)) return null;
  const probe = spawnSync('unshare', ['-Ur', 'true']);
  if (probe.error || probe.status === 0) return null;
  return `this system blocks its sandbox. Run: sudo chown root "${helper}" && sudo chmod 4755 "${helper}". Or give it an AppArmor profile, or do without the sandbox by setting ELECTRON_DISABLE_SANDBOX=1.`;
}

export async function findElectron(note: (message: string) => void): Promise<ElectronBinary> {
  const { DISPLAY, WAYLAND_DISPLAY, OUTRIDER_ELECTRON, ELECTRON_DISABLE_SANDBOX } = process.env;
  const isLinux = process.platform === 'linux';
  if (isLinux && !DISPLAY && !WAYLAND_DISPLAY) {
    return { unavailable: 'there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set).' };
  }
  const binary = OUTRIDER_ELECTRON ? { file: OUTRIDER_ELECTRON, args: [] } : await obtain(note);
  if ('unavailable' in binary || !isLinux || ELECTRON_DISABLE_SANDBOX) return binary;
  // Chromium refuses to sandbox root, and checks before any of our code runs.
  if (process.getuid?.() === 0) return { ...binary, args: ['--no-sandbox'] };
  const problem = sandboxProblem(binary.file);
  return problem ? { unavailable: problem } : binary;
}
