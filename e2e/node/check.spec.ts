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
