import { expect, test } from 'vitest';
import { formatColumns } from './terminal';
import { cutToWidth } from './text-width';

test('columns line up, with as many rows as a long course has stretches', () => {
  const rows = Array.from({ length: 150_000 }, (_, i) => [`s${i}`, 'passable']);
  const lines = formatColumns([['Stretch', 'Track', 'Flagged by'], ...rows]).split('\n');
  expect([lines[0], lines[1], lines.at(-1)]).toEqual([
    '  Stretch  Track     Flagged by',
    '  s0       passable',
    '  s149999  passable',
  ]);
});

test('a Japanese character takes two columns, and a combining accent none', () => {
  const rows = ['森の道', 'Zoe\u0308', 'forest'].map((name) => [name, '1']);
  expect(formatColumns(rows).split('\n')).toEqual(['  森の道  1', '  Zoe\u0308     1', '  forest  1']);
  expect(cutToWidth('a森の道', 4)).toBe('a森');
});
