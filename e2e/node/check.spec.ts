import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { ROOT } from '../../scripts/lib/checkout.mjs';
import { runOutrider } from '../support/cli';

const check = (...args: string[]) => runOutrider(['check', ...args], path.join(ROOT, 'resources/courses'));

test('check fails on the track scope only, and goes on past a bad file', () => {
  expect(check('boulder.json', '--fail-on', 'impassable').status).toBe(0);
  expect(check('long-pit.json', '--fail-on', 'impassable').status).toBe(1);

  const { status, stdout, stderr } = check('missing.json', 'long-pit.json', '--fail-on', 'impassable', '--json');
  expect(status).toBe(2);
  expect(stderr).toContain('missing.json');
  const verdicts = { flaggedBy: ['ground-navmesh'], corridor: 'impassable', track: 'impassable' };
  expect(JSON.parse(stdout).courses).toMatchObject([
    { file: 'missing.json', error: expect.stringContaining('no such file'), stretches: null },
    { file: 'long-pit.json', error: null, ...verdicts, stretches: [{ id: expect.any(String), ...verdicts }] },
  ]);
});

test('check gives levels with decks, ramps and hazards their known answers, the same for any --jobs', () => {
  test.slow();
  const folder = path.join(ROOT, 'fixtures/levels');
  const answers = JSON.parse(readFileSync(path.join(folder, 'answers.json'), 'utf8'));
  const [one, three] = ['1', '3'].map(
    (jobs) => runOutrider(['check', ...Object.keys(answers), '--jobs', jobs, '--json'], folder).stdout,
  );
  expect(three).toBe(one);
  const { courses } = JSON.parse(one);
  expect(Object.fromEntries(courses.map(({ file, track }) => [file, track]))).toEqual(answers);
  for (const { track, witness, stoppedAt } of courses) {
    expect([witness?.keys.length > 0, stoppedAt > 0]).toEqual([track === 'passable', track === 'impassable']);
  }
});

test('what the time limit leaves is undecided, which fails the documented gate and is loud in the other', () => {
  const hurried = ['wall.json', '--time-limit', '0.0001', '--fail-on'];
  const strict = check(...hurried, 'undecided', '--json');
  expect(strict.status).toBe(1);
  const undecided = { track: 'undecided', reason: 'The time limit was reached.', stoppedAt: expect.any(Number) };
  expect(JSON.parse(strict.stdout).courses).toMatchObject([
    { ...undecided, stretches: [{ id: 's104', ...undecided }], warnings: [expect.stringContaining('detectors')] },
  ]);

  const lenient = check(...hurried, 'impassable');
  expect(lenient.status).toBe(0);
  expect(lenient.stderr).toMatch(/1 course UNDECIDED.*\n {2}wall\.json: The time limit/);
  expect(check('wall.json', '--time-limit', '0')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('above 0'),
  });
});
