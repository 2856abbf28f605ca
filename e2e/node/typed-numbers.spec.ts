import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect } from '@playwright/test';
import { jsonOf } from '../support/cli';
import { test } from '../support/scratch';

test(".5, 05 and +1 are numbers in every flag, while a generator's choice 01 stays a word", ({ folder }) => {
  writeFileSync(
    path.join(folder, 'levels.mjs'),
    `export default {
      params: { level: { default: '01', choices: ['01', '02'] }, gap: { default: 1, min: 0, max: 9 } },
      generate: () => ({ obstacles: [] }),
    };`,
  );
  const shared = '--generator levels.mjs --set ground.enabled=false --set oracle.enabled=false --duration .5';
  const params = (level: string, gap: string) => `generator.params.level=${level} --set generator.params.gap=${gap}`;

  jsonOf(folder, `run ${shared} --seed 05 --set ${params('02', '02')} --no-report --out run`);
  const [header] = readFileSync(path.join(folder, 'run/session.jsonl'), 'utf8').split('\n');
  expect(JSON.parse(header)).toMatchObject({
    seed: 5,
    limits: { duration: 0.5 },
    config: { generator: { params: { level: '02', gap: 2 } } },
  });

  jsonOf(folder, `sweep ${shared} --seeds +1 --vary player.sideSpeed=+1,05 --vary ${params('02', '.5')} --out sweep`);
  expect(JSON.parse(readFileSync(path.join(folder, 'sweep/plan.json'), 'utf8'))).toMatchObject({
    seeds: 1,
    vary: { 'player.sideSpeed': [1, 5], 'generator.params.level': ['02'] },
    settings: { 'generator.params.gap': 0.5 },
  });
});
