import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { readCsv, withoutTimings, writeFlakyGenerator } from '../../scripts/lib/sweep-files.mjs';
import { jsonOf, startOutrider } from '../support/cli';
import { expect, test } from '../support/scratch';

const SETTINGS = '--set terrain.maxAhead=400 --set navigation.ahead=300 --distance 100';
const PLAN = `sweep ${SETTINGS} --vary spawner.xRange=[-9,9],[-7,10] --seeds 4`;

const finishedIn = (sweep) => (existsSync(path.join(sweep, 'runs')) ? readdirSync(path.join(sweep, 'runs')) : []);
const logsIn = (sweep, runs) => runs.map((run) => readFileSync(path.join(sweep, 'runs', run, 'session.jsonl'), 'utf8'));

test('the tables are the same with one job, and with two jobs that are stopped, killed and started twice', async ({
  folder,
}) => {
  const [plain, troubled] = ['plain', 'troubled'].map((name) => path.join(folder, name));
  expect(jsonOf(folder, `${PLAN} --jobs 1 --out plain`)).toMatchObject({ status: 'complete', runs: { finished: 8 } });

  async function interrupt(signal, jobs) {
    const before = finishedIn(troubled).length;
    const sweep = startOutrider(`sweep --plan plain/plan.json --jobs ${jobs} --out troubled`.split(' '), folder);
    await expect.poll(() => finishedIn(troubled).length, { intervals: [10], timeout: 120_000 }).toBeGreaterThan(before);
    return sweep.stop(signal);
  }
  // Windows has no signal that a process can catch.
  if (process.platform !== 'win32') {
    expect(await interrupt('SIGINT', 1)).toMatchObject({ status: 130, stdout: expect.stringContaining('To resume') });
  }
  await interrupt('SIGKILL', 1);
  const kept = finishedIn(troubled);
  expect(kept.length).toBeLessThan(8);
  const keptLogs = logsIn(troubled, kept);
  const copies = [1, 2].map(
    (jobs) => startOutrider(['sweep', '--out', 'troubled', '--jobs', String(jobs)], folder).exited,
  );
  expect(await Promise.all(copies)).toMatchObject([{ status: 0 }, { status: 0 }]);

  expect(logsIn(troubled, kept)).toEqual(keptLogs);
  expect(readdirSync(path.join(troubled, 'working'))).toEqual([]);
  for (const file of ['runs.csv', 'cells.csv'])
    expect(withoutTimings(troubled, file)).toEqual(withoutTimings(plain, file));

  const alone = jsonOf(folder, `run ${SETTINGS} --set spawner.xRange=[-7,10] --seed 3 --no-report`);
  expect(readCsv(plain, 'runs.csv')[6]).toMatchObject({
    'set.spawner.xRange': '[-7,10]',
    seed: '3',
    digest: alone.digest,
    'metrics.objectsPerTile': String(alone.metrics.objectsPerTile),
    'oracle.corridor.passable': String(alone.oracle.corridor.passable),
  });
});

test('a failed run is reported, the rest go on, and the next start tries it again', ({ folder }) => {
  const generator = writeFlakyGenerator(folder);
  const command = `sweep ${SETTINGS} --generator flaky.mjs --vary generator.params.flaky=true,false --seeds 1 --jobs 1 --out s`;
  expect(jsonOf(folder, command, 1)).toMatchObject({
    status: 'incomplete',
    failures: [{ cell: 1, seed: 1, message: expect.stringContaining('out of luck') }],
  });
  expect(readCsv(folder, 's', 'runs.csv').map((run) => run.cell)).toEqual(['2']);
  generator.mend();
  expect(jsonOf(folder, 'sweep --out s')).toMatchObject({ status: 'complete', runs: { resumed: 1 }, failures: [] });
});

test('a bad sweep is refused before anything is written', ({ folder }) => {
  const refusal = (options, env) => jsonOf(folder, `sweep --out s ${options}`, 2, env).error.message;
  expect(refusal('--vary spawner.densty=1,2')).toMatch(/Did you mean "spawner.density"/);
  expect(refusal('--vary spawner.density=0:100:0.5 --vary player.runSpeed=1:200:1')).toMatch(/grid is too large/);
  expect(refusal('--slurm', { PATH: folder })).toMatch(/found no sbatch/);
  expect(readdirSync(folder)).toEqual([]);
});
