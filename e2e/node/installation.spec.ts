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

test('a copy installed from npm pack runs a session and writes its PDF', async ({ folder }) => {
  const [{ filename }] = JSON.parse(await shell(`npm pack --json --pack-destination "${folder}"`, ROOT));
  writeFileSync(path.join(folder, 'package.json'), '{}');
  await shell(`npm install ./${filename} --omit=optional --prefer-offline --no-audit --no-fund`, folder);
  expect(existsSync(path.join(folder, 'node_modules/outrider/src'))).toBe(false);
  const summary = JSON.parse(await shell('npm exec --offline -- outrider run --distance 100 --out run --json', folder));
  expect(summary.status).toBe('complete');
  expect(readFileSync(path.join(folder, 'run/report.pdf'), 'latin1')).toMatch(/^%PDF-[\s\S]*%%EOF\s*$/);
});
