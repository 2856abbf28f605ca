import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { planText } from '../../core/sweep/plan';
import { scratchFolder } from '../testing/scratch';
import { openSweep, startSweep } from './folder';

async function releasedSweep() {
  const folder = scratchFolder();
  cpSync(path.join(import.meta.dirname, '../../../fixtures/v1/sweep'), folder, { recursive: true });
  return openSweep(folder);
}

test('a finished sweep of an older simulation version resumes, and keeps its fingerprint', async () => {
  const { folder, plan } = await releasedSweep();
  expect((await startSweep(folder, plan)).plan).toEqual(plan);
  expect(JSON.parse(readFileSync(path.join(folder, 'plan.json'), 'utf8')).started).toEqual(plan.started);
});

test('it is refused if that would add runs, or if its plan was edited', async () => {
  const { folder, plan } = await releasedSweep();
  await expect(startSweep(folder, { ...plan, seeds: 2 })).rejects.toThrow('a different sweep');

  const edited = { ...plan, settings: { ...plan.settings, 'player.runSpeed': 11 } };
  writeFileSync(path.join(folder, 'plan.json'), planText(edited));
  await expect(startSweep(folder, edited)).rejects.toThrow('a different sweep');

  writeFileSync(path.join(folder, 'plan.json'), planText(plan));
  rmSync(path.join(folder, 'runs/cell-002-seed-0001'), { recursive: true });
  await expect(startSweep(folder, plan)).rejects.toThrow('a different sweep');
});
