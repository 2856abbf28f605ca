import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../testing/scratch';
import { logsUnder } from './sources';

/** Those found among `sessions`, in a folder that also holds a plan. */
async function foundAmong(...sessions) {
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'plan.json'), '');
  for (const session of sessions) {
    mkdirSync(path.join(folder, session), { recursive: true });
    writeFileSync(path.join(folder, session, 'session.jsonl'), '');
  }
  return (await logsUnder(folder)).map((log) => path.basename(path.dirname(log)));
}

test('a sweep with no finished run has no session to label', async () => {
  expect(await foundAmong('failed/a', 'working/b')).toEqual([]);
});

test('a plan that lies in a project’s folder hides none of its sessions', async () => {
  expect(await foundAmong('pilot/a', 'runs/b')).toEqual(['a', 'b']);
});
