// The command line after a kill, and in a folder that it may not write to.
import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { BIN, runOutrider, startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';
import { shortRun } from '../support/short-run';

const textOf = (file) => (existsSync(file) ? readFileSync(file, 'latin1') : '');

function findingsOf({ stdout }) {
  const { status, digest, oracle } = JSON.parse(stdout);
  return { status, digest, oracle };
}

const runWhole = (folder, out) => findingsOf(runOutrider([...shortRun(folder), '--no-report', '--out', out], folder));

test('a run that is killed after its log has ended loses no finding', async ({ folder }) => {
  const whole = runWhole(folder, 'whole');
  const verdicts = textOf(path.join(folder, 'whole/analysis.jsonl')).length;
  const phases = {
    oracle: (file) => textOf(file('session.jsonl')).includes('"type":"end"'),
    pdf: (file) => textOf(file('analysis.jsonl')).length >= verdicts,
  };
  for (const [phase, hasBegun] of Object.entries(phases)) {
    const file = (name) => path.join(folder, phase, name);
    const run = startOutrider([...shortRun(folder), '--out', phase], folder);
    await expect.poll(() => hasBegun(file), { intervals: [10], timeout: 120_000 }).toBe(true);
    await run.stop('SIGKILL');
    expect(textOf(file('report.pdf')), 'no PDF, or a whole one').toMatch(/^$|%%EOF\s*$/);
    expect(findingsOf(runOutrider(['summary', phase, '--json'], folder))).toEqual(whole);
  }
});

test('a read-only session is summarised, and what cannot be written there says so', ({ folder }) => {
  // Root ignores a folder's mode until it gives up the right to.
  const prefix = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : [];
  function run(...args) {
    const [program, ...rest] = [...prefix, process.execPath, ...args];
    return spawnSync(program, rest, { cwd: folder, encoding: 'utf8' });
  }
  test.skip(process.platform === 'win32' || run('-v').status !== 0, 'No folder can be made read-only here.');
  const [whole, session] = [runWhole(folder, 'kept'), path.join(folder, 'kept')];
  rmSync(path.join(session, 'analysis.jsonl'));
  chmodSync(session, 0o555);
  try {
    expect(findingsOf(run(BIN, 'summary', 'kept', '--json'))).toEqual(whole);
    expect(run(BIN, 'report', 'kept')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('report.pdf: permission is denied. --out can name another place.\n'),
    });
    expect(run(BIN, 'run', '--out', 'kept/new')).toMatchObject({
      status: 2,
      stderr: 'Error: Cannot make the folder kept/new: permission is denied.\n',
    });
    expect(readdirSync(session)).toEqual(['session.jsonl']);
  } finally {
    chmodSync(session, 0o755);
  }
});
