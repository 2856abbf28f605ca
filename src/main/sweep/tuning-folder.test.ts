import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { newPlan } from '../../core/sweep/plan';
import { checkTuning } from '../../core/tuning/check';
import { explanation, headline, tuningWarnings } from '../../core/tuning/findings';
import { scratchFolder } from '../testing/scratch';
import { openSweep, startSweep } from './folder';
import { addTrials, readTuning, startTuning } from './tuning-folder';

function tuningWith(settings) {
  const goal = { ranges: ['spawner.density=0:100'], target: 'player.falls=max', constraints: [], tolerance: null };
  return checkTuning(newPlan({ seeds: 2, distance: 50, settings }), goal);
}

test('trials keep their numbers, and are never added to other settings or an edited plan', async () => {
  const folder = scratchFolder();
  await startTuning(folder, tuningWith({}));
  const densities = ({ plan }) => plan.conditions.map(({ settings }) => settings['spawner.density']);
  const added = [7, 0, 7].map((density) => ({ 'spawner.density': density }));
  expect(densities(await addTrials(folder, added))).toEqual([50, 0, 100, 7]);
  expect(densities(await startTuning(folder, tuningWith({})))).toEqual([50, 0, 100, 7]);
  await expect(startTuning(folder, tuningWith({ 'player.runSpeed': 11 }))).rejects.toThrow('a different sweep');

  const file = path.join(folder, 'plan.json');
  writeFileSync(file, readFileSync(file, 'utf8').replace('"spawner.density": 7', '"spawner.density": 8'));
  await expect(addTrials(folder, added)).rejects.toThrow('its plan was edited');
});

test("a sweep's folder is not taken over", async () => {
  const folder = scratchFolder();
  await startSweep(folder, newPlan({ seeds: 2, distance: 50 }));
  await expect(startTuning(folder, tuningWith({}))).rejects.toThrow('a different sweep');
  expect(await readTuning(folder)).toBeNull();
});

test('the sample opens, with its caveat, and a newer version is refused', async () => {
  const folder = scratchFolder();
  cpSync(path.join(import.meta.dirname, '../../../fixtures/v2/tuning'), folder, { recursive: true });
  const planned = { plan: (await openSweep(folder)).plan, tuning: await readTuning(folder) };
  expect(headline(planned)).toBe('Not reached. The nearest is spawner.density=0');
  expect(explanation(planned)).toContain('The measure had no value in any trial that met the constraints.');
  expect(tuningWarnings(planned)[0]).toContain('no study with people has validated');
  writeFileSync(path.join(folder, 'tuning.json'), JSON.stringify({ ...planned.tuning, version: 2 }));
  await expect(readTuning(folder)).rejects.toThrow('Update Outrider');
});
