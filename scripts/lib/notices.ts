// Writes the licences of the libraries and fonts that Outrider ships, as part of the build.
// Vite's own `build.license` would miss the workers' libraries, the fonts and the packages that are not bundled.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0]*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i;
const HEADING = `Outrider includes the following libraries and fonts, each under its own licence.
The desktop packages also include Electron and Chromium, whose notices are in LICENSES.chromium.html.`;

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

/** The packages that are installed beside the bundle. An optional one may be absent. */
function runtimePackages(): string[] {
  const packages: Record<string, Record<string, unknown>> = readJson('package-lock.json').packages;
  return Object.entries(packages)
    .filter(([folder, { dev }]) => folder && !dev && existsSync(folder))
    .map(([folder]) => path.resolve(folder));
}

function noticeOf(folder: string): string {
  const { name, version, author, license: stated } = readJson(path.join(folder, 'package.json'));
  // Old packages give an object here.
  const license = stated?.type ?? stated;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name))
    .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0) {
    if (!license) throw new Error(`${name} states no licence, so it cannot be shipped.`);
    const holder = author?.name ?? author ?? 'its authors';
    texts.push(`By ${holder}. Its package has no licence file: see https://spdx.org/licenses/${license}.html`);
  }
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

/** Give the same plugin to every build. Each adds its packages and rewrites `file`. */
export function notices(file: string): Plugin {
  const folders = new Set(runtimePackages());
  return {
    name: 'notices',
    generateBundle(_options, bundle) {
      for (const output of Object.values(bundle)) {
        for (const source of output.type === 'chunk' ? output.moduleIds : output.originalFileNames) {
          const folder = PACKAGE_FOLDER.exec(source.replaceAll('\\', '/'))?.[0];
          // An asset's source is relative to the build's root.
          if (folder) folders.add(path.resolve(this.environment.config.root, folder));
        }
      }
    },
    writeBundle() {
      const entries = [...new Set([...folders].map(noticeOf))].sort();
      writeFileSync(file, `${[HEADING, ...entries].join(`\n\n${'='.repeat(80)}\n`)}\n`);
    },
  };
}
