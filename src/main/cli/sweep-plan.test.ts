import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { planText } from '../../core/sweep/plan';
import { catalogueOf } from '../../formats/testing/models';
import { scratchFolder } from '../testing/scratch';
import { resolvePlan } from './sweep-plan';

test('a course or a catalogue laid over a plan leaves the rest of its content alone', async () => {
  const folder = scratchFolder();
  function save(name, text) {
    writeFileSync(path.join(folder, name), text);
    return path.join(folder, name);
  }
  const course = (name) => save(`${name}.csv`, 'x,y,z,width,height,depth\n0,1,50,1,2,1\n');
  const catalogue = (name) =>
    save(`${name}.json`, JSON.stringify(catalogueOf({ name, parts: [{ shape: 'box', size: [1, 1, 1] }] })));
  const planOf = async (options) => (await resolvePlan(options, { warn() {} }))[0];
  const namesIn = ({ content }) => [content.source.course?.name, content.catalogue.file];

  const plan = save('plan.json', planText(await planOf({ course: course('canyon'), catalogue: catalogue('crate') })));
  expect(namesIn(await planOf({ plan, course: course('bridge') }))).toEqual(['bridge', 'crate.json']);
  expect(namesIn(await planOf({ plan, catalogue: catalogue('barrel') }))).toEqual(['canyon', 'barrel.json']);
});

test('scenery is named without its absolute path, except in a folder that was begun with it', async () => {
  const [out, scenery] = [scratchFolder(), path.join(import.meta.dirname, '../../../fixtures/v1/scenery.json')];
  const planOf = async () => (await resolvePlan({ scenery, out, preset: 'train', duration: 1 }, { warn() {} }))[0];
  const plan = await planOf();
  expect(plan.content.scenery.name).toBe('scenery.json');
  plan.content.scenery.name = scenery;
  writeFileSync(path.join(out, 'plan.json'), planText(plan));
  expect((await planOf()).content).toEqual(plan.content);
});
