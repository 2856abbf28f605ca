// Times the paper's five detectors by the paper's own method, on one tile of a course.
// Sessions cull rays and cache the navmesh, which gives the same flags, so the rest of the course need not pay for it.
import { chunkAt, chunkContent, navGrid } from '../runner/engine/navigation/chunks';
import { createWorld } from '../runner/engine/world';
import type { Cost } from '../runner/evaluation/truth/answers/answer-line';
import { spanOf } from '../runner/model/course';
import type { Agent, PaperDetector } from '../runner/model/events';
import { scanGrid, walkRow } from '../runner/model/scan-grid';
import { MERGE_DISTANCE } from '../runner/model/stretches';
import { BAKE_JOB } from '../runner/simulation/jobs';
import { runJobsHere } from '../session/jobs';
import type { Clock } from '../session/time';
import type { SuiteCourse } from './suite';

const TIMED_TILE = 10;

/** For one kilometre of track. */
export async function paperCosts(
  { course, config, shapes }: SuiteCourse,
  clock: Clock,
): Promise<Record<PaperDetector, Cost>> {
  const { scanner, navigation, terrain } = config;
  const [zStart, zEnd] = [TIMED_TILE * terrain.tileLength, (TIMED_TILE + 1) * terrain.tileLength];
  const grid = scanGrid(scanner);
  const [left, right] = grid.corridor;
  const segments = Array.from(
    { length: Math.ceil(terrain.tileLength / scanner.segmentLength) },
    (_, i) => zStart + i * scanner.segmentLength,
  );
  const world = await createWorld(config.player, shapes, zStart);

  function scan(scanSegment: (z: number, cost: Cost) => void): Cost {
    const cost = { micros: 0, rays: 0, boxes: 0 };
    const startMs = clock.now();
    for (const z of segments) scanSegment(z, cost);
    const perKm = 1000 / (segments.length * scanner.segmentLength);
    return { micros: 1000 * (clock.now() - startMs) * perKm, rays: cost.rays * perKm, boxes: cost.boxes * perKm };
  }

  const rays = (agent: Agent): Cost =>
    scan((z, cost) => {
      for (const offset of grid.rowOffsets) {
        const isHit = (ray: number): boolean =>
          world.physics.obstacleBelow([grid.rayXs[ray], config[agent].rayHeight, z + offset]) !== null;
        cost.rays += walkRow(grid, isHit).rays;
      }
    });

  const overlap = (): Cost =>
    scan((z, cost) => {
      world.physics.obstaclesIn({ min: [left, 0, z], max: [right, scanner.sweepHeight, z + scanner.segmentLength] });
      cost.boxes++;
    });

  /** The whole window is baked again for each new tile, so each chunk is baked as often as tiles fit in the window. */
  async function navmesh(): Promise<Cost> {
    const voxels = navGrid(config, terrain.xRange);
    const [first, end] = [chunkAt(voxels, zStart), chunkAt(voxels, zEnd)];
    const chunks = Array.from({ length: end - first }, (_, i) => chunkContent(voxels, world, first + i).geometry());
    const { micros } = await runJobsHere(clock)(BAKE_JOB, { grid: voxels, chunks });
    const bakes = (navigation.ahead + navigation.behind) / terrain.tileLength;
    return { micros: (bakes * micros * 1000) / (chunks.length * voxels.chunkLength), rays: 0, boxes: 0 };
  }

  try {
    world.setGround(course.ground);
    for (const [i, obstacle] of course.obstacles.entries()) {
      const [near, far] = spanOf(obstacle, 'z');
      if (near < zEnd + MERGE_DISTANCE && far > zStart - MERGE_DISTANCE)
        world.addObject({ ...obstacle, id: String(i) });
    }
    world.physics.refreshQueries();
    return {
      'aerial-rays': rays('aerial'),
      'aerial-overlap': overlap(),
      'ground-rays': rays('ground'),
      'ground-overlap': overlap(),
      'ground-navmesh': await navmesh(),
    };
  } finally {
    world.dispose();
  }
}
