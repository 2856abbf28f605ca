// Every detector over a whole, unchanged course: no player, no removal and no warp.

import { withSetting } from '../../../session/config';
import { runJobsHere } from '../../../session/jobs';
import type { Clock } from '../../../session/time';
import { placePlayer } from '../../engine/player/controller';
import { createWorld } from '../../engine/world';
import { courseSource } from '../../generators/sources';
import { type RunnerContent, type RunnerContext, type RunnerHeader, runnerContent } from '../../model/content';
import type { Course } from '../../model/course';
import { AGENTS, PAPER_DETECTORS, type PaperDetector } from '../../model/events';
import type { Vec3 } from '../../model/geometry';
import type { RunnerConfig } from '../../model/settings';
import { buildShapeLibrary } from '../../model/shapes';
import { createInspection } from '../../simulation/agents/inspection';
import { createTerrain } from '../../simulation/terrain';
import { applyEvent, createRunnerTally } from '../tallies/tally';
import { createGroundTruth } from '../truth/ground-truth';
import type { StretchResult } from '../truth/stretch-result';
import { courseTiles } from './course-questions';
import { findDeadEnds, type Survey } from './dead-ends';

/** Metres scanned between one clearing of the world and the next. */
const STRIDE = 50;

/** Whatever the settings say, a check uses everything and changes nothing. */
const FIXED_SETTINGS = {
  'aerial.enabled': true,
  'ground.enabled': true,
  'oracle.enabled': true,
  'scenery.enabled': false,
  'aerial.removal': 'none',
  'terrain.destroyDelay': 0,
};

export interface CheckRequest {
  course: Course;
  config: RunnerConfig;
  catalogue: RunnerContent['catalogue'];
}

export interface CourseScan {
  flaggedBy: PaperDetector[];
  /** Without verdicts. */
  stretches: readonly StretchResult[];
  /** False if the time ran out first. Flags may then be missing. */
  isScanComplete: boolean;
}

export interface ScanWatch {
  clock: Clock;
  onProgress?(stage: string, share: number): void;
  isOutOfTime?(): boolean;
}

class OutOfTime extends Error {}

/** Moves both agents from end to end, with only the track around them in the world. */
async function scanWhole(context: RunnerContext, survey: Survey, deadEnds: readonly Vec3[]): Promise<void> {
  const { course, config, shapes, onProgress } = survey;
  const source = courseSource(course, config.terrain.tileLength, shapes);
  const [zStart, zEnd] = source.z;
  const world = await createWorld(config.player, shapes, zStart);
  try {
    const terrain = createTerrain(context, source, world);
    // Records note where the player is. Scans see obstacles only, so this one is in nobody's way.
    const inspection = createInspection(context, world, terrain, placePlayer(world.physics, [0, 0, zStart]));
    let reported = 0;
    for (let z = zStart; z < zEnd; ) {
      onProgress?.((z - zStart) / (zEnd - zStart));
      z = Math.min(z + STRIDE, zEnd);
      await terrain.fillTo(z + config.scanner.segmentLength);
      world.physics.keepOriginNear(z);
      world.physics.refreshQueries();
      for (const agent of AGENTS) inspection.scanThrough(agent, z);
      for (; reported < deadEnds.length && (deadEnds[reported][2] <= z || z === zEnd); reported++) {
        inspection.reportDeadEnd(deadEnds[reported]);
      }
      const front = { playerZ: z, playerSpeed: 0, unscannedFrom: inspection.unscannedFrom, needsGround: false };
      await terrain.waiting(front);
      terrain.update(front);
    }
  } finally {
    world.dispose();
  }
}

export async function scanCourse(
  request: CheckRequest,
  { clock, onProgress, isOutOfTime }: ScanWatch,
): Promise<CourseScan> {
  const { course, catalogue } = request;
  const config = Object.entries(FIXED_SETTINGS).reduce(
    (made, [key, value]) => withSetting(made, key, value),
    request.config,
  );
  const content: RunnerContent = { ...runnerContent(course), catalogue };
  // No log is written, so the header need not say where or when it ran.
  const header = { sessionId: 'check', seed: 0, config, content } as RunnerHeader;
  const shapes = buildShapeLibrary(catalogue);
  const tally = createRunnerTally(header);
  const truth = createGroundTruth(tally, () => shapes);
  const flagged = new Set<PaperDetector>();
  const offload = runJobsHere(clock);
  const context: RunnerContext = {
    header,
    config,
    clock,
    offload,
    tick: 0,
    emit(event) {
      if (event.type === 'blockage') for (const detector of event.detectors) flagged.add(detector);
      const stamped = { ...event, tick: 0 };
      applyEvent(tally, stamped);
      truth.apply(stamped);
    },
  };
  const survey = (stage: string): Survey => ({
    course,
    config,
    shapes,
    offload,
    onProgress(share) {
      if (isOutOfTime?.()) throw new OutOfTime();
      onProgress?.(stage, share);
    },
  });

  let isScanComplete = true;
  try {
    await scanWhole(context, survey('scanning'), await findDeadEnds(survey('baking')));
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    isScanComplete = false;
    // The stretches that no agent came to must still be listed.
    const unseen = (await courseTiles(course, config.terrain.tileLength, shapes)).slice(tally.track.tiles.length);
    for (const tile of unseen) context.emit({ type: 'tile', ...tile, theme: '', leadIn: false, spawner: null });
  }
  const flaggedBy = PAPER_DETECTORS.filter((detector) => flagged.has(detector));
  return { flaggedBy, stretches: truth.stretches(), isScanComplete };
}
