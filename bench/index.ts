// `npm run bench -- [NAME...] [--quick]` runs bench/NAME.bench.ts and prints each figure beside its target.
// It exits with 1 if a target is missed at full size.
import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import type { Benchmark, Measurement } from './benchmark';

const FILES = import.meta.glob<{ benchmark: Benchmark }>('./*.bench.ts');

const isMet = ({ value, atMost = Infinity, atLeast = -Infinity }: Measurement): boolean =>
  value <= atMost && value >= atLeast;

function describe(measurement: Measurement): string {
  const { what, value, unit, atMost, atLeast, basis } = measurement;
  const figure = `${Number(value.toPrecision(3))}${unit}`;
  const bound = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : null;
  const target = bound ? ` (target ${bound}${unit}: ${isMet(measurement) ? 'met' : 'MISSED'})` : '';
  return `  ${what}: ${figure}${target}\n    ${basis}`;
}

const words = process.argv.slice(2);
const quick = words.includes('--quick');
const asked = words.filter((word) => word !== '--quick');
const loaders = new Map(Object.entries(FILES).map(([file, load]) => [path.basename(file, '.bench.ts'), load]));

const unknown = asked.find((name) => !loaders.has(name));
if (unknown) {
  console.error(`Found benchmark "${unknown}", expected some of ${[...loaders.keys()].join(', ')}.`);
  process.exit(2);
}

console.log(`${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${os.type()}, Node ${process.versions.node}`);
for (const [name, load] of loaders) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  const { benchmark } = await load();
  console.log(`\n${benchmark.title}`);
  if (benchmark.long && !quick && asked.length === 0) {
    console.log(`  Left out because it is long. Run it with: npm run bench -- ${name}`);
    continue;
  }
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'outrider-bench-'));
  try {
    for (const measurement of await benchmark.run({ quick, scratch })) {
      console.log(describe(measurement));
      if (!quick && !isMet(measurement)) process.exitCode = 1;
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
