// Every place on a whole course that no path on the navmesh leads beyond.

import { clamp } from '../../../math/portable';
import type { Offload } from '../../../session/jobs';
import {
  type BakedPolygon,
  chunkAt,
  chunkBorder,
  chunkContent,
  chunkStart,
  navGrid,
} from '../../engine/navigation/chunks';
import { assembleNavMesh, type NavMesh } from '../../engine/navigation/nav-mesh';
import { firstGroundBeyond } from '../../engine/navigation/queries';
import { type Course, courseExtent } from '../../model/course';
import type { GroundRect, Interval, Vec3 } from '../../model/geometry';
import { createObjectIndex } from '../../model/object-index';
import type { RunnerConfig } from '../../model/settings';
import { placeObject, type ShapeLibrary } from '../../model/shapes';
import { mergeIntoSlabs } from '../../model/slabs';
import { launchGroundAgent } from '../../simulation/agents/ground-agent';
import { BAKE_JOB } from '../../simulation/jobs';

/** Chunks whose content is gathered together. */
const BATCH = 32;
/** Metres of free ground, beyond the body's width, added at both ends, so that an obstacle there has two sides. */
const APRON = 6;

export interface Survey {
  course: Course;
  config: RunnerConfig;
  shapes: ShapeLibrary;
  offload: Offload;
  /** Takes the share that is done. */
  onProgress?(share: number): void;
}

/** One navmesh of the whole course and its aprons. Chunks that are alike are baked once. */
async function bakeWhole({
  course,
  config,
  shapes,
  offload,
  onProgress,
}: Survey): Promise<{ mesh: NavMesh; z: Interval }> {
  const [x, [groundStart, groundEnd]] = [courseExtent(course, 'x'), courseExtent(course, 'z')];
  const index = createObjectIndex();
  let [first, last] = [groundStart, groundEnd];
  for (const [i, obstacle] of course.obstacles.entries()) {
    const placed = placeObject({ ...obstacle, id: String(i) }, shapes);
    index.add(placed);
    [first, last] = [Math.min(first, placed.bounds.min[2]), Math.max(last, placed.bounds.max[2])];
  }
  const isGroundless = course.ground.length === 0;
  const apron = APRON + 2 * config.player.radius;
  const z: Interval = isGroundless ? [groundStart, groundEnd] : [first - apron, last + apron];
  const aprons: GroundRect[] = [
    { x, z: [z[0], groundStart] },
    { x, z: [groundEnd, z[1]] },
  ];
  const slabs = isGroundless ? [] : mergeIntoSlabs([...course.ground, ...aprons]);

  const grid = navGrid(config, x, isGroundless);
  const [firstChunk, endChunk] = [chunkAt(grid, z[0]), chunkAt(grid, z[1]) + 1];
  const byKey = new Map<string, BakedPolygon[]>();
  const baked: BakedPolygon[][] = [];
  for (let from = firstChunk; from < endChunk; from += BATCH) {
    const share = baked.length / (endChunk - firstChunk);
    onProgress?.(share);
    const [near, far] = [
      chunkStart(grid, from) - chunkBorder(grid),
      chunkStart(grid, from + BATCH) + chunkBorder(grid),
    ];
    const world = {
      slabs: slabs.filter((slab) => slab.z[1] >= near && slab.z[0] <= far),
      objectsBetween: index.between,
    };
    const contents = Array.from({ length: Math.min(BATCH, endChunk - from) }, (_, i) =>
      chunkContent(grid, world, from + i),
    );
    const fresh = [...new Map(contents.filter(({ key }) => !byKey.has(key)).map((one) => [one.key, one])).values()];
    // One at a time, so that a time limit can end the work between two.
    for (const content of fresh) {
      onProgress?.(share);
      const { chunks } = await offload(BAKE_JOB, { grid, chunks: [content.geometry()] });
      byKey.set(content.key, chunks[0]);
    }
    baked.push(...contents.map(({ key }) => byKey.get(key) as BakedPolygon[]));
  }
  return { mesh: assembleNavMesh(grid, firstChunk, baked, z[1]), z };
}

/** Along the track. The ground agent reports them on its way to a first target at the far end. */
export async function findDeadEnds(survey: Survey): Promise<Vec3[]> {
  const { course, config } = survey;
  const { mesh, z } = await bakeWhole(survey);
  const start: Vec3 = [clamp(config.scanner.centerX, ...courseExtent(course, 'x')), 0, z[0] + config.player.radius];
  // A level without ground starts on its first floor, wherever that lies.
  const position = (course.ground.length === 0 && firstGroundBeyond(mesh, start)?.position) || start;
  const deadEnds: Vec3[] = [];
  launchGroundAgent(
    { ...config.ground, lookAhead: z[1] - z[0] },
    mesh,
    { position, speed: 0 },
    {
      deadEnd: (pathEnd) => void deadEnds.push(pathEnd),
      moved() {},
    },
  );
  return deadEnds;
}
