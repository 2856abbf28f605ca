// The sizes and numbering of lanes, meshes and objects. The inspector shares it, so it holds no placement rules.
import type { Span } from '../analysis/chart-basics';
import { cosDegrees, sinDegrees } from '../math/portable';
import { type SceneryPart, type SceneryTables, type Side, sidesOf } from './scenery-tables';

export interface Lane {
  /** Its number, negative on the left. */
  id: number;
  number: number;
  /** Lane 0 counts as the right. */
  side: Side;
  /** From the middle of the track to its centre line. */
  distance: number;
  width: number;
  margin: number;
  height: number;
  /** Its length ahead of and behind the traveller. */
  ahead: number;
  behind: number;
}

export interface SceneryMesh {
  index: number;
  name: string;
  /** The index of its item. */
  item: number;
  parts: readonly SceneryPart[];
  /** Its objects are numbered from `firstObject` on. */
  firstObject: number;
  copies: number;
  /** Its extent from the pivot when on the right. On the left it is rotated 180° to face the track. */
  across: Span;
  along: Span;
  height: number;
}

interface SceneryLayout {
  /** From left to right. */
  lanes: Lane[];
  meshes: SceneryMesh[];
  /** The mesh of each object in the pool. */
  meshOf: SceneryMesh[];
}

/** Each lane begins where the last one on its side ends. */
function layLanes({ lanes: rows }: SceneryTables): Lane[] {
  const edges = { left: 0, right: 0 };
  const lanes: Lane[] = [];
  for (const row of rows.toSorted((a, b) => a.number - b.number)) {
    const { number, width, margin, height, length, ahead = length / 2 } = row;
    const shared = { number, width, margin, height, ahead, behind: length - ahead };
    if (number === 0) {
      lanes.push({ ...shared, id: 0, side: 'right', distance: 0 });
      edges.left = edges.right = width / 2;
      continue;
    }
    for (const side of sidesOf(row.side)) {
      lanes.push({ ...shared, id: side === 'left' ? -number : number, side, distance: edges[side] + width / 2 });
      edges[side] += width;
    }
  }
  return lanes.sort((a, b) => a.id - b.id);
}

function spanOf(parts: readonly SceneryPart[], axis: 0 | 1 | 2): Span {
  const ends = parts.flatMap(({ position, size: [x, y, z], tilt = 0 }) => {
    const [cos, sin] = [Math.abs(cosDegrees(tilt)), Math.abs(sinDegrees(tilt))];
    const half = [x, y * cos + z * sin, z * cos + y * sin][axis] / 2;
    return [position[axis] - half, position[axis] + half];
  });
  return [Math.min(...ends), Math.max(...ends)];
}

function measureMeshes({ items }: SceneryTables): SceneryMesh[] {
  const meshes: SceneryMesh[] = [];
  let firstObject = 0;
  for (const [item, row] of items.entries()) {
    for (const { name, parts, copies = row.copies } of row.meshes) {
      const [across, [, height], along] = [spanOf(parts, 0), spanOf(parts, 1), spanOf(parts, 2)];
      meshes.push({ index: meshes.length, name, item, parts, firstObject, copies, across, along, height });
      firstObject += copies;
    }
  }
  return meshes;
}

const layouts = new WeakMap<SceneryTables, SceneryLayout>();

export function layoutOf(tables: SceneryTables): SceneryLayout {
  let layout = layouts.get(tables);
  if (!layout) {
    const meshes = measureMeshes(tables);
    const meshOf = meshes.flatMap((mesh) => new Array<SceneryMesh>(mesh.copies).fill(mesh));
    layout = { lanes: layLanes(tables), meshes, meshOf };
    layouts.set(tables, layout);
  }
  return layout;
}

/** `left 3`, `right 1` or `centre`. */
export function laneName(id: number): string {
  return id === 0 ? 'centre' : `${id < 0 ? 'left' : 'right'} ${Math.abs(id)}`;
}
