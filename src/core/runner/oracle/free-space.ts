// Where the feet might be. The arena is cut into rows, and each row into cells: small ones near edges and slopes, and
// one large one wherever nothing changes. A cell has a pocket for each range of heights that is not surely in a solid.
import { RAY_LIFT } from '../engine/player/controller';
import { firstLineFrom, restingHeight } from '../model/envelope';
import type { Bounds, Interval } from '../model/geometry';
import { mergeIntervals } from '../model/slabs';
import type { Abilities } from './abilities';
import { addContact, type Contact, edgeContact, faceContact, isInert, isWalkable } from './contacts';
import type { Face, Outline, Piece, Spend } from './pieces';
import { covers, HAIR, heightsOfFace, overlaps, type Rect, shifted } from './plan-geometry';
import { type Give, giveOf, SQUEEZE } from './squeeze';

const FLUSH = 0.004;
/** Metres. Rapier's ray has been seen to hit a convex hull that it passes at 4 cm. */
const HULL_RAY_ERROR = 0.08;
/** On a wide track, small cells are wider than they are long, so that a row has about this many. */
const COLUMNS = 64;
/** The work of making and keeping one cell. */
const CELL_WORK = 100;

export interface Pocket {
  row: number;
  left: number;
  right: number;
  low: number;
  high: number;
  /** The heights of the surfaces that the ground ray might find from here; null if it finds none. */
  footing: Interval | null;
  contacts: Contact[];
}

export interface FreeSpace {
  /** Row i lies between zs[i] and zs[i + 1]. */
  zs: number[];
  /** From left to right. Rows are made as they are first asked for. */
  pocketsIn(row: number): Pocket[];
}

interface Surface {
  face: Face;
  heights: Interval;
  isHazard: boolean;
  /** Feet no higher than this are under the piece that the face belongs to. */
  underY: number;
}

interface Cell extends Rect {
  /** Heights at which the body overlaps something wherever in the cell it is. */
  blocked: Interval[];
  surfaces: Surface[];
  contacts: Contact[];
}

/** Grid lines along one axis. Any lines are sound: they only decide how close the flood comes to the truth. */
function gridLines(
  pieces: readonly Piece[],
  axis: 0 | 2,
  [from, to]: Interval,
  radius: number,
  size: number,
): number[] {
  // A line just inside a box's reach lets the two sides of a door close it, wherever it lies.
  const offsets = [0.999 * (1 - SQUEEZE) * radius, 1.001 * (1 + SQUEEZE) * radius];
  for (let offset = 0; offset < 0.9 * radius; offset += size) offsets.push(offset);
  const uniform = pieces.filter(({ isUniform }) => isUniform[axis]);
  const isCrowded = uniform.length * offsets.length > (to - from) / size;
  const lines = new Set([from, to]);
  const busy: Interval[] = [];
  const reach = offsets[1];
  for (const { min, max, isUniform } of pieces) {
    const [start, end] = [min[axis], max[axis]];
    if (!isUniform[axis]) busy.push([start - reach, end + reach]);
    else if (isCrowded && uniform.length > 16) busy.push([start - reach, start + reach], [end - reach, end + reach]);
    else {
      for (const offset of offsets) lines.add(start - offset).add(end + offset);
      lines.add(Math.min(end, start + reach)).add(Math.max(start, end - reach));
    }
  }
  for (const [start, end] of mergeIntervals(busy)) {
    const last = Math.ceil(Math.min(to, end) / size);
    for (let i = Math.floor(Math.max(from, start) / size); i <= last; i++) lines.add(i * size);
  }
  const sorted = [...lines].filter((line) => line >= from && line <= to).sort((a, b) => a - b);
  return sorted.filter((line, i) => i === 0 || line - sorted[i - 1] > 10 * HAIR);
}

function addBlocked(blocked: Interval[], low: number, high: number): void {
  const other = blocked.find((range) => range[0] < high && range[1] > low);
  if (!other) blocked.push([low, high]);
  else [other[0], other[1]] = [Math.min(other[0], low), Math.max(other[1], high)];
}

/** Enters one piece in the cells of a row, which lie between the lines `xs`. */
function addPiece(
  cells: Cell[],
  xs: number[],
  piece: Piece,
  outline: Outline & { give: Give },
  abilities: Abilities,
  spend: Spend,
): void {
  const { radius, height } = abilities.player;
  const { near, far } = cells[0];
  const reach = (1 + SQUEEZE) * radius;
  const isInRow = ({ min, max }: Bounds): boolean => min[2] - reach < far && max[2] + reach > near;
  const firstCell = ({ min }: Bounds): number => Math.max(0, firstLineFrom(xs, min[0] - reach) - 1);
  const endCell = ({ max }: Bounds): number => Math.min(cells.length, firstLineFrom(xs, max[0] + reach));
  const [first, end] = [firstCell(piece), endCell(piece)];
  const { give } = outline;
  const squeezed = (1 - SQUEEZE) * radius - give.side;

  /** For each of the piece's lines, the lower of the heights at which the sphere rests at the row's two ends. */
  function restsOn(faces: readonly Face[]): number[] {
    const atNear: number[] = new Array(end - first + 1).fill(-Infinity);
    const atFar = [...atNear];
    for (const face of faces) {
      if (!isInRow(face)) continue;
      const [start, stop] = [Math.max(first, firstCell(face)), Math.min(end, endCell(face))];
      spend(2 * Math.max(1, stop - start + 1));
      for (let i = start; i <= stop; i++) {
        const { corners, normal } = face;
        atNear[i - first] = Math.max(atNear[i - first], restingHeight(corners, normal, xs[i], near, squeezed));
        atFar[i - first] = Math.max(atFar[i - first], restingHeight(corners, normal, xs[i], far, squeezed));
      }
    }
    return atNear.map((y, i) => Math.min(y, atFar[i]));
  }

  function forEachCell<Part extends Bounds>(
    parts: readonly Part[],
    visit: (part: Part, cell: Cell, i: number) => void,
  ): void {
    spend(1 + parts.length / 8);
    for (const part of parts) {
      if (!isInRow(part)) continue;
      const [start, stop] = [firstCell(part), endCell(part)];
      spend(Math.max(1, stop - start));
      for (let i = start; i < stop; i++) visit(part, cells[i], i);
    }
  }

  if (first >= end) return;
  // The places where the body overlaps a convex piece form a convex set, so what holds at the corners holds between.
  const [tops, bottoms] = [restsOn(outline.tops), restsOn(outline.bottoms)];
  const underY: number[] = [];
  for (let i = 0; i < end - first; i++) {
    const low = -Math.min(bottoms[i], bottoms[i + 1]) - height + radius + give.bottom - give.side;
    const high = Math.min(tops[i], tops[i + 1]) - radius - give.top + give.side;
    if (low < high) addBlocked(cells[first + i].blocked, low, high);
    underY.push(low < high ? low : -Infinity);
  }
  const isHazard = piece.kind === 'hazard';
  const rayError = piece.isHull && !isHazard ? HULL_RAY_ERROR : 0;
  forEachCell(outline.tops, (face, cell, i) => {
    if (face.normal[1] > HAIR && overlaps(face, shifted(cell, 0, 0, rayError)))
      cell.surfaces.push({ face, heights: heightsOfFace(face, cell), isHazard, underY: underY[i - first] });
  });
  if (isHazard) return;
  const add = (cell: Cell, contact: Contact | null): void => void (contact && addContact(cell.contacts, contact));
  forEachCell(outline.faces, (face, cell) => isInert(face) || add(cell, faceContact(face, piece, cell, abilities)));
  forEachCell(outline.edges, (edge, cell) => {
    add(cell, edgeContact(edge, false, piece, cell, abilities));
    if (edge.isUpward) add(cell, edgeContact(edge, true, piece, cell, abilities));
  });
}

function footingIn(cell: Cell, low: number, high: number, contacts: Contact[], abilities: Abilities): Interval | null {
  const hazards = cell.surfaces.filter(({ isHazard, heights }) => isHazard && heights[1] <= high);
  // A steep face holds the body too high for the ray, except where the body rests on an edge above it.
  const isNearEdge = contacts.some(({ edgeY }) => edgeY > -Infinity);
  let [bottom, top] = [Infinity, -Infinity];
  for (const { face, heights, isHazard, underY } of cell.surfaces) {
    if (isHazard || high <= underY) continue;
    if (heights[1] + abilities.player.groundRay < low || heights[0] - abilities.player.radius > high) continue;
    if (!isNearEdge && !isWalkable(face.normal[1], abilities)) continue;
    const above = hazards.filter(
      (hazard) =>
        hazard.heights[0] >= heights[1] - FLUSH && hazard.heights[1] <= low + RAY_LIFT + abilities.player.radius,
    );
    if (
      covers(
        above.map((hazard) => hazard.face),
        cell,
      )
    )
      continue;
    [bottom, top] = [Math.min(bottom, heights[0]), Math.max(top, heights[1])];
  }
  return bottom <= top ? [bottom, top] : null;
}

function pocketsOf(cell: Cell, row: number, abilities: Abilities): Pocket[] {
  const pockets: Pocket[] = [];
  let low = abilities.player.fallY;
  for (const [high, next] of [...cell.blocked.sort((a, b) => a[0] - b[0]), [Infinity, Infinity]]) {
    if (high >= low) {
      const contacts = cell.contacts.filter(
        (contact) => contact.high >= low - abilities.ghostDepth && contact.low <= high,
      );
      const footing = footingIn(cell, low, high, contacts, abilities);
      pockets.push({ row, left: cell.left, right: cell.right, low, high, footing, contacts });
    }
    low = Math.max(low, next);
  }
  return pockets;
}

function isSameOpenSpace(a: Pocket, b: Pocket): boolean {
  const isSameFooting = a.footing?.[0] === b.footing?.[0] && a.footing?.[1] === b.footing?.[1];
  return a.low === b.low && a.high === b.high && isSameFooting && a.contacts.length + b.contacts.length === 0;
}

export interface Layout {
  pieces: readonly Piece[];
  x: Interval;
  z: Interval;
  /** Distances at which a row must end. */
  marks: readonly number[];
  /** The side of a small cell, in metres. */
  cellSize: number;
}

export function mapFreeSpace({ pieces, x, z, marks, cellSize }: Layout, abilities: Abilities, spend: Spend): FreeSpace {
  const { radius } = abilities.player;
  const reach = (1 + SQUEEZE) * radius;
  const cellWidth = Math.max(cellSize, Math.min(radius / 3, (x[1] - x[0]) / COLUMNS));
  const lines = gridLines(pieces, 2, z, radius, cellSize);
  const isNew = (mark: number): boolean =>
    mark > z[0] && mark < z[1] && lines.every((line) => Math.abs(line - mark) > 10 * HAIR);
  const zs = [...lines, ...new Set(marks.filter(isNew))].sort((a, b) => a - b);
  const rows: Pocket[][] = [];
  const outlines = new Map<Piece, Outline & { give: Give }>();
  let nextPiece = 0;

  function makeRow(row: number): Pocket[] {
    const [near, far] = [zs[row], zs[row + 1]];
    for (; nextPiece < pieces.length && pieces[nextPiece].min[2] - reach < far; nextPiece++) {
      spend(3 * CELL_WORK);
      const [piece, outline] = [pieces[nextPiece], pieces[nextPiece].outline()];
      outlines.set(piece, { ...outline, give: giveOf(piece, outline, abilities.player) });
    }
    for (const piece of outlines.keys()) if (piece.max[2] + reach <= near) outlines.delete(piece);
    const xs = gridLines([...outlines.keys()], 0, x, radius, cellWidth);
    spend(CELL_WORK * xs.length + 20 * outlines.size);
    const cells = xs
      .slice(1)
      .map((right, i): Cell => ({ left: xs[i], right, near, far, blocked: [], surfaces: [], contacts: [] }));
    for (const [piece, outline] of outlines) addPiece(cells, xs, piece, outline, abilities, spend);

    const columns: Pocket[][] = [];
    for (const cell of cells) {
      const [pockets, last] = [pocketsOf(cell, row, abilities), columns.at(-1)];
      const isSame = last?.length === pockets.length && last.every((pocket, i) => isSameOpenSpace(pocket, pockets[i]));
      if (!isSame) columns.push(pockets);
      else for (const pocket of last) pocket.right = cell.right;
    }
    return columns.flat();
  }

  return {
    zs,
    pocketsIn(row) {
      while (rows.length <= row) rows.push(makeRow(rows.length));
      return rows[row];
    },
  };
}
