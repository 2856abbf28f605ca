// Ctrl-C and SIGTERM on the built command line, and the limits on a user's plug-ins.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { jsonOf, runOutrider, startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

test.skip(process.platform === 'win32', 'Windows cannot send these signals.');

/** One segment's scan takes minutes. */
const SLOW_SCAN = '--preset paper --set scanner.xStep=0.005 --set scanner.rowGap=0.01 --set scanner.width=100'.split(
  ' ',
);
const QUICK = '--no-report --json --distance 100 --set oracle.enabled=false --set ground.enabled=false'.split(' ');
const STOPPED = { error: { code: 'cancelled', message: 'Stopped before the end.' } };

/** Writes a generator whose `generate` has this body, and returns the options that name it. */
function generator(folder, body, atLoad = '') {
  const imports = 'import fs from "node:fs"; import cp from "node:child_process";';
  const code = `${imports} ${atLoad}\nexport default { generate(tile) { ${body}; return {}; } };`;
  writeFileSync(path.join(folder, 'own.mjs'), code);
  return ['--generator', 'own.mjs'];
}

/** Starts a program of its own, prints both process ids, and hangs. */
const HANG = `const { pid } = cp.spawn('sleep', ['100']); fs.writeSync(2, 'pids ' + process.pid + ',' + pid + '\\n'); for (;;);`;

async function pidsOf(command) {
  return (await command.printed('stderr', /(?<=pids ).*(?=\n)/)).split(',');
}

/** A zombie has ended, and only waits for its parent to notice. */
function running(pids) {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' }).split('\n');
  return rows.map((row) => row.trim().split(/ +/)).filter(([pid, state]) => pids.includes(pid) && state[0] !== 'Z');
}

async function stopTwice(command, signal) {
  void command.stop(signal);
  await command.printed('stderr', signal === 'SIGINT' ? /Stopping\. Press Ctrl-C again/ : /Send SIGTERM again/);
  return command.stop(signal);
}

test('a second signal ends a run in the middle of a scan, and its log opens', async ({ folder }) => {
  const run = startOutrider(['run', ...SLOW_SCAN, '--set', 'aerial.offset=0', '--out', 'run', '--json'], folder);
  const log = path.join(folder, 'run/session.jsonl');
  await expect.poll(() => existsSync(log) && readFileSync(log, 'utf8'), { timeout: 30_000 }).toContain('\n');
  const { status, stdout } = await stopTwice(run, 'SIGINT');
  expect(JSON.parse(stdout)).toEqual(STOPPED);
  // A thread that is slow to end is ended by SIGINT itself, which leaves no exit code.
  expect([130, null]).toContain(status);
  expect(readdirSync(path.join(folder, 'run'))).toEqual(['session.jsonl']);
  expect(jsonOf(folder, 'summary run').status).toBe('interrupted');
});

test('the first signal ends a command that has nothing to finish, even one that waits on a pipe', async ({
  folder,
}) => {
  mkdirSync(path.join(folder, 'courses'));
  writeFileSync(path.join(folder, 'courses/a.json'), '{}');
  writeFileSync(path.join(folder, 'courses/b.csv'), 'x,y,z,width,height,depth\n0,1,900,1,2,1');
  execFileSync('mkfifo', [path.join(folder, 'pipe.json')]);
  for (const second of ['courses/b.csv', 'pipe.json']) {
    const check = startOutrider(['check', 'courses/a.json', second, ...SLOW_SCAN, '--json'], folder);
    await check.printed('stderr', /a\.json/);
    const ended = await check.stop('SIGTERM');
    expect(JSON.parse(ended.stdout)).toEqual(STOPPED);
    expect([130, null]).toContain(ended.status);
  }
});

test('no process outlasts a run that is stopped or killed while its generator hangs', async ({ folder }) => {
  const options = [...generator(folder, HANG), '--set', 'generator.timeout=3600', ...QUICK];
  for (const stop of [(run) => stopTwice(run, 'SIGTERM'), (run) => run.stop('SIGKILL')]) {
    const run = startOutrider(['run', ...options], folder);
    const pids = await pidsOf(run);
    expect(running(pids)).toHaveLength(2);
    await stop(run);
    await expect.poll(() => running(pids)).toEqual([]);
  }
});

test('one signal ends a Python detector that hangs, and the session is kept', async ({ folder }) => {
  const code = `import os, subprocess
def detect(stretch, world, params):
    child = subprocess.Popen(["sleep", "100"])
    print(f"pids {os.getpid()},{child.pid}")
    child.wait()`;
  writeFileSync(path.join(folder, 'own.py'), code);
  const run = startOutrider(['run', '--detector', 'own.py', '--set', 'generator.timeout=3600', ...QUICK], folder);
  const pids = await pidsOf(run);
  expect(running(pids)).toHaveLength(2);
  const stopped = run.stop('SIGINT');
  await expect.poll(() => running(pids)).toEqual([]);
  const { status, stdout } = await stopped;
  const summary = { status: 'complete', scorers: { detectors: { own: { answered: 0, error: null } } } };
  expect([status, JSON.parse(stdout)]).toMatchObject([130, summary]);
});

test('a stopped sweep leaves no process and no half-made run', async ({ folder }) => {
  const options = [...generator(folder, HANG), '--set', 'generator.timeout=3600', '--seeds', '1', '--out', 'sweep'];
  const sweep = startOutrider(['sweep', ...options], folder);
  const pids = await pidsOf(sweep);
  expect(await sweep.stop('SIGINT')).toMatchObject({ status: 130, stderr: expect.stringContaining('Stopping.') });
  expect(readdirSync(path.join(folder, 'sweep/working'))).toEqual([]);
  await expect.poll(() => running(pids)).toEqual([]);
});

test('whatever a generator prints goes to standard error', ({ folder }) => {
  const body = `fs.writeSync(1, 'raw '); cp.execSync('echo child', { stdio: 'inherit' }); console.log('logged ' + tile.index)`;
  const { status, stdout, stderr } = runOutrider(['run', ...generator(folder, body), ...QUICK], folder);
  expect([status, JSON.parse(stdout).status]).toEqual([0, 'complete']);
  expect(stderr).toContain('raw child\nlogged 1\n');
});

for (const [what, body, atLoad, message] of [
  [
    'keeps typed arrays',
    'for (let i = 0; i < 24; i++) kept.push(new Uint8Array(2 ** 26).fill(1))',
    'const kept = [];',
    'used more than 1 GiB',
  ],
  ['returns too much', `return { obstacles: [{ name: 'x'.repeat(2 ** 25) }] }`, '', 'gave 33 MiB of data'],
  ['kills its process', `process.kill(process.pid, 'SIGKILL')`, '', 'its process ended with SIGKILL'],
  ['hangs while loading', '', 'for (;;);', 'gave no answer in 1 s while loading'],
]) {
  test(`a generator that ${what} is ended, and named`, ({ folder }) => {
    const timeout = `generator.timeout=${body ? 100 : 1}`;
    const { status, stdout } = runOutrider(
      ['run', ...generator(folder, body, atLoad), '--set', timeout, ...QUICK],
      folder,
    );
    expect([status, JSON.parse(stdout).error.message]).toEqual([2, expect.stringMatching(`own.mjs.* ${message}`)]);
  });
}
