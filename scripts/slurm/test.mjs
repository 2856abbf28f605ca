// `npm run test:slurm`: installs Slurm if need be, starts a cluster of one node, runs sweeps on it, and stops it.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { prepareCheckout, ROOT } from '../lib/checkout.mjs';
import { installSlurm, MAX_ARRAY_SIZE, withCluster } from './cluster.mjs';

const PLAN = ['--vary', 'spawner.density=10,50', '--vary', 'spawner.xRange=[-9,9],[-7,10]', '--distance', '300'];
/** What a shell, or Slurm's own patterns for file names, would act on. */
const AWKWARD_NAME = `it's "a" $(touch ran) \`touch ran\` 100%j é;\n#SBATCH --hold`;

await prepareCheckout();
installSlurm();
const { withoutTimings, writeFlakyGenerator } = await import('../lib/sweep-files.mjs');
const scratch = mkdtempSync(path.join(os.tmpdir(), 'outrider-slurm-'));

async function testAgainst({ env, slurm, addresses }) {
  const cwd = path.join(scratch, 'shared');
  mkdirSync(cwd);

  function sweep(expectedStatus, ...args) {
    const command = [path.join(ROOT, 'bin/outrider.js'), 'sweep', '--json', ...args];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { cwd, env, encoding: 'utf8' });
    assert.equal(status, expectedStatus, stderr);
    return JSON.parse(stdout);
  }

  function check(title, test) {
    test();
    console.log(`✓ ${title}`);
  }

  console.log(`${slurm('sbatch', '--version')}, listening on ${addresses.join(' and ')}`);
  const folder = path.join(cwd, AWKWARD_NAME);
  const onCluster = ['--out', folder, '--slurm'];
  const logsIn = (sweepFolder) => readdirSync(path.join(sweepFolder, 'slurm')).filter((name) => name.endsWith('.log'));
  let jobId;

  check('an option that sbatch refuses is reported, and nothing is queued', () => {
    const { error } = sweep(2, ...PLAN, '--seeds', '2', ...onCluster, '--', '--partition=nowhere');
    assert.match(error.message, /sbatch failed.*nowhere/s);
    assert.equal(slurm('squeue', '--noheader'), '');
    assert.deepEqual(readdirSync(path.join(folder, 'slurm')), []);
  });

  check("more runs than MaxArraySize fit into one array, which has the user's options", () => {
    const options = ['--hold', '-p', 'other', '--job-name=my study', '--time=7'];
    const { status, slurm: job } = sweep(0, ...onCluster, '--no-wait', '--', ...options);
    assert.deepEqual([status, job.submitted, job.tasks], ['queued', 8, MAX_ARRAY_SIZE]);
    const tasks = slurm('squeue', '--noheader', '--array', '--format=%P|%j|%l').split('\n');
    assert.deepEqual(tasks, Array(MAX_ARRAY_SIZE).fill('other|my study|7:00'));
    jobId = job.jobId;
  });

  check('what is still queued is not submitted again', () => {
    const { slurm: job } = sweep(0, ...onCluster, '--no-wait');
    assert.deepEqual([job.jobId, job.submitted, job.alreadyQueued], [null, 0, 8]);
  });

  check('the runs of a cancelled task are submitted again, and no others', () => {
    slurm('scancel', `${jobId}_4`);
    const { slurm: job } = sweep(0, ...onCluster, '--no-wait');
    assert.deepEqual([job.submitted, job.alreadyQueued], [2, 6]);
  });

  check('it waits for both jobs, and gathers', () => {
    slurm('scontrol', 'release', jobId);
    assert.equal(sweep(0, ...onCluster).status, 'complete');
    assert.equal(logsIn(folder).length, MAX_ARRAY_SIZE - 1 + 2);
    assert.ok(existsSync(path.join(folder, 'report.pdf')));
    assert.deepEqual(readdirSync(cwd), [AWKWARD_NAME]);
  });

  check('more seeds extend it, several runs to a task', () => {
    const { slurm: job } = sweep(0, ...onCluster, '--seeds', '3', '--runs-per-task', '4', '--jobs', '1', '--', '-c2');
    assert.deepEqual([job.submitted, job.tasks], [4, 1]);
  });

  check('a run that fails is reported, the others go on, and only it is tried again', () => {
    const generator = writeFlakyGenerator(cwd);
    const args = ['--generator', generator.file, '--vary', 'generator.params.flaky=false,true', '--seeds', '1'];
    const { runs, failures } = sweep(1, ...args, '--distance', '100', '--out', 'flaky', '--slurm');
    assert.deepEqual([runs.finished, failures.map(({ cell }) => cell)], [1, [2]]);
    generator.mend();
    assert.equal(sweep(0, '--out', 'flaky', '--slurm').slurm.submitted, 1);
  });

  check('a moved sweep holds no absolute path, and repeats without its originals', () => {
    const original = path.join(cwd, 'slalom.mjs');
    copyFileSync(path.join(ROOT, 'examples/slalom.mjs'), original);
    const [detector, metric] = ['full.py', 'count.py'].map((name) => path.join(cwd, name));
    writeFileSync(detector, 'def detect(stretch, world, params):\n    return True\n');
    writeFileSync(metric, 'def measure(tile, world, params):\n    return 7\n');
    const plugIns = ['--generator', original, '--detector', detector, '--metric', metric];
    const { cells } = sweep(0, ...plugIns, '--seeds', '2', '--distance', '100', '--out', 'first', '--slurm');
    assert.equal(cells[0].estimates['measures.count'].value, 7);
    assert.equal(cells[0].estimates['scoreboard.track.detectors.full.precision'].seeds, 2);
    for (const file of [original, detector, metric]) rmSync(file);
    const moved = path.join(cwd, 'moved');
    renameSync(path.join(cwd, 'first'), moved);
    const paths = [scratch, ROOT, process.execPath].flatMap((absolute) => ['-e', absolute]);
    assert.equal(spawnSync('grep', ['-rlF', ...paths, moved], { encoding: 'utf8' }).stdout, '');
    sweep(0, '--plan', 'moved/plan.json', '--out', 'repeat', '--slurm');
    assert.deepEqual(withoutTimings(path.join(cwd, 'repeat')), withoutTimings(moved));
  });

  check('runs.csv and cells.csv are those of a local sweep, timings aside', () => {
    sweep(0, ...PLAN, '--seeds', '3', '--jobs', '1', '--out', 'local');
    assert.equal(withoutTimings(folder).length, 12);
    for (const file of ['runs.csv', 'cells.csv']) {
      assert.deepEqual(withoutTimings(folder, file), withoutTimings(path.join(cwd, 'local'), file));
    }
  });

  check('a folder with a backslash in its name gets its log too', () => {
    sweep(0, '--seeds', '1', '--distance', '100', '--out', 'a\\b%a', '--slurm');
    const [log] = logsIn(path.join(cwd, 'a\\b%a'));
    assert.match(readFileSync(path.join(cwd, 'a\\b%a', 'slurm', log), 'utf8'), /Made 1 of 1 run/);
  });
}

// Ctrl-C reaches the command under test, whose failure then stops the cluster in good order.
process.on('SIGINT', () => {});
try {
  await withCluster(scratch, testAgainst);
  rmSync(scratch, { recursive: true });
} catch (error) {
  console.error(error, `\nThe cluster's files are in ${scratch}.`);
  process.exitCode = 1;
}
