// The area that many triangles cover, as a bounded number of rectangles. It keeps the plan of a huge level small.
import type { Span } from '../../analysis/chart-basics';
import type { Point } from '../../math/convex-hull';
import { rectangle } from '../model/footprints';

/** About one cell to a pixel of a plan. */
const COLUMNS = 800;
const ROWS = 160;
/** With more, the grid is made coarser. */
const MAX_RECTANGLES = 2500;

export interface Silhouette {
  /** Takes the corners as along, across, along, and so on. A triangle seen edge-on still covers a line of cells. */
  add(corners: ArrayLike<number>): void;
  rectangles(): Point[][];
}

/** Joins the covered cells of each column into runs, and equal runs of neighbouring columns into rectangles. */
function joinCells(isCovered: (column: number, row: number) => boolean, step: number): [Span, Span][] {
  const found: [columns: Span, rows: Span][] = [];
  let open = new Map<number, Span>();
  for (let column = 0; column < COLUMNS; column += step) {
    const next = new Map<number, Span>();
    for (let row = 0; row < ROWS; row += step) {
      if (!isCovered(column, row)) continue;
      const first = row;
      while (row < ROWS && isCovered(column, row)) row += step;
      const key = first * (ROWS + 1) + row;
      const columns = open.get(key) ?? [column, column];
      if (!open.has(key)) found.push([columns, [first, row]]);
      columns[1] = column + step;
      next.set(key, columns);
    }
    open = next;
  }
  return found;
}

export function createSilhouette(along: Span, across: Span): Silhouette {
  const [width, height] = [(along[1] - along[0]) / COLUMNS, (across[1] - across[0]) / ROWS];
  /** In each column, +1 where a triangle starts and −1 after it ends, so a tall triangle costs no more than a flat one. */
  const changes = new Int32Array(COLUMNS * (ROWS + 1));
  const [xs, ys] = [new Float64Array(3), new Float64Array(3)];

  function coverColumn(column: number): void {
    let low = Infinity;
    let high = -Infinity;
    for (let i = 0; i < 3; i++) {
      const j = (i + 1) % 3;
      const from = Math.max(column, Math.min(xs[i], xs[j]));
      const to = Math.min(column + 1, Math.max(xs[i], xs[j]));
      if (from > to) continue;
      const slope = (ys[j] - ys[i]) / (xs[j] - xs[i]);
      const a = xs[i] === xs[j] ? ys[i] : ys[i] + slope * (from - xs[i]);
      const b = xs[i] === xs[j] ? ys[j] : ys[i] + slope * (to - xs[i]);
      low = Math.min(low, a, b);
      high = Math.max(high, a, b);
    }
    if (high < 0 || low >= ROWS) return;
    changes[column * (ROWS + 1) + Math.max(0, Math.floor(low))]++;
    changes[column * (ROWS + 1) + Math.min(ROWS, Math.floor(high) + 1)]--;
  }

  return {
    add(corners) {
      for (let i = 0; i < 3; i++) {
        xs[i] = (corners[2 * i] - along[0]) / width;
        ys[i] = (corners[2 * i + 1] - across[0]) / height;
      }
      const last = Math.min(COLUMNS - 1, Math.floor(Math.max(xs[0], xs[1], xs[2])));
      for (let column = Math.max(0, Math.floor(Math.min(xs[0], xs[1], xs[2]))); column <= last; column++) {
        coverColumn(column);
      }
    },
    rectangles() {
      // Each column's changes add up to zero, so one running total serves them all.
      let depth = 0;
      const covered = changes.map((change) => {
        depth += change;
        return depth;
      });
      const isCovered = (step: number) => (column: number, row: number) => {
        for (let i = 0; i < step * step; i++) {
          if (covered[(column + (i % step)) * (ROWS + 1) + row + Math.floor(i / step)] > 0) return true;
        }
        return false;
      };
      let found = joinCells(isCovered(1), 1);
      for (let step = 2; found.length > MAX_RECTANGLES; step *= 2) found = joinCells(isCovered(step), step);
      const metres = (cells: Span, from: number, size: number): Span =>
        cells.map((cell) => Math.round(1000 * (from + cell * size)) / 1000) as Span;
      return found.map(([columns, rows]) =>
        rectangle(metres(columns, along[0], width), metres(rows, across[0], height)),
      );
    },
  };
}
