import { expect, test } from 'vitest';
import { scanGrid } from '../../../core/runner/model/scan-grid';
import { recordSession } from '../../../core/testing/record';
import { forEachRay } from './scan-overlay';

test('the overlay has as many rays as a real exhaustive scan cast, and as many hits', async () => {
  const set = { 'scanner.strategy': 'exhaustive', 'ground.enabled': false };
  const { header, ofType } = await recordSession({ preset: 'dense', set, stopAt: 1 });
  const scans = ofType('scan');
  expect(scans.some((scan) => scan.firstFailingRow !== null)).toBe(true);
  for (const scan of scans) {
    const heights = [];
    forEachRay(scanGrid(header.config.scanner), scan, 1, (_x, _offset, hitY) => heights.push(hitY));
    expect(heights).toHaveLength(scan.cost.rays);
    const hitCount = scan.hits.reduce((sum, [, first, last]) => sum + last - first + 1, 0);
    expect(heights.filter((y) => y !== null)).toHaveLength(hitCount);
  }
});
