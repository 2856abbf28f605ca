// Logs written by hand, whose figures can be worked out on paper.
// biome-ignore-all lint/suspicious/noExplicitAny: tests build and read events of every kind without narrowing them
import { createResults } from '../../../registry/sessions';
import { TRACK } from '../../../testing/record';

export const DISPLAY = {
  renderer: 'SwiftShader',
  software: true,
  refreshHz: 60,
  width: 800,
  height: 450,
  quality: 'low',
  browser: 'Chromium',
};

export function reduce({ header, events }: any): any {
  const results = createResults(header);
  for (const event of events) results.apply(event);
  return results;
}

const SPAWNER = { density: 25, quota: 'objects', bands: 1, zJitter: 5, clearHalfWidth: 2, xRange: [-7.1, 10.55] };

/** Tiles are 20 m long here, so that each holds two segments. */
export function tile(index: number, theme: string, shapes: string[]) {
  const z = [20 * index, 20 * index + 20];
  const objects = shapes.map((shape, i) => ({
    id: `${index}.${i}`,
    name: shape,
    shape,
    position: [2, 1, z[0] + 5],
    size: [2, 2, 2],
    yaw: 0,
  }));
  const leadIn = index === 0;
  const ground = [{ x: TRACK, z }];
  return {
    type: 'tile',
    tick: 0,
    index,
    zStart: z[0],
    zEnd: z[1],
    theme,
    leadIn,
    ground,
    objects,
    spawner: leadIn ? null : SPAWNER,
  };
}

export function scan(agent: string, segment: number, methods: string[] = [], rays = 0) {
  return {
    type: 'scan',
    tick: 0,
    agent,
    segment,
    detectors: methods.map((method) => `${agent}-${method}`),
    firstFailingRow: null,
    hits: [],
    cost: { rays, exhaustiveRays: 630, boxes: 1 },
    timing: { micros: 10 },
  };
}

export function blockage(id: number, detector: string, segment: number, objects: string[] = [], rest: any = {}) {
  const culprit = { prefab: 'box', part: 'box', center: [2, 1, 10 * segment + 5], size: [2, 2, 2], layer: 'Obstacles' };
  return {
    type: 'blockage',
    tick: 0,
    id,
    agent: detector.split('-')[0],
    detectors: [detector],
    seconds: 0,
    playerPosition: [0, 0, 0],
    playerSpeed: 20,
    warningSeconds: segment / 2,
    tile: Math.floor(segment / 2),
    theme: 'forest',
    farthestTile: 9,
    spawner: SPAWNER,
    segment,
    segmentStart: 10 * segment,
    firstFailingRow: null,
    pathEnd: detector === 'ground-navmesh' ? [0, 0, 10 * segment + 1] : null,
    scanner: {
      segmentLength: 10,
      rowGap: 0.5,
      xStep: 0.05,
      width: 2.15,
      clearance: 1.5,
      sweepHeight: 4,
      centerX: 0,
      rayHeight: 2,
    },
    culprits: objects.map((object) => ({ ...culprit, object, removed: false })),
    cost: { rays: 0, exhaustiveRays: 630 },
    timing: { wallClock: '2026-01-01T00:00:00.000Z' },
    ...rest,
  };
}

/** A frame for each interval; `columns` replaces any of the others. */
export function frames(intervals: number[], columns: any = {}) {
  const all = (value: unknown) => intervals.map(() => value);
  return {
    type: 'frames',
    tick: 0,
    atTick: all(0),
    interval: intervals,
    physics: all(1),
    scans: all(0.25),
    scenery: all(0),
    drawing: all(2),
    dashboards: all(0.5),
    gpu: all(null),
    state: all('measured'),
    held: all(false),
    dashboardsShown: all(true),
    ...columns,
  };
}
