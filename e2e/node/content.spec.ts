// Users' own content on the built command line. The manual's code blocks are run as they are printed.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { BIN, runOutrider, startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';
import { pdfText } from '../support/window';

const QUICK = ['--no-report', '--json', '--set', 'oracle.enabled=false', '--set', 'ground.enabled=false'];

function codeBlocks(page: string) {
  const text = readFileSync(path.join(ROOT, 'docs', page), 'utf8');
  return [...text.matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)].map(([, language, file, code]) => ({
    language,
    file,
    code,
  }));
}

// This is the only test that runs the whole benchmark, so it also holds reach to its targets.
test('the tutorial goes from an empty folder to a row on the leaderboard', async ({ folder }) => {
  test.slow();
  const printed = [];
  for (const { language, file, code } of codeBlocks('tutorial.md')) {
    if (language === 'python') writeFileSync(path.join(folder, file), code);
    else {
      const args = [...code.trim().split(' ').slice(1), '--json'];
      const { status, stdout, stderr } = await startOutrider(args, folder).exited;
      expect(status, `${code}${stderr}`).toBe(0);
      printed.push(JSON.parse(stdout));
    }
  }
  const [low, raised] = [printed[0], printed[1].sessions[0]].map(
    ({ scoreboard }) => scoreboard.corridor.detectors.lanes,
  );
  expect(raised.falsePositives).toBeLessThan(low.falsePositives);
  expect(raised.falseNegatives).toBeGreaterThan(low.falseNegatives);
  expect(await pdfText(path.join(folder, 'first/report.pdf'))).toContain('lanes');

  const { stretches, detectors } = printed[2];
  expect(stretches).toBeGreaterThanOrEqual(2000);
  expect(detectors.lanes.microsPerKm).toBeGreaterThan(0);
  for (const scope of ['corridor', 'track']) {
    for (const rate of ['precision', 'recall']) {
      expect(detectors.reach[scope][rate].value, `${rate}, ${scope}`).toBeGreaterThanOrEqual(0.95);
      expect(detectors.lanes[scope][rate].value, `${rate}, ${scope}`).toBeGreaterThan(0);
    }
  }
  expect(await pdfText(path.join(folder, 'results/leaderboard.pdf'))).toContain('lanes');
});

test('the Python example prints what the manual says', async ({ folder }) => {
  test.skip(process.platform === 'win32', 'It puts a shell script on the PATH.');
  const [script, output] = codeBlocks('courses.md').filter(({ language }) => language !== 'sh');
  mkdirSync(path.join(folder, 'bin'));
  writeFileSync(path.join(folder, 'bin/outrider'), `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`);
  chmodSync(path.join(folder, 'bin/outrider'), 0o755);
  const env = { ...process.env, PATH: path.join(folder, 'bin') + path.delimiter + process.env.PATH };
  expect(execFileSync('python3', ['-c', script.code], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' })).toBe(
    output.code,
  );
});

for (const [what, tile, fault, message] of [
  ['throws', 2, 'throw new Error("no room");', 'threw Error: no room (bad.mjs, line 3)'],
  ['hangs', 9, 'for (;;);', 'gave no answer in 2 s'],
  ['exits', 1, 'process.exit(0);', 'process.exit(0)'],
  ['returns nonsense', 9, 'return { obstacles: [{ position: [NaN, 0, 0] }] };', 'position[0]: found NaN'],
]) {
  test(`a generator that ${what} stops the session at its tile, and leaves a log that stands alone`, async ({
    folder,
  }) => {
    const file = path.join(folder, 'bad.mjs');
    writeFileSync(
      file,
      `export default { generate(tile) {\nconsole.log("noise");\nif (tile.index === ${tile}) ${fault}\nreturn {}; } };`,
    );
    const run = runOutrider(
      ['run', '--generator', file, '--set', 'generator.timeout=2', '--out', 'run', ...QUICK],
      folder,
    );
    const { error } = JSON.parse(run.stdout);
    expect([run.status, error.message]).toEqual([2, expect.stringContaining(`bad.mjs, tile ${tile} `)]);
    expect(error.message).toContain(message);
    if (what !== 'throws' && what !== 'hangs') return;
    rmSync(file);
    expect(JSON.parse(runOutrider(['summary', 'run', '--json'], folder).stdout).endReason).toBe('error');
    expect(runOutrider(['verify', 'run'], folder).status).toBe(0);
  });
}
