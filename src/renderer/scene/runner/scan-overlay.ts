// What the agents did and found: rays, sweep boxes, flagged segments and the selected record.
import { Group } from 'three';
import { AGENTS, type BlockageEvent } from '../../../core/runner/model/events';
import type { Bounds, Interval, Vec3 } from '../../../core/runner/model/geometry';
import type { RunnerState, ShownFlag, ShownScan } from '../../../core/runner/model/playback';
import { type ScanGrid, scanGrid, walkRow } from '../../../core/runner/model/scan-grid';
import type { RunnerConfig } from '../../../core/runner/model/settings';
import type { Atmosphere } from '../stage/atmosphere';
import { DRAW_ORDER, overlayMaterial } from '../stage/materials';
import { changeDetector } from '../stage/resources';
import { LineBatch, TriangleBatch } from '../stage/vertex-batch';
import { isInSight } from '../stage/view-space';
import { cameraInUse } from './cameras';
import type { GameFrame } from './frame';
import { AGENT_COLORS, CULPRIT_COLOR, type Layer, WHITE } from './layer';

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

/** Metres above the ground at which marks are painted. */
const MARK_HEIGHT = 0.05;
/** Metres from the origin within which blocked scans are drawn. Farther off, their rays blur together. */
const DETAIL_REACH = 130;
/** The settings allow millions of rays a segment. Above this many, evenly spaced rows are drawn. */
const MAX_RAYS = 4000;

interface Batches {
  faces: TriangleBatch;
  lines: LineBatch;
}

function segmentExtent({ scanner }: RunnerConfig, segment: number): { x: Interval; z: Interval } {
  return {
    x: [scanner.centerX - scanner.width / 2, scanner.centerX + scanner.width / 2],
    z: [segment * scanner.segmentLength, (segment + 1) * scanner.segmentLength],
  };
}

function drawRays({ lines }: Batches, config: RunnerConfig, scan: ShownScan): void {
  const grid = scanGrid(config.scanner);
  const [zStart] = segmentExtent(config, scan.segment).z;
  const { rayHeight } = config[scan.agent];
  const rowStep = Math.ceil((grid.rowOffsets.length * grid.rayXs.length) / MAX_RAYS);
  forEachRay(grid, scan, rowStep, (x, rowOffset, hitY) => {
    const color = hitY === null ? AGENT_COLORS[scan.agent] : CULPRIT_COLOR;
    // Faint at the source and strong where it lands, or hundreds of rays would be a solid block.
    lines.vertex(x, rayHeight, zStart + rowOffset, color, hitY === null ? 0 : 0.02);
    lines.vertex(x, hitY ?? 0, zStart + rowOffset, color, hitY === null ? 0.2 : 0.5);
  });
}

function drawSweepBox({ faces, lines }: Batches, config: RunnerConfig, { agent, segment, detectors }: ShownScan): void {
  const { x, z } = segmentExtent(config, segment);
  const box: Bounds = { min: [x[0], MARK_HEIGHT, z[0]], max: [x[1], config.scanner.sweepHeight, z[1]] };
  faces.box(box, detectors.includes(`${agent}-overlap`) ? CULPRIT_COLOR : AGENT_COLORS[agent], 0.1);
  lines.box(box, AGENT_COLORS[agent]);
}

/** Each agent paints its own side of the corridor, so that a segment flagged by both shows both. */
function drawFlag({ faces }: Batches, config: RunnerConfig, { agent, segment, pathEnd }: ShownFlag): void {
  const { x, z } = segmentExtent(config, segment);
  const [edge, inward] = agent === 'aerial' ? [x[0], 1] : [x[1], -1];
  const color = AGENT_COLORS[agent];
  faces.level([edge, config.scanner.centerX], MARK_HEIGHT, z, color, 0.4);
  faces.level([edge, edge - 0.22 * inward], MARK_HEIGHT, z, color, 0.95);
  if (!pathEnd) return;
  const [endX, endY, endZ] = pathEnd;
  const arrow: Vec3[] = [
    [endX, endY + 0.2, endZ],
    [endX + 0.6, endY + 1.6, endZ],
    [endX - 0.6, endY + 1.6, endZ],
  ];
  faces.polygon(arrow, color, 0.95);
}

function drawSelection(batches: Batches, config: RunnerConfig, record: BlockageEvent): void {
  drawFlag(batches, config, record);
  for (const { center, size } of record.culprits) {
    const corner = (side: number): Vec3 => center.map((value, axis) => value + (side * size[axis]) / 2) as Vec3;
    batches.lines.box({ min: corner(-1), max: corner(1) }, WHITE, 0.9);
  }
}

/** The focused record's scan if there is one. Otherwise each agent's latest scan, and the blocked ones nearby. */
function scansToDraw(state: RunnerState, focus: BlockageEvent | null, origin: number): ShownScan[] {
  if (focus) return state.blockedScans.filter((scan) => scan.agent === focus.agent && scan.segment === focus.segment);
  const { segmentLength } = state.config.scanner;
  const latest = AGENTS.flatMap((agent) => state.latestScans[agent] ?? []);
  const isLatest = (scan: ShownScan): boolean => state.latestScans[scan.agent]?.segment === scan.segment;
  const isNear = (scan: ShownScan): boolean => Math.abs(scan.segment * segmentLength - origin) < DETAIL_REACH;
  return [...latest, ...state.blockedScans.filter((scan) => isNear(scan) && !isLatest(scan))];
}

function drawAll(batches: Batches, { state, overlays, selected }: GameFrame, isFocused: boolean, origin: number): void {
  const { config } = state;
  for (const flag of overlays.culprits ? state.flags : []) {
    if (flag.id !== selected?.id && isInSight(...segmentExtent(config, flag.segment).z, origin)) {
      drawFlag(batches, config, flag);
    }
  }
  for (const scan of scansToDraw(state, isFocused ? selected : null, origin)) {
    if (overlays.rays) drawRays(batches, config, scan);
    if (overlays.sweepBox) drawSweepBox(batches, config, scan);
  }
  if (selected && state.flags.some((flag) => flag.id === selected.id)) drawSelection(batches, config, selected);
}

export function createScanOverlay(atmosphere: Atmosphere): Layer {
  const material = overlayMaterial(atmosphere);
  const batches: Batches = { faces: new TriangleBatch(material), lines: new LineBatch(material) };
  batches.faces.object.renderOrder = DRAW_ORDER.overlays;
  batches.lines.object.renderOrder = DRAW_ORDER.overlays;
  const hasChanged = changeDetector();
  return {
    object: new Group().add(batches.faces.object, batches.lines.object),
    update(frame, { origin }) {
      const { rays, sweepBox, culprits } = frame.overlays;
      const isFocused = cameraInUse(frame) === 'record';
      if (!hasChanged(frame.state, frame.selected, isFocused, origin, rays, sweepBox, culprits)) return;
      batches.faces.begin(origin);
      batches.lines.begin(origin);
      drawAll(batches, frame, isFocused, origin);
      batches.faces.end();
      batches.lines.end();
    },
  };
}
