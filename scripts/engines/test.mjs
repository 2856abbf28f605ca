// Checks levels exported by real engines. Each has a wall across its right half only, so a wrong mirror shows.
// Needs Debian's blender, python3-numpy and godot3-server, and a build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ROOT } from '../lib/checkout.mjs';

const cwd = mkdtempSync(path.join(os.tmpdir(), 'outrider-engines-'));
const inRoot = (name) => path.join(ROOT, name);
// Blender takes the first Python on the PATH, and needs the system's.
const env = { ...process.env, PATH: `/usr/bin${path.delimiter}${process.env.PATH}` };
const run = (program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8' });

function check(file, centerX, expected) {
  const args = ['check', file, '--set', `scanner.centerX=${centerX}`, '--json'];
  const [{ corridor, track, warnings }] = JSON.parse(run(process.execPath, inRoot('bin/outrider.js'), ...args)).courses;
  assert.deepEqual({ file, corridor, track, warnings }, { file, ...expected, warnings: [] });
  console.log(`${file}: the corridor at x = ${centerX} is ${corridor}, and the track ${track}`);
}

try {
  run('blender', '--background', '--python-exit-code', '1', '--python', inRoot('scripts/engines/level.py'));
  writeFileSync(path.join(cwd, 'project.godot'), 'config_version=4\n');
  // The second is made of CSG shapes, and a grid map that a script fills.
  for (const name of ['level', 'built']) {
    copyFileSync(inRoot(`scripts/engines/${name}.tscn`), path.join(cwd, `${name}.tscn`));
    run(
      'godot3-server',
      '--path',
      '.',
      '-s',
      inRoot('examples/godot3-export.gd'),
      `res://${name}.tscn`,
      `${name}.gltf`,
    );
  }

  for (const file of ['blender.glb', 'blender.gltf', 'level.gltf', 'built.gltf']) {
    check(file, -3, { corridor: 'passable', track: 'passable' });
    check(file, 3, { corridor: 'impassable', track: 'passable' });
  }
  check('blender-hole.glb', -3, { corridor: 'impassable', track: 'impassable' });
} finally {
  rmSync(cwd, { recursive: true });
}
