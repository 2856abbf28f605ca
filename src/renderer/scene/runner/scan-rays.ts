// Rebuilds a logged scan's rays from the grid and the logged runs of hits.
import { type ScanGrid, walkRow } from '../../../core/runner/agents/scan-grid';
import type { ShownScan } from '../../../core/runner/playback';

/** `hitY` is the top of the run of hits that the ray belongs to; null for a ray that reached the ground. */
type RayVisitor = (x: number, rowOffset: number, hitY: number | null) => void;

/** Visits the rays that the exhaustive scanner casts in every `rowStep`th row. A row stops once it has passed. */
export function forEachRay(
  grid: ScanGrid,
  { hits }: Pick<ShownScan, 'hits'>,
  rowStep: number,
  visit: RayVisitor,
): void {
  for (let row = 0; row < grid.rowOffsets.length; row += rowStep) {
    const runs = hits.filter((run) => run[0] === row);
    walkRow(grid, (ray) => {
      const hitY = runs.find(([, first, last]) => first <= ray && ray <= last)?.[3] ?? null;
      visit(grid.rayXs[ray], grid.rowOffsets[row], hitY);
      return hitY !== null;
    });
  }
}
