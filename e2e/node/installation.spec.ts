import { exec } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { expect, test } from '../support/scratch';

async function shell(command: string, cwd: string) {
  // What `npm test` passes down would point the inner npm at the checkout.
  const { npm_config_local_prefix, INIT_CWD, ...env } = process.env;
  return (await promisify(exec)(command, { cwd, env })).stdout;
}

test('npm start prints only JSON, and reads paths from where it was typed', async ({ folder }) => {
  writeFileSync(path.join(folder, 'coarse.json'), '{"scanner.rowGap": 5}');
  const stdout = await shell(`npm --prefix "${ROOT}." start --silent -- structure --config coarse.json --json`, folder);
  expect(JSON.parse(stdout).rowsPerSegment).toBe(3);
});

test('npm start refuses to run without the flags that npm took', async ({ folder }) => {
  await expect(shell(`npm --prefix "${ROOT}." start --silent structure --preset=dense`, folder)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm kept --preset for itself'),
  });
});

test('a copy installed from npm pack runs a session and writes its PDF', async ({ folder }) => {
  const [{ filename }] = JSON.parse(await shell(`npm pack --json --pack-destination "${folder}"`, ROOT));
  writeFileSync(path.join(folder, 'package.json'), '{}');
  await shell(`npm install ./${filename} --omit=optional --prefer-offline --no-audit --no-fund`, folder);
  expect(existsSync(path.join(folder, 'node_modules/outrider/src'))).toBe(false);
  const shipped = (file: string) => readFileSync(path.join(folder, 'node_modules/outrider', file), 'utf8');
  expect(shipped('LICENSE') + shipped('CITATION.cff')).toMatch(/MIT License.*cff-version/s);
  // From the page, main, a style sheet and node_modules; and no tool that is only for development.
  const notices = shipped('out/THIRD-PARTY-NOTICES.txt');
  for (const text of ['three.js authors', 'commander', 'SIL OPEN FONT', 'Bitstream']) expect(notices).toContain(text);
  expect(notices).not.toMatch(/^vitest /m);
  const summary = JSON.parse(await shell('npm exec --offline -- outrider run --distance 100 --out run --json', folder));
  expect(summary.status).toBe('complete');
  expect(readFileSync(path.join(folder, 'run/report.pdf'), 'latin1')).toMatch(/^%PDF-[\s\S]*%%EOF\s*$/);
});
