import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extractText } from 'unpdf';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { BIN, jsonOf, runOutrider, startOutrider } from '../support/cli';
import { expect, test } from '../support/sample-session';

const AGENT_KEYS = ['segments', 'blocked', 'rays', 'maxRaysPerSegment'];
const SUMMARY_NUMBERS = [
  ...['seed', 'distance', 'seconds', 'tiles', 'objectsPlaced', 'objectsRemoved'],
  ...['aerial', 'ground'].flatMap((agent) => [
    ...AGENT_KEYS.map((key) => `${agent}.${key}`),
    `metrics.blockRate.${agent}`,
  ]),
  ...['removalRate', 'spawnYield', 'objectsPerTile', 'prefabEntropy', 'agentJaccard'].map((key) => `metrics.${key}`),
];

async function startLongRun(folder) {
  const outrider = startOutrider(['run', '--distance', '1e9', '--out', '.', '--no-report'], folder);
  const log = path.join(folder, 'session.jsonl');
  await expect.poll(() => existsSync(log) && readFileSync(log, 'utf8').includes('"chunk"')).toBe(true);
  return outrider;
}

test('run prints the documented keys, and summary computes the same from the log', ({ folder, sample }) => {
  const { files, ...summary } = sample.summary;
  expect(summary).toMatchObject({ scenario: 'runner', status: 'complete', endReason: 'distance', seed: 7 });
  expect(summary.digest).toMatch(/^[0-9a-f]{64}$/);
  for (const key of SUMMARY_NUMBERS) expect(summary).toHaveProperty(key, expect.any(Number));
  for (const key of ['sessionId', 'oracle', 'scenery']) expect(summary).toHaveProperty(key);
  expect(statSync(files.report).size).toBeGreaterThan(0);
  sample.copyTo(folder);
  expect(jsonOf(folder, 'summary session.jsonl')).toEqual(summary);
  const { stdout } = runOutrider(['summary', folder]);
  expect(stdout).toContain(summary.digest);
  expect(stdout).toMatch(/Block rate, aerial +[\d.]+%/);
});

test('by default run takes seed 1 for 2 km in a new folder, and a course to its end', ({ folder }) => {
  const plain = jsonOf(folder, 'run --no-report');
  expect([plain.seed, Math.floor(plain.distance)]).toEqual([1, 2000]);
  expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\d{4}-\d\d-\d\d-\d{6}-default-seed-1$/)]);
  expect(readdirSync(path.dirname(plain.files.log)).sort()).toEqual(['analysis.jsonl', 'session.jsonl']);

  const course = readFileSync(path.join(ROOT, 'resources/courses/wall.json'), 'utf8');
  writeFileSync(path.join(folder, 'wall.json'), `\uFEFF${course}`, 'utf16le');
  const onCourse = jsonOf(folder, 'run --course wall.json --no-report');
  expect(onCourse.endReason).toBe('course-end');
  expect(onCourse.ground.blocked).toBeGreaterThan(0);
});

test('structure gives the known answers, and later settings win', ({ folder }) => {
  expect(jsonOf(folder, 'structure')).toMatchObject({
    cells: 18,
    candidateCells: 14,
    maxObjectsPerTile: 8,
    saturationDensity: expect.closeTo(44.44, 1),
    expectedObjectsPerTile: expect.closeTo(5, 3),
    rowsPerSegment: 21,
    raysPerRow: 44,
    maxRaysPerSegment: 924,
    segmentsPerTile: 10,
  });
  const config = { preset: 'dense', scanner: { rowGap: 1, xStep: 1 }, 'aerial.offset': 700 };
  writeFileSync(path.join(folder, 'c.json'), JSON.stringify(config));
  const { stdout, stderr } = runOutrider(
    ['structure', '--set', 'scanner.rowGap=2', '--config', 'c.json', '--json'],
    folder,
  );
  expect(JSON.parse(stdout)).toMatchObject({ candidateCells: 18, raysPerRow: 4, rowsPerSegment: 6 });
  expect(stderr).toContain('Warning: aerial.offset (700 m) lies outside the baked window');
});

test('report and export write their files', async ({ folder, sample }) => {
  sample.copyTo(path.join(folder, 'run'));
  const { file } = jsonOf(folder, 'report run --out papers/one.pdf');
  expect(file).toBe(path.join(folder, 'papers/one.pdf'));
  const { text } = await extractText(new Uint8Array(readFileSync(file)), { mergePages: true });
  expect(text).toContain('--preset dense');
  const { files } = jsonOf(folder, 'export run --out tables');
  const names = files.map((table) => path.basename(table));
  expect(names).toEqual(expect.arrayContaining(['blockages.csv', 'segments.csv', 'tiles.csv', 'frames.csv']));
  expect(readdirSync(path.join(folder, 'tables')).sort()).toEqual(names.sort());
});

test('verify accepts a log, names the tick of an altered one, and tells another version from both', ({
  folder,
  sample,
}) => {
  sample.copyTo(folder, (text) => text.replaceAll('\n', '\r\n'));
  expect(jsonOf(folder, 'verify .')).toMatchObject({ verified: true, outcome: 'match', digest: sample.summary.digest });
  sample.copyTo(folder, (text) =>
    text.replace(/^.*"firstTick":101,.*$/m, (line) => {
      const chunk = JSON.parse(line);
      chunk.poses.playerZ[9] += 0.001;
      return JSON.stringify(chunk);
    }),
  );
  expect(jsonOf(folder, 'verify .', 1)).toMatchObject({ verified: false, outcome: 'mismatch', tick: 110 });
  sample.copyTo(folder, (text) => text.replace(/"simulationVersion":\d+/, '"simulationVersion":0'));
  expect(jsonOf(folder, 'verify .', 2)).toMatchObject({ verified: false, outcome: 'other-version', logged: 0 });
});

test('a run that is killed leaves a session that opens as interrupted', async ({ folder }) => {
  await (await startLongRun(folder)).stop('SIGKILL');
  const summary = jsonOf(folder, 'summary .');
  expect(summary).toMatchObject({ status: 'interrupted', endReason: null });
  expect(summary.distance).toBeGreaterThan(0);
  expect(jsonOf(folder, 'verify .')).toMatchObject({ verified: true, complete: false });
});

test('Ctrl-C ends the log cleanly', async ({ folder }) => {
  test.skip(process.platform === 'win32', 'Windows cannot send Ctrl-C to one process.');
  expect((await (await startLongRun(folder)).stop('SIGINT')).status).toBe(130);
  expect(jsonOf(folder, 'summary .')).toMatchObject({ status: 'complete', endReason: 'stopped' });
});

test('a run that runs out of room says so, and its log still opens', ({ folder }) => {
  test.skip(process.platform !== 'linux', 'It needs a limit on file size.');
  const args = ['-c', 'ulimit -f 300; exec "$@"', '-', process.execPath, BIN, 'run', '--distance', '1e9', '--out', '.'];
  const { status, stderr } = spawnSync('sh', args, { cwd: folder, encoding: 'utf8' });
  expect(stderr).toContain(
    'Error: Cannot write session.jsonl: the file has reached the largest size allowed here. The log so far is kept, and opens as interrupted.\n',
  );
  expect(status).toBe(2);
  expect(jsonOf(folder, 'summary .').status).toBe('interrupted');
});

test('bad input gets one message and exit code 2, and changes no file', ({ folder, sample }) => {
  sample.copyTo(path.join(folder, 'done'));
  sample.copyTo(path.join(folder, 'damaged'), (text) => text.replace(/^((.*\n){4}).{20}/, '$1'));
  sample.copyTo(path.join(folder, 'newer'), (text) => text.replace('"version":1', '"version":99'));
  writeFileSync(path.join(folder, 'c.json'), '{"spawner": {"densty": 4}}');
  const snapshot = () =>
    readdirSync(folder, { recursive: true }).map((name) => [name, statSync(path.join(folder, name)).mtimeMs]);
  const before = snapshot();
  const messages = {
    'run --set spawner.densty=4': 'Unknown setting "spawner.densty". Did you mean "spawner.density"?',
    'run --set spawner.density=101': 'Setting spawner.density: found 101, expected a number from 0 to 100',
    'run --set player.driver=keyboard': 'expected autopilot or straight',
    'run --config c.json': 'c.json: Unknown setting "spawner.densty"',
    'run --course none.json': 'Cannot read none.json: there is no such file or folder.',
    'run --seed 1.5': '--seed: found "1.5", expected a whole number',
    'run --sed 1': "Unknown option '--sed' (Did you mean",
    'run --out done': 'done already holds a session',
    'run --out c.json': 'Cannot make the folder c.json: a file of that name is in the way.',
    'summary damaged': 'session.jsonl, line 5 is damaged',
    'report newer': 'version 99, from a newer Outrider',
    'report done --out done/session.jsonl': 'exists and is not a PDF',
    'export done': "Required option '--out <dir>' not specified",
    'open .': 'found a folder without session.jsonl',
    sumary: "Unknown command 'sumary' (Did you mean summary?)",
  };
  for (const [command, message] of Object.entries(messages)) {
    const { status, stdout, stderr } = runOutrider([...command.split(' '), '--json'], folder);
    const { error } = JSON.parse(stdout);
    expect({ command, status, error }).toEqual({
      command,
      status: 2,
      error: { code: 'input', message: expect.stringContaining(message) },
    });
    expect(stderr).toBe(`Error: ${error.message}\n`);
  }
  expect(snapshot()).toEqual(before);
});
