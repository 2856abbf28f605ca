// Makes the Debian package with dpkg-deb. electron-builder's own target needs a homepage and a download of fpm.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../lib/checkout.mjs';

/** Electron's other libraries come with these. Debian 13 and Ubuntu 24.04 added "t64" to some names. */
const DEPENDS = [
  'libgtk-3-0t64 | libgtk-3-0',
  'libasound2t64 | libasound2',
  'libnss3',
  'libgbm1',
  'libudev1',
  'xdg-utils',
];

const run = (command, ...args) => execFileSync(command, args, { encoding: 'utf8' }).trim();

/** Packs electron-builder's unpacked app and the files in ./deb into `outFolder`. Returns the package's path. */
export function buildDeb(appFolder, outFolder) {
  const { version, author, description } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const architecture = run('dpkg', '--print-architecture');
  const file = path.join(outFolder, `outrider-${version}-linux-${architecture}.deb`);
  const tree = mkdtempSync(path.join(outFolder, 'deb-'));
  const add = (source, target) => cpSync(source, path.join(tree, target), { recursive: true, verbatimSymlinks: true });
  try {
    add(path.join(import.meta.dirname, 'deb'), '.');
    add(appFolder, 'opt/Outrider');
    add(path.join(ROOT, 'resources/icon/icon.png'), 'opt/Outrider/icon.png');
    add(path.join(ROOT, 'LICENSE'), 'usr/share/doc/outrider-desktop/copyright');
    const control = {
      // Not "outrider", which is the command that npm installs, often in /usr/bin.
      Package: 'outrider-desktop',
      // To dpkg, "~" marks a prerelease.
      Version: version.replace('-', '~'),
      Architecture: architecture,
      Maintainer: author,
      'Installed-Size': Number.parseInt(run('du', '-sk', tree), 10),
      Depends: DEPENDS.join(', '),
      Section: 'science',
      Priority: 'optional',
      Description: description,
    };
    const lines = Object.entries(control).map(([field, value]) => `${field}: ${value}\n`);
    writeFileSync(path.join(tree, 'DEBIAN/control'), lines.join(''));
    // The builder's umask must not decide who can read the installed files.
    run('chmod', '-R', 'u=rwX,go=rX', tree);
    // Chromium uses this helper only where user namespaces are forbidden.
    chmodSync(path.join(tree, 'opt/Outrider/chrome-sandbox'), 0o4755);
    run('dpkg-deb', '--root-owner-group', '--build', tree, file);
    return file;
  } finally {
    rmSync(tree, { recursive: true });
  }
}
