// `npm run study -- [PLAN...] [--quick]` runs the plans in resources/plans, and puts their charts and figures in docs/study.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fail, prepareCheckout, ROOT } from './lib/checkout.mjs';

const PLANS = path.join(ROOT, 'resources', 'plans');
/** Only shows that everything works, so it stays out of docs/. */
const QUICK = { headless: ['--seeds', '2', '--distance', '200'], rendered: ['--seeds', '2', '--duration', '3'] };

const words = process.argv.slice(2);
const isQuick = words.includes('--quick');
const known = readdirSync(PLANS).map((file) => path.basename(file, '.json'));
const asked = words.filter((word) => word !== '--quick');
const unknown = asked.find((name) => !known.includes(name));
if (unknown) fail(`Found plan "${unknown}", expected some of ${known.join(', ')}.`);

await prepareCheckout();
const { runnerImport } = await import('vite');
const { studyPage } = (await runnerImport(path.join(ROOT, 'scripts/reference/study-page.ts'))).module;
const { sweepInChromium } = await import('./lib/play-sweep.mjs');
const sweeps = path.join(ROOT, 'dist', isQuick ? 'study-quick' : 'study');
const published = isQuick ? path.join(sweeps, 'docs') : path.join(ROOT, 'docs', 'study');
const readJson = (...steps) => JSON.parse(readFileSync(path.join(...steps), 'utf8'));

/** Returns the exit code. */
async function runPlan(name) {
  const file = path.join(PLANS, `${name}.json`);
  const { rendered } = readJson(file);
  const size = isQuick ? QUICK[rendered ? 'rendered' : 'headless'] : [];
  const args = ['sweep', '--plan', file, '--out', path.join(sweeps, name), ...size];
  if (rendered) return sweepInChromium(args);
  return spawnSync(process.execPath, [path.join(ROOT, 'bin/outrider.js'), ...args], { stdio: 'inherit' }).status;
}

/** Replaces docs/study/NAME with each chart, and a page of the figures behind them. */
async function publish(name) {
  const [folder, target] = [path.join(sweeps, name), path.join(published, name)];
  const { page, pictures } = await studyPage(folder);
  rmSync(target, { recursive: true, force: true });
  mkdirSync(target, { recursive: true });
  for (const file of pictures) copyFileSync(path.join(folder, 'charts', file), path.join(target, file));
  writeFileSync(path.join(target, 'README.md'), page);
  return target;
}

for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n${name}`);
  const startMs = performance.now();
  if ((await runPlan(name)) !== 0) fail(`The plan ${name} did not finish. Its runs so far are in ${sweeps}.`);
  console.log(`Wrote ${await publish(name)}, after ${Math.round((performance.now() - startMs) / 1000)} s`);
}
