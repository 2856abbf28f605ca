// The scanner that both agents carry: rows of downward rays, and one box over the corridor.
import { roundToMilli } from '../../../math/portable';
import type { World } from '../../engine/world';
import type { ScanEvent } from '../../model/events';
import type { Bounds } from '../../model/geometry';
import { scanGrid, walkRow } from '../../model/scan-grid';
import type { RunnerConfig } from '../../model/settings';
import type { Solid } from '../../model/shapes';

/** Metres added to a solid's bounds before culling, to cover Rapier's 32-bit rounding. */
const CULL_MARGIN = 0.01;

interface ScanResult extends Pick<ScanEvent, 'firstFailingRow' | 'hits' | 'cost'> {
  boxTouched: boolean;
  /** What the rays of failing rows hit, and what the box touched. */
  culprits: Solid[];
}

function touches({ min, max }: Bounds, axis: number, low: number, high: number): boolean {
  return min[axis] <= high + CULL_MARGIN && max[axis] >= low - CULL_MARGIN;
}

/** Returns the function that scans one segment. */
export function createScanner(
  world: World,
  settings: RunnerConfig['scanner'],
  rayHeight: number,
): (segment: number) => ScanResult {
  const grid = scanGrid(settings);
  const [left, right] = grid.corridor;
  const clearRow = walkRow(grid, () => false);
  const isCulled = settings.strategy === 'culled';

  return (segment) => {
    const [zStart, zEnd] = [segment * settings.segmentLength, (segment + 1) * settings.segmentLength];
    const nearby = world.objectsBetween(zStart - CULL_MARGIN, zEnd + CULL_MARGIN).flatMap((placed) => placed.solids);
    const underRays = nearby
      .map((solid) => solid.bounds)
      .filter((bounds) => touches(bounds, 0, left, right) && touches(bounds, 1, 0, rayHeight));
    const found = new Set(
      world.physics.obstaclesIn({ min: [left, 0, zStart], max: [right, settings.sweepHeight, zEnd] }),
    );
    const boxTouched = found.size > 0;
    const cost = { rays: 0, exhaustiveRays: 0, boxes: 1 };
    const hits: ScanResult['hits'] = [];
    let firstFailingRow: number | null = null;

    grid.rowOffsets.forEach((offset, row) => {
      const z = zStart + offset;
      const underRow = underRays.filter((bounds) => touches(bounds, 2, z, z));
      const struck: Solid[] = [];
      const isHit = (ray: number): boolean => {
        const x = grid.rayXs[ray];
        if (isCulled && !underRow.some((bounds) => touches(bounds, 0, x, x))) return false;
        cost.rays++;
        const hit = world.physics.obstacleBelow([x, rayHeight, z]);
        if (!hit) return false;
        struck.push(hit.solid);
        const run = hits.at(-1);
        const y = roundToMilli(hit.y);
        if (run?.[0] === row && run[2] === ray - 1) [run[2], run[3]] = [ray, Math.max(run[3], y)];
        else hits.push([row, ray, ray, y]);
        return true;
      };
      const { passed, rays } = isCulled && underRow.length === 0 ? clearRow : walkRow(grid, isHit);
      cost.exhaustiveRays += rays;
      if (passed) return;
      firstFailingRow ??= row;
      for (const solid of struck) found.add(solid);
    });

    // Culprits keep the index's order, because Rapier's order depends on the shape of its tree.
    return { firstFailingRow, hits, cost, boxTouched, culprits: nearby.filter((solid) => found.has(solid)) };
  };
}
