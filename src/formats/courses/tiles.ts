// Tile text, seen from the side: one character for each 1 m tile. Column c spans z = c to c + 1, and the last line y = 0 to 1.
import { formatCount, formatNames, formatNumber } from '../../core/analysis/format';
import { InputError, quote } from '../../core/input-error';
import { assembleCourse, type Course, checkCount } from '../../core/runner/model/course';
import type { Obstacle } from '../../core/runner/model/geometry';
import { decodeText } from '../user-file';
import type { CourseFormat } from './course-format';
import { csv } from './csv';
import { DEFAULT_LEGEND, type Legend, type TileKind } from './tile-legend';

const MAX_TILES = 5_000_000;
const MAX_COLUMNS = 100_000;
/** Metres. Tiles reach past the track's edges, so that the player can never slide off their sides. */
const [TRACK_WIDTH, TILE_WIDTH] = [1, 2];
/** Without an M, the player starts in one of the first few columns. */
const START_COLUMNS = 5;

/** Indexed by height, from the last line up, and then by column. Short rows end early. */
type Grid = TileKind[][];

interface Cell {
  y: number;
  column: number;
}

const CAVEATS: Partial<Record<TileKind, string>> = {
  moving: 'Tiles that move were left out',
  hidden: 'Invisible blocks were left out',
  'one-way': 'Jump-through platforms were made solid, which may block a route',
};

/** Trailing blanks are dropped, unless a space is a tile. */
function linesOf(text: string, legend: Legend): string[] {
  const lines = text.split(/\r+\n|[\r\n]/).map((line) => (legend.has(' ') ? line : line.trimEnd()));
  // Old Windows programs end a file with Ctrl-Z.
  return lines.slice(0, lines.findLastIndex((line) => line.trim() !== '' && line !== '\x1a') + 1);
}

/** Lenient, so that a level with a typo or another legend is reported rather than passed over. */
function looksLikeTiles(bytes: Uint8Array, fileName: string, legend: Legend): boolean {
  let lines: string[];
  try {
    lines = linesOf(decodeText(bytes, fileName), legend).filter(Boolean).slice(-100);
  } catch {
    return false;
  }
  const characters = lines.flatMap((line) => [...line.slice(0, 1000)]);
  const shareOf = (test: (character: string) => boolean): number => characters.filter(test).length / characters.length;
  if (shareOf((one) => legend.has(one)) >= 0.8) return shareOf((one) => isFloor(legend.get(one))) > 0;
  const isRectangle = lines.length > 2 && lines.every(({ length }) => length >= 10 && length === lines[0].length);
  return isRectangle && shareOf((one) => /[\s\d,;]/.test(one)) < 0.05 && new Set(characters).size <= 16;
}

function isFloor(kind: TileKind | undefined): boolean {
  return kind === 'solid' || kind === 'one-way';
}

function parseGrid(lines: readonly string[], fileName: string, legend: Legend, warnings: string[]): Grid {
  const counts = new Map<string, number>();
  const rows = lines.map((line, i) =>
    Array.from(line, (character, column) => {
      const kind = legend.get(character);
      const count = (counts.get(character) ?? 0) + 1;
      counts.set(character, count);
      if (kind && (count === 1 || (kind !== 'start' && kind !== 'goal'))) return kind;
      const place = `${fileName}, line ${i + 1}, column ${column + 1}`;
      if (kind) throw new InputError(`${place}: found a second ${quote(character)}, expected one ${kind}.`);
      throw new InputError(
        `${place}: found ${quote(character)}, expected one of ${[...legend.keys()].join('')}. For other tiles, use --legend FILE.`,
      );
    }),
  );
  for (const [kind, caveat] of Object.entries(CAVEATS)) {
    const found = [...counts].filter(([character]) => legend.get(character) === kind);
    const names = found.map(([character, count]) => `${formatNumber(count)} ${quote(character)}`);
    if (found.length > 0) warnings.push(`${caveat}: ${formatNames(names, 10)}.`);
  }
  return rows.reverse();
}

/** Joins tiles along each row, and then equal runs one above another, since a capsule hops at a seam. */
function boxesOf(grid: Grid, fileName: string): Obstacle[] {
  const boxes: Obstacle[] = [];
  let below = new Map<string, Obstacle>();
  for (const [y, row] of grid.entries()) {
    const current = new Map<string, Obstacle>();
    const materials = row.map((kind) => (isFloor(kind) ? 'solid' : kind));
    for (let from = 0, to = 1; from < row.length; from = to++) {
      const material = materials[from];
      while (materials[to] === material) to++;
      if (material !== 'solid' && material !== 'hazard') continue;
      const key = `${material} ${from} ${to}`;
      const box = below.get(key) ?? {
        name: material === 'hazard' ? 'hazard' : 'tiles',
        shape: 'box',
        position: [0, y, (from + to) / 2],
        size: [TILE_WIDTH, 0, to - from],
        yaw: 0,
        ...(material === 'hazard' && { hazard: true }),
      };
      if (box.size[1] === 0) boxes.push(box);
      box.position[1] += 0.5;
      box.size[1] += 1;
      current.set(key, box);
    }
    below = current;
  }
  checkCount(boxes.length, 'obstacles', fileName);
  return boxes;
}

function findMarker(grid: Grid, kind: TileKind): Cell | null {
  const y = grid.findIndex((row) => row.includes(kind));
  return y < 0 ? null : { y, column: grid[y].indexOf(kind) };
}

/** The free cells of a column that have a floor beneath them, from the lowest up. */
function standingCells(grid: Grid, column: number): Cell[] {
  return grid.flatMap((row, y) => {
    const above = grid[y + 1]?.[column];
    return isFloor(row[column]) && !isFloor(above) && above !== 'hazard' ? [{ y: y + 1, column }] : [];
  });
}

function findStart(grid: Grid, fileName: string): Cell {
  const marker = findMarker(grid, 'start');
  if (marker) {
    const landing = standingCells(grid, marker.column).findLast(({ y }) => y <= marker.y);
    if (landing) return landing;
    throw new InputError(
      `${fileName}, line ${grid.length - marker.y}, column ${marker.column + 1}: found no floor under the start, expected a solid tile.`,
    );
  }
  const cells = Array.from({ length: START_COLUMNS }, (_, column) => standingCells(grid, column)).flat();
  if (cells.length > 0) return cells.reduce((lowest, cell) => (cell.y < lowest.y ? cell : lowest));
  throw new InputError(
    `${fileName}: found nowhere to stand in the first ${START_COLUMNS} columns, expected a solid tile there, or an M at the start.`,
  );
}

/** The player must finish standing, so a goal past the last floor is moved back to it. */
function findGoalColumn(grid: Grid, width: number, warnings: string[]): number {
  const wanted = findMarker(grid, 'goal')?.column ?? width - 1;
  const lastFloor = grid.reduce((last, row) => Math.max(last, row.findLastIndex(isFloor)), -1);
  if (lastFloor >= wanted) return wanted;
  warnings.push(
    `There is nothing to stand on after column ${lastFloor + 1}, so the goal is there and not in column ${wanted + 1}.`,
  );
  return lastFloor;
}

function readTiles(bytes: Uint8Array, fileName: string, legend: Legend): Course {
  const lines = linesOf(decodeText(bytes, fileName), legend);
  const longest = lines.reduce((max, { length }) => Math.max(max, length), 0);
  if (longest === 0) throw new InputError(`${fileName}: found an empty file, expected lines of tiles.`);
  if (longest > MAX_COLUMNS || longest * lines.length > MAX_TILES) {
    throw new InputError(
      `${fileName}: found ${formatCount(lines.length, 'line')} of ${formatNumber(longest)} tiles, expected at most ${formatNumber(MAX_COLUMNS)} in a line and ${formatNumber(MAX_TILES)} in all.`,
    );
  }
  const warnings: string[] = [];
  const grid = parseGrid(lines, fileName, legend, warnings);
  const first = lines.findIndex(Boolean);
  const blank = lines.indexOf('', first);
  if (blank >= 0 && !legend.has(' ')) {
    throw new InputError(`${fileName}, line ${blank + 1}: found a blank line, expected one level with none inside it.`);
  }
  const width = grid.reduce((max, { length }) => Math.max(max, length), 0);
  const short = grid.findLastIndex(({ length }) => length > 0 && length < width);
  if (short >= 0 && !legend.has(' ')) {
    warnings.push(
      `Line ${grid.length - short} has ${formatCount(grid[short].length, 'tile')} and the longest has ${width}. Short lines were filled with empty tiles.`,
    );
  }
  const start = findStart(grid, fileName);
  const goal = findGoalColumn(grid, width, warnings);
  if (goal <= start.column) {
    throw new InputError(
      `${fileName}: found the start in column ${start.column + 1} and the goal in column ${goal + 1}, expected the goal to its right.`,
    );
  }
  return assembleCourse(
    {
      ground: [],
      obstacles: boxesOf(grid, fileName),
      start: [0, start.y, start.column + 0.5],
      goal: { z: goal },
      trackX: [-TRACK_WIDTH / 2, TRACK_WIDTH / 2],
      preset: 'platformer',
      ...(warnings.length > 0 && { warnings }),
    },
    fileName,
  );
}

/** Excel saves "Unicode text" as a tab-separated .txt, in ASCII letters or UTF-16. */
function isTable(bytes: Uint8Array): boolean {
  const head = new TextDecoder().decode(bytes.subarray(0, 1 << 16)).replaceAll('\0', '');
  return /width|height|depth/i.test(head) && /[\t,;]/.test(head);
}

export const tiles: CourseFormat = {
  name: 'tile text',
  extensions: ['txt'],
  isLevel: async (bytes, fileName, { legend = DEFAULT_LEGEND }) => looksLikeTiles(bytes, fileName, legend),
  async read(bytes, fileName, context) {
    if (isTable(bytes)) return csv.read(bytes, fileName, context);
    return { course: readTiles(bytes, fileName, context.legend ?? DEFAULT_LEGEND) };
  },
};
