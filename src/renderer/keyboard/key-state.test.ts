import { expect, test } from 'vitest';
import { KEY } from '../../core/runner/model/events';
import { createKeyState } from './key-state';

test('a tap between two ticks lasts one tick', () => {
  const keys = createKeyState();
  keys.press('Space');
  keys.release('Space');
  expect(keys.takeInputs()).toEqual([{ type: 'keys', keys: KEY.jump }]);
  expect(keys.takeInputs()).toEqual([{ type: 'keys', keys: 0 }]);
  expect(keys.takeInputs()).toEqual([]);
});

test('an action lasts while either of its keys is down, or until all are released', () => {
  const keys = createKeyState();
  for (const code of ['KeyW', 'ArrowUp', 'KeyA']) keys.press(code);
  expect(keys.takeInputs()).toEqual([{ type: 'keys', keys: KEY.run | KEY.left }]);
  keys.release('KeyW');
  expect(keys.takeInputs()).toEqual([]);
  keys.releaseAll();
  expect(keys.takeInputs()).toEqual([{ type: 'keys', keys: 0 }]);
});

test('holding the skip key skips once', () => {
  const keys = createKeyState();
  keys.press('KeyK');
  expect(keys.takeInputs()).toEqual([{ type: 'skip' }]);
  keys.press('KeyK');
  expect(keys.takeInputs()).toEqual([]);
});
