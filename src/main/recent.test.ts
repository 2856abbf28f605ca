import { expect, test } from 'vitest';
import { keepRecent } from './recent';

test('the value that has been idle longest makes room, and each is let go once', () => {
  const dropped = [];
  const recent = keepRecent(2, (value) => dropped.push(value));
  recent.set('a', 1);
  recent.set('b', 2);
  recent.get('a');
  recent.set('c', 3);
  for (const key of ['b', 'c']) recent.drop(key);
  expect([dropped, ['a', 'b', 'c'].map(recent.get)]).toEqual([
    [2, 3],
    [1, undefined, undefined],
  ]);
});
