// A course as a table with one obstacle in each row, on level ground.
import {
  assembleCourse,
  type Course,
  checkCount,
  completeObstacle,
  coordinateSchema,
  lengthSchema,
} from '../../core/runner/model/course';
import type { Obstacle, Vec3 } from '../../core/runner/model/geometry';
import { RUNNER_SETTINGS } from '../../core/runner/model/settings';
import { buildShapeLibrary, placeObject, type ShapeLibrary } from '../../core/runner/model/shapes';
import { badCell, type CsvRow, numberCell, readUserCsv, type UserCsv } from '../user-csv';
import type { CourseFormat } from './course-format';
import { reviewOtherColumns } from './csv-columns';

const POSITION = ['x', 'y', 'z'] as const;
const SIZE = ['width', 'height', 'depth'] as const;
const ANGLES = ['yaw', 'pitch', 'roll'] as const;
const OPTIONAL = ['name', 'shape', ...ANGLES, 'hazard'] as const;
const NUMBERS = [...POSITION, ...SIZE, ...ANGLES] as const;
type Column = (typeof NUMBERS)[number] | (typeof OPTIONAL)[number];

/** Metres of ground added before the first obstacle and after the last. */
const [RUN_UP, RUN_OUT] = [30, 50];

/** Such as `1.500`, which could be a decimal or 1500 with a thousands separator. */
const MAY_BE_THOUSANDS = /^[+\-−]?[1-9]\d{0,2}[.,]\d{3}$/;

function checkDecimalMark({ rows, delimiter }: UserCsv<Column>): void {
  const cellsWith = (mark: string): [CsvRow<Column>, Column][] =>
    rows.flatMap((row) =>
      NUMBERS.filter((name) => row.cells[name].includes(mark)).map((name): [CsvRow<Column>, Column] => [row, name]),
    );
  const [points, commas] = [cellsWith('.'), cellsWith(',')];
  const mayBeThousands = ([row, name]: [CsvRow<Column>, Column]): boolean => MAY_BE_THOUSANDS.test(row.cells[name]);
  const [usual, other] = delimiter === ';' ? [commas, points] : [points, commas];
  // Accept the unusual decimal mark only if the file uses no other, and some number rules out a thousands separator.
  const ambiguous =
    usual.length > 0
      ? (other.find(mayBeThousands) ?? usual.find((cell) => other.length > 0 && mayBeThousands(cell)))
      : other.every(mayBeThousands) && other[0];
  if (ambiguous) {
    throw badCell(
      ...ambiguous,
      'a number that cannot be read as thousands. Use one decimal mark throughout, and no thousands separator',
    );
  }
}

function isHazard(row: CsvRow<Column>): boolean {
  if (/^(true|yes|y|1|1[.,]0+)$/i.test(row.cells.hazard)) return true;
  if (/^(false|no|n|0|0[.,]0+|)$/i.test(row.cells.hazard)) return false;
  throw badCell(row, 'hazard', 'true, false, 1, 0 or an empty cell');
}

function obstacleIn(row: CsvRow<Column>, shapes: ShapeLibrary): Obstacle {
  const number = (column: Column, schema: typeof lengthSchema): number => {
    const value = numberCell(row, column);
    if (value !== null && schema.safeParse(value).success) return value;
    throw badCell(row, column, `a number from ${schema.minValue} to ${schema.maxValue}`);
  };
  const { name, shape } = row.cells;
  const [yaw, pitch, roll] = ANGLES.map((column) => (row.cells[column] ? number(column, coordinateSchema) : 0));
  if (/^(grand )?(total|sum)s?:?$/i.test(name))
    throw badCell(row, 'name', 'an obstacle, not a row of sums. Remove or rename it');
  const given = {
    name,
    shape: shape || 'box',
    position: POSITION.map((column) => number(column, coordinateSchema)) as Vec3,
    size: SIZE.some((column) => row.cells[column])
      ? (SIZE.map((column) => number(column, lengthSchema)) as Vec3)
      : undefined,
    ...{ yaw, pitch, roll, hazard: isHazard(row) },
  };
  return completeObstacle(given, shapes, row.place);
}

function readCsvCourse(bytes: Uint8Array, fileName: string, shapes: ShapeLibrary): Course {
  const table = readUserCsv<Column>(bytes, fileName, { required: [...POSITION, ...SIZE], optional: OPTIONAL });
  checkCount(table.rows.length, 'obstacles', fileName);
  const warnings = reviewOtherColumns(table, fileName);
  if (table.rows.length === 0) warnings.push('The table has no rows, so the course is empty ground.');
  checkDecimalMark(table);
  const obstacles = table.rows.map((row) => obstacleIn(row, shapes));
  let [start, end] = [0, RUN_UP + RUN_OUT];
  for (const obstacle of obstacles) {
    const { min, max } = placeObject({ ...obstacle, id: obstacle.name }, shapes).bounds;
    [start, end] = [Math.min(start, Math.floor(min[2] - RUN_UP)), Math.max(end, Math.ceil(max[2] + RUN_OUT))];
  }
  return assembleCourse(
    {
      ground: [{ x: RUNNER_SETTINGS.terrain.xRange.default, z: [start, end] }],
      obstacles,
      ...(warnings.length > 0 && { warnings }),
    },
    fileName,
  );
}

export const csv: CourseFormat = {
  name: 'CSV',
  extensions: ['csv', 'tsv'],
  read: async (bytes, fileName, { catalogue }) => ({
    course: readCsvCourse(bytes, fileName, buildShapeLibrary(catalogue)),
  }),
};
