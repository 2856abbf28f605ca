import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { tileRandom } from '../../core/runner/generators/plug-in';
import { BUILT } from '../installation';
import { startPlugIn, writeFiles } from '../testing/plug-ins';
import { openPlugIn } from './registry';

const example = (name) => path.join(BUILT.root, 'examples/plug-ins', name);
const hasNumpy = spawnSync('python3', ['-c', 'import numpy']).status === 0;

describe.each(['mjs', 'py', 'json'])('the examples in .%s', (extension) => {
  test('generate, detect and measure', async () => {
    const [gates, tall, sight] = await Promise.all([
      startPlugIn('generator', example(`gates.${extension}`)),
      startPlugIn('detector', example(`tall.${extension}`)),
      startPlugIn('metric', example(`sight.${extension}`)),
    ]);
    const [left, right] = (await gates({ opening: 1.5 })).obstacles;
    expect(right.position[0] - right.size[0] / 2 - (left.position[0] + left.size[0] / 2)).toBeCloseTo(1.5);
    // Asked at once, they take turns.
    expect(await Promise.all([tall({ height: 2.9 }), tall({ height: 3.1 })])).toMatchObject([
      { value: true, rays: 0, boxes: 1 },
      { value: false, rays: 0, boxes: 1 },
    ]);
    expect(await sight()).toEqual({ value: expect.closeTo(49), rays: 1, boxes: 0, micros: expect.any(Number) });
  });
});

const drawn = async (generate, index) => JSON.parse((await generate({}, index)).obstacles[0].name);
const generatorOf = (values, head = '') => `import json
${head}
def generate(tile, rng, params):
    return {"obstacles": [{"name": json.dumps(${values}), "position": (0, 0, 0)}]}
`;

describe('Python', () => {
  test("draws JavaScript's random numbers", async () => {
    const values = '[rng(), rng.between(-3, 7.5), rng.int(-5, 1000), rng.pick([2, 3, 5, 7])]';
    const generate = await startPlugIn('generator', writeFiles({ 'g.py': generatorOf(values) }), { seed: 2 ** 32 - 1 });
    for (let index = 1; index <= 120; index++) {
      const random = tileRandom(2 ** 32 - 1, index);
      const expected = [random(), random.between(-3, 7.5), random.int(-5, 1000), random.pick([2, 3, 5, 7])];
      expect(await drawn(generate, index)).toEqual(expected);
    }
  });

  test('has one process for a run, seeded for each call, and neither loads numpy nor writes caches', async () => {
    const values = '[random.random(), hash("a") % 99999, os.getpid(), "numpy" in sys.modules]';
    const file = writeFiles({ 'g.py': generatorOf(values, 'import os, random, sys, helper'), 'helper.py': '' });
    const [one, same, other] = await Promise.all([1, 1, 2].map((seed) => startPlugIn('generator', file, { seed })));
    const [first, second] = [await drawn(one, 1), await drawn(one, 2)];
    expect((await drawn(same, 2)).slice(0, 2)).toEqual(second.slice(0, 2));
    expect(new Set([first[0], second[0], (await drawn(other, 1))[0]]).size).toBe(3);
    expect(second.slice(2)).toEqual([first[2], false]);
    expect(readdirSync(path.dirname(file))).toEqual(['g.py', 'helper.py']);
  });

  test.skipIf(!hasNumpy)('seeds numpy even if a call imports it, and takes its values', async () => {
    const file = writeFiles({
      'g.py': `def generate(tile, random, params):
    import numpy as np
    return {"obstacles": [{"position": np.random.rand(3), "yaw": np.float32(1.5), "roll": np.int64(2), "hazard": np.True_}]}`,
    });
    const [one, other] = await Promise.all([startPlugIn('generator', file), startPlugIn('generator', file)]);
    const [first, second] = [await one({}, 1), await one({}, 2)];
    expect([await other({}, 1), first]).not.toContainEqual(second);
    expect(await other({}, 1)).toEqual(first);
    expect(first.obstacles[0]).toMatchObject({ yaw: 1.5, roll: 2, hazard: true });
  });

  test('reads the declaration, from a file that is named like a module and was saved on Windows', async () => {
    const code = '\uFEFFUNIT = "m²"\r\nPARAMS = {"on": {"default": True}}\r\ndef measure(*_): return None\r\n';
    const file = writeFiles({ 'json.py': code });
    expect(await openPlugIn('metric', file)).toMatchObject({
      name: 'json',
      unit: 'm²',
      params: { on: { default: true } },
    });
  });
});
