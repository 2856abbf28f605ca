import { expect, test } from 'vitest';
import { PAPER_DETECTORS } from '../model/events';
import { DETECTOR_NAMES } from './lookup';

// `flaggedBy` in stretches.csv separates names with spaces, and runs.csv joins keys with dots.
test.each(DETECTOR_NAMES)('the name "%s" has only lower-case letters, digits and hyphens', (name) => {
  expect(name).toMatch(/^[a-z][a-z0-9-]*$/);
});

test('no two rows of the scoreboard share a name', () => {
  const rows = [...DETECTOR_NAMES, 'aerial', 'ground', 'any'];
  expect(rows).toEqual([...new Set(rows)]);
});

test('the paper’s five come first', () => {
  expect(DETECTOR_NAMES.slice(0, PAPER_DETECTORS.length)).toEqual(PAPER_DETECTORS);
});
