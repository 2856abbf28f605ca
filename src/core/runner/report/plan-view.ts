// A flagged segment from above and from the side, as it was generated: the corridor, the rays that hit, and the objects' true outlines.
import type { PlanChart, PlanShape } from '../../analysis/chart';
import type { Span } from '../../analysis/chart-basics';
import { formatValue } from '../../analysis/format';
import type { BlockageRecord } from '../evaluation/tallies/records';
import type { RunnerTally } from '../evaluation/tallies/tally';
import { trackExtent } from '../model/content';
import type { Culprit } from '../model/events';
import { rectangle } from '../model/footprints';
import { centerOf, clipGround } from '../model/geometry';
import { type ScanGrid, scanGrid } from '../model/scan-grid';
import { placeObject, type ShapeLibrary, type Solid } from '../model/shapes';
import { sideView } from './side-view';
import { type SolidStyle, type SolidTone, solidShapes, solidTone, VIEW_AXIS } from './solid-shapes';

/** Metres kept in view around the segment and its culprits. */
const MARGIN = 1.2;
/** Metres beyond the segment within which ground and bystanders are drawn, since a wide frame shows more than it must. */
const SURROUNDINGS = 40;
/** Metres. A huge culprit is cut off here, or the corridor would shrink to nothing. */
const MAX_VIEW_DISTANCE = 4;
/** Metres along the track that a run of hits is drawn. */
const HIT_THICKNESS = 0.1;

/** Parts may share a name, so the centre, logged to 1 mm, tells them apart. */
function isNamedBy(solid: Solid, culprit: Culprit): boolean {
  const isThere = centerOf(solid.bounds).every((value, axis) => Math.abs(value - culprit.center[axis]) < 0.01);
  return culprit.object === solid.object.id && culprit.part === solid.part.name && isThere;
}

function rayShapes({ agents }: RunnerTally, record: BlockageRecord, grid: ScanGrid): PlanShape[] {
  if (record.pathEnd) return [];
  const hits = agents[record.agent].hits.get(record.segment) ?? [];
  const halfStep = record.scanner.xStep / 2;
  // Each agent takes one side of the row, so that neither hides the other.
  const side = record.agent === 'aerial' ? -HIT_THICKNESS : 0;
  const runs = Array.from({ length: hits.length / 3 }, (_, i): PlanShape => {
    const z = record.segmentStart + grid.rowOffsets[hits[3 * i]] + side;
    const across: Span = [grid.rayXs[hits[3 * i + 1]] - halfStep, grid.rayXs[hits[3 * i + 2]] + halfStep];
    return { outline: rectangle([z, z + HIT_THICKNESS], across), fill: record.agent };
  });
  if (record.firstFailingRow === null) return runs;
  const z = record.segmentStart + grid.rowOffsets[record.firstFailingRow];
  const [edge, outward] = record.agent === 'aerial' ? [grid.corridor[0], -0.5] : [grid.corridor[1], 0.5];
  return [
    ...runs,
    {
      outline: [
        [z, edge],
        [z - 0.25, edge + outward],
        [z + 0.25, edge + outward],
      ],
      fill: record.agent,
    },
  ];
}

function viewAround([low, high]: Span, solids: readonly Solid[], axis: 0 | 2): Span {
  const least = Math.min(low, ...solids.map(({ bounds }) => bounds.min[axis]));
  const most = Math.max(high, ...solids.map(({ bounds }) => bounds.max[axis]));
  return [Math.max(least, low - MAX_VIEW_DISTANCE) - MARGIN, Math.min(most, high + MAX_VIEW_DISTANCE) + MARGIN];
}

/** `records` are of one segment. */
export function planView(tally: RunnerTally, shapes: ShapeLibrary, records: readonly BlockageRecord[]): PlanChart {
  const { track, header } = tally;
  const { segmentStart, scanner } = records[0];
  const grid = scanGrid(scanner);
  const segment: Span = [segmentStart, segmentStart + scanner.segmentLength];
  const [near, far] = [segment[0] - SURROUNDINGS, segment[1] + SURROUNDINGS];
  const tiles = track.tiles.slice(track.tileIndexAt(near), track.tileIndexAt(far) + 1).map((tile) => tile.event);
  const culprits = records.flatMap((record) => record.culprits);
  const objects = new Set([
    ...tiles.flatMap((tile) => tile.objects).filter(({ position }) => position[2] > near && position[2] < far),
    ...culprits.flatMap((culprit) => track.objects.get(culprit.object)?.object ?? []),
  ]);
  const solids = [...objects].flatMap((object) => placeObject(object, shapes).solids);
  const named = solids.filter((solid) => culprits.some((culprit) => isNamedBy(solid, culprit)));
  const { player } = header.config;
  const toneOf = (solid: Solid): SolidTone =>
    solidTone(
      solid,
      culprits.some(({ object }) => object === solid.object.id),
    );
  const styleOf = (solid: Solid): SolidStyle => ({
    fill: toneOf(solid),
    stroke: toneOf(solid),
    opacity: named.includes(solid) ? 0.3 : 0.08,
    dashed: solid.bounds.min[1] >= player.height,
  });
  // Where a path ends, what stopped it lies just beyond, so the next segment is shown too.
  const crosses = records.flatMap(({ pathEnd }) =>
    pathEnd ? { along: pathEnd[2], across: pathEnd[0], label: 'path ends' } : [],
  );
  const ground = tiles.flatMap((tile) => clipGround(tile.ground, near, far));
  const along = viewAround([segment[0], segment[1] + (crosses.length > 0 ? scanner.segmentLength : 0)], named, 2);
  const across = viewAround(grid.corridor, named, 0);
  const drawn: Span = [near, far];
  const corridorX = grid.corridor;
  return {
    kind: 'plan',
    title: `Plan view of the segment at ${formatValue(segmentStart, 'm', 0)}`,
    along,
    across,
    shapes: [
      ...ground.map((rect): PlanShape => ({ outline: rectangle(rect.z, rect.x), fill: 'surface' })),
      { outline: rectangle([near, far], grid.corridor), stroke: 'grid' },
      ...solidShapes(solids, { axis: VIEW_AXIS.top, along: drawn, across: trackExtent(header).x, styleOf }),
      { outline: rectangle(segment, grid.corridor), stroke: 'ink' },
      ...records.flatMap((record) => rayShapes(tally, record, grid)),
    ],
    crosses,
    side: sideView({ along, drawn, ground, solids, player, shownX: across, corridorX, toneOf }),
  };
}
