import { expect, test } from 'vitest';
import { formatColumns } from './terminal';

test('columns line up, with as many rows as a long course has stretches', () => {
  const rows = Array.from({ length: 150_000 }, (_, i) => [`s${i}`, 'passable']);
  const lines = formatColumns([['Stretch', 'Track', 'Flagged by'], ...rows]).split('\n');
  expect([lines[0], lines[1], lines.at(-1)]).toEqual([
    '  Stretch  Track     Flagged by',
    '  s0       passable',
    '  s149999  passable',
  ]);
});
