import path from 'node:path';
import { expect, test } from 'vitest';
import { findLabelSet, registerLabelSet } from './label-sets';
import { createLibrary } from './library';

test('opened label sets of one name each keep their own key, so labels cannot go to the wrong file', async () => {
  const shelf = { library: createLibrary(path.resolve('no-such-library')), openedLabelSets: new Map() };
  const files = ['pilot/study.json', 'main/study.json', 'pilot/study.json'];
  const keys = files.map((file) => registerLabelSet(shelf, file));
  expect(keys).toEqual(['study (opened file)', 'study (opened file 2)', 'study (opened file)']);
  expect(await Promise.all(keys.map((key) => findLabelSet(shelf, key)))).toEqual(files);
});
