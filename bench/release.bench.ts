// Whole commands, against the first release. OUTRIDER_RELEASE may name a built checkout of it.
// OUTRIDER_CASES, such as "small,long", chooses what is measured.
import { execFileSync, execSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { sum } from '../src/core/analysis/statistics';
import { BUILT } from '../src/main/installation';
import type { Benchmark, Measurement } from './benchmark';
import { describeUsage, measureCommand, type Usage } from './command';

const RELEASE = 'f9d7869';
const PLANTED = process.env.OUTRIDER_PLANTED ?? path.join(BUILT.root, '../shared/levels/planted');
/** The release's own, so that both sides can read them. */
const EXAMPLES = 'resources/courses';
/** 500 MB. */
const MAX_PLANTED_MIB = 476;

interface Case {
  what: string;
  /** Their times are added up. */
  commands(release: string): string[][];
  rounds: number;
  atLeast: number;
  maxMiB?: number;
}

const run = (...args: string[]): string[][] => [['run', '--no-report', ...args]];

const CASES: Record<string, Case> = {
  planted: {
    what: 'check on the planted levels',
    commands: () => [['check', PLANTED]],
    rounds: 2,
    atLeast: 5,
    maxMiB: MAX_PLANTED_MIB,
  },
  small: {
    what: 'check on each example course in turn',
    commands: (release) =>
      readdirSync(path.join(release, EXAMPLES)).map((name) => ['check', path.join(release, EXAMPLES, name)]),
    rounds: 2,
    atLeast: 2,
  },
  dense: {
    what: '3 km of dense, with the oracle',
    commands: () => run('--preset', 'dense', '--distance', '3000'),
    rounds: 2,
    atLeast: 3,
  },
  long: {
    what: '40 km of default, without oracle or scenery',
    commands: () => run('--distance', '40000', '--set', 'oracle.enabled=false', '--set', 'scenery.enabled=false'),
    rounds: 3,
    atLeast: 1.6,
  },
};

function buildRelease(scratch: string): string {
  const [root, archive] = [mkdtempSync(path.join(scratch, 'release-')), path.join(scratch, 'release.tar')];
  execFileSync('git', ['archive', '--output', archive, RELEASE], { cwd: BUILT.root });
  execFileSync('tar', ['-xf', archive], { cwd: root });
  execSync('npm run build', { cwd: root, stdio: ['ignore', 'ignore', 'inherit'] });
  return root;
}

/** The fastest round on each side. The sides take turns, so that background load affects both alike. */
function takeTurns(args: string[], roots: string[], rounds: number, scratch: string): Usage[] {
  const out = (): string[] => (args[0] === 'run' ? ['--out', mkdtempSync(path.join(scratch, 'run-'))] : []);
  const tries = Array.from({ length: rounds }, () => roots.map((root) => measureCommand([...args, ...out()], root)));
  return roots.map((_, side) => {
    const own = tries.map((round) => round[side]).sort((a, b) => a.seconds - b.seconds);
    return { ...own[0], peakMiB: Math.max(...own.map(({ peakMiB }) => peakMiB)) };
  });
}

function measure(measured: Case, release: string, scratch: string): Measurement[] {
  const { what, commands, rounds, atLeast, maxMiB } = measured;
  const results = commands(release).map((args) => takeTurns(args, [release, BUILT.root], rounds, scratch));
  const [before, now] = [0, 1].map((side) => ({
    seconds: sum(results.map((usages) => usages[side].seconds)),
    cpuSeconds: sum(results.map((usages) => usages[side].cpuSeconds)),
    peakMiB: Math.max(...results.map((usages) => usages[side].peakMiB)),
  }));
  const basis = `${describeUsage(before)} then, ${describeUsage(now)} now; the best of ${rounds} on each side`;
  const speed = { what: `Speed of ${what}`, value: before.seconds / now.seconds, unit: '×', atLeast, basis };
  const memory = { what: 'Its peak memory', value: now.peakMiB, unit: ' MiB', atMost: maxMiB, basis: 'All threads' };
  return maxMiB ? [speed, memory] : [speed];
}

export const benchmark: Benchmark = {
  title: `Whole commands, against commit ${RELEASE}`,
  long: true,
  async run({ quick, scratch }) {
    const asked = process.env.OUTRIDER_CASES?.split(',') ?? (quick ? ['small'] : Object.keys(CASES));
    const unknown = asked.find((name) => !(name in CASES));
    if (unknown) throw new Error(`Found case "${unknown}", expected some of ${Object.keys(CASES).join(', ')}.`);
    const release = process.env.OUTRIDER_RELEASE ?? buildRelease(scratch);
    return asked.flatMap((name) => {
      if (name !== 'planted' || existsSync(PLANTED)) return measure(CASES[name], release, scratch);
      console.log(
        `  The planted levels were NOT MEASURED: there is no ${PLANTED}. OUTRIDER_PLANTED names another folder.`,
      );
      return [];
    });
  },
};
