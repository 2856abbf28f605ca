import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { parseAppArguments } from './arguments';

test('files are told from switches, the library and the app itself', () => {
  const level = path.resolve('my lével.json');
  const given = ['--no-sandbox', 'runs/a', '--library', 'study', '--user-data-dir=x', pathToFileURL(level).href];
  const expected = { files: [path.resolve('runs/a'), level], library: path.resolve('study') };
  expect(parseAppArguments(['outrider', ...given], true)).toEqual(expected);
  expect(parseAppArguments(['electron', '--inspect=0', '.', ...given], false)).toEqual(expected);
  expect(parseAppArguments(['outrider', '-psn_0_1234'], true)).toEqual({ files: [] });
});
