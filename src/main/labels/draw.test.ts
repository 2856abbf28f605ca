import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { createDraw, DEFAULT_DRAW } from '../../core/runner/evaluation/labels/label-set';
import { poolWith } from '../../core/runner/evaluation/labels/testing/made-up';
import { MAX_FILE_BYTES } from '../../formats/user-file';
import { scratchFolder } from '../testing/scratch';
import { writeLabelSet } from './draw';

test('a label set that could not be opened again is not written', async () => {
  const draw = createDraw(DEFAULT_DRAW);
  draw.add({ ...poolWith(1, 1), name: 'x'.repeat(MAX_FILE_BYTES) });
  const file = path.join(scratchFolder(), 'study.json');
  await expect(writeLabelSet(file, draw.finish().set)).rejects.toThrow('Draw fewer stretches');
  expect(existsSync(file)).toBe(false);
});
