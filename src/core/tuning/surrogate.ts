// A smooth guess at a measure between the points tried: a plane, plus a cubic radial basis function around each point.
import { sum } from '../analysis/statistics';
import { distance, type Point } from './lattice';

/** Keeps the equations solvable while the points are too few to fix a plane. The plane is then as level as it can be. */
const RIDGE = 1e-7;

/** Gaussian elimination with partial pivoting. Each row ends with its right-hand side, and is changed. */
function solve(rows: number[][]): number[] {
  const size = rows.length;
  for (let column = 0; column < size; column++) {
    let pivot = column;
    for (let i = column; i < size; i++) if (Math.abs(rows[i][column]) > Math.abs(rows[pivot][column])) pivot = i;
    [rows[column], rows[pivot]] = [rows[pivot], rows[column]];
    for (const row of rows.filter((_, i) => i !== column)) {
      const factor = row[column] / rows[column][column];
      for (let j = column; j <= size; j++) row[j] -= factor * rows[column][j];
    }
  }
  return rows.map((row, i) => row[size] / row[i]);
}

/** Passes through every value. The points must differ, and the first is the one near which it is used. */
export function fitSurrogate(points: readonly Point[], values: readonly number[]): (point: Point) => number {
  const [origin] = points;
  const scale = Math.max(...points.map((point) => distance(point, origin))) || 1;
  const plane = (point: Point): number[] => [1, ...point.map((position, axis) => (position - origin[axis]) / scale)];
  const terms = (point: Point): number[] => [
    ...points.map((other) => distance(point, other) / scale).map((r) => r * r * r),
    ...plane(point),
  ];
  const planes = points.map(plane);
  const weights = solve([
    ...points.map((point, i) => [...terms(point), values[i] - values[0]]),
    ...planes[0].map((_, k, all) => [...planes.map((row) => row[k]), ...all.map((_, j) => (j === k ? -RIDGE : 0)), 0]),
  ]);
  return (point) => values[0] + sum(terms(point).map((term, i) => term * weights[i]));
}
