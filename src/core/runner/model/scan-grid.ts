// The positions of a scan's rays, shared by the scanner, `outrider structure` and the overlays.
import { tolerantCeil } from '../../math/portable';
import type { Interval } from './geometry';
import type { RunnerConfig } from './settings';

export type GridSettings = Pick<
  RunnerConfig['scanner'],
  'segmentLength' | 'rowGap' | 'xStep' | 'width' | 'clearance' | 'centerX'
>;

export interface ScanGrid {
  /** The corridor's left and right edges. */
  corridor: Interval;
  /** Each row's distance from the segment's start; both ends are rows. */
  rowOffsets: number[];
  /** Each ray's x, from the left edge to the right. */
  rayXs: number[];
  /** A row passes, and stops, at this many consecutive clear rays. */
  clearRaysNeeded: number;
}

function evenSteps(length: number, step: number): number[] {
  return Array.from({ length: tolerantCeil(length / step) + 1 }, (_, i) => Math.min(i * step, length));
}

export function scanGrid({ segmentLength, rowGap, xStep, width, clearance, centerX }: GridSettings): ScanGrid {
  const left = centerX - width / 2;
  return {
    corridor: [left, left + width],
    rowOffsets: evenSteps(segmentLength, rowGap),
    rayXs: evenSteps(width, xStep).map((offset) => left + offset),
    clearRaysNeeded: tolerantCeil(clearance / xStep),
  };
}

/** Tests one row from the left, and stops as soon as it passes. */
export function walkRow(grid: ScanGrid, isHit: (ray: number) => boolean): { passed: boolean; rays: number } {
  let clearRun = 0;
  for (let ray = 0; ray < grid.rayXs.length; ray++) {
    clearRun = isHit(ray) ? 0 : clearRun + 1;
    if (clearRun >= grid.clearRaysNeeded) return { passed: true, rays: ray + 1 };
  }
  return { passed: false, rays: grid.rayXs.length };
}
