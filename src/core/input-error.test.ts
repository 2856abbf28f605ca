import { expect, test } from 'vitest';
import { quote } from './input-error';

test('a value that JSON cannot hold is quoted all the same, since a generator may return one', () => {
  const loop = { parts: [] };
  loop.parts.push(loop);
  expect([5n, loop, Number.NaN].map(quote)).toEqual(['5n', 'something that is not plain data', 'NaN']);
});
