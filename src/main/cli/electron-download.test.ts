import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { downloadElectron } from './electron-download';

const NOBODY = 65_534;

/** Like Electron's package, it loads a library installed beside it and unpacks into its own folder. */
function installPackage(folder, library = 'module.exports = "the program";') {
  const files = {
    '@electron/get/index.js': library,
    'electron/package.json': '{"version": "45.0.0"}',
    'electron/install.js': `const fs = require('fs');
      const program = require('@electron/get');
      fs.mkdirSync(__dirname + '/dist');
      fs.writeFileSync(__dirname + '/dist/electron', program);
      fs.writeFileSync(__dirname + '/path.txt', 'electron');`,
  };
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, 'node_modules', name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
  return path.join(folder, 'node_modules/electron');
}

test('Electron is unpacked into its own package, once', async () => {
  const installed = installPackage(scratchFolder());
  const notes = [];
  const expected = { file: path.join(installed, 'dist/electron') };
  expect(await downloadElectron((note) => notes.push(note), installed)).toEqual(expected);
  expect(await downloadElectron((note) => notes.push(note), installed)).toEqual(expected);
  expect(notes).toHaveLength(1);
});

test.each([
  ['TypeError("fetch failed")', /^its download failed \(TypeError: fetch failed\)\. Behind a proxy/],
  [
    'Error("ENOSPC: no space left")',
    /^it could not be installed in .*electron \(Error: ENOSPC: no space left\)(?!.*proxy)/,
  ],
])('a proxy is blamed only for a fault of the network: %s', async (error, message) => {
  const installed = installPackage(scratchFolder(), `throw new ${error};`);
  expect((await downloadElectron(() => {}, installed)).unavailable).toMatch(message);
});

// It needs a package that belongs to another user.
test.runIf(process.platform === 'linux' && process.getuid() === 0)(
  "a package that belongs to root is unpacked into the user's cache",
  async () => {
    const folder = scratchFolder();
    chmodSync(folder, 0o777);
    installPackage(folder);
    const ssr = path.join(import.meta.dirname, 'electron-download.ts');
    await build({ configFile: false, logLevel: 'silent', ssr: { noExternal: true }, build: { ssr, outDir: folder } });
    writeFileSync(path.join(folder, 'package.json'), '{"type": "module"}');
    const script = `import('./electron-download.js').then((m) => m.downloadElectron(console.log)).then((d) => console.log(d.file))`;
    const options = { cwd: folder, env: { HOME: folder }, uid: NOBODY, gid: NOBODY, encoding: 'utf8' };
    const launch = () => spawnSync(process.execPath, ['-e', script], options).stdout;
    const program = path.join(folder, '.cache/outrider/electron-45.0.0/dist/electron');
    expect(launch()).toMatch(/^Downloading/);
    expect(readFileSync(program, 'utf8')).toBe('the program');
    expect(launch()).toBe(`${program}\n`);
  },
);
