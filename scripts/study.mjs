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
const { readCsv } = await import('./lib/sweep-files.mjs');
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

function estimateText(row, key) {
  if (row[key] === '') return 'undefined';
  const rounded = (column) => Number(Number(row[column]).toPrecision(4));
  const whole = (column) => Math.round(row[column]);
  return [
    String(rounded(key)),
    row[`${key}.low`] && `(${rounded(`${key}.low`)}–${rounded(`${key}.high`)})`,
    row[`${key}.total`] && `from ${whole(`${key}.count`)} ÷ ${whole(`${key}.total`)}`,
    row[`${key}.expected`] && `expected ${rounded(`${key}.expected`)}`,
  ]
    .filter(Boolean)
    .join(' ');
}

function markdownTable(rows) {
  const columns = Object.keys(rows[0]);
  const settings = columns.slice(1, columns.indexOf('runs'));
  const measures = columns.filter((column) => columns.includes(`${column}.low`));
  const lines = [
    [...settings, ...measures].map((column) => `\`${column}\``),
    [...settings, ...measures].map(() => '---'),
    ...rows.map((row) => [...settings.map((key) => row[key]), ...measures.map((key) => estimateText(row, key))]),
  ];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function method(folder, { seeds, distance, duration, rendered, started }) {
  const [run] = readdirSync(path.join(folder, 'runs'));
  const { hardware, display } = readJson(folder, 'runs', run, 'result.json');
  const drawing = rendered ? ` Drawn at ${rendered.width} × ${rendered.height} px by ${display.renderer}.` : '';
  return `${seeds} seeds of ${distance ? `${distance} m` : `${duration} s`} in each cell; 95% intervals in brackets. Outrider ${started.appVersion} on ${hardware.cpu}, ${hardware.cores} core${hardware.cores === 1 ? '' : 's'}, ${hardware.os}, ${hardware.runtime}.${drawing}`;
}

/** Replaces docs/study/NAME with each chart, and a page of the figures behind them. */
function publish(name) {
  const [folder, target] = [path.join(sweeps, name), path.join(published, name)];
  const plan = readJson(folder, 'plan.json');
  rmSync(target, { recursive: true, force: true });
  mkdirSync(target, { recursive: true });
  const page = [`# ${plan.name}`, `Written by \`npm run study -- ${name}\`. ${plan.description}`, method(folder, plan)];
  for (const file of readdirSync(path.join(folder, 'charts')).filter((one) => one.endsWith('.svg'))) {
    const chart = path.basename(file, '.svg');
    copyFileSync(path.join(folder, 'charts', file), path.join(target, file));
    page.push(`## ${chart}`, `![${chart}](${file})`);
    // A heat map shows the figures of a curve again.
    if (!chart.startsWith('heat-')) page.push(markdownTable(readCsv(folder, 'charts', `${chart}.csv`)));
  }
  writeFileSync(path.join(target, 'README.md'), `${page.join('\n\n')}\n`);
  return target;
}

for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n${name}`);
  const startMs = performance.now();
  if ((await runPlan(name)) !== 0) fail(`The plan ${name} did not finish. Its runs so far are in ${sweeps}.`);
  console.log(`Wrote ${publish(name)}, after ${Math.round((performance.now() - startMs) / 1000)} s`);
}
