// The study that the paper leaves as future work, as plans.
import blockRate from '../../../resources/plans/block-rate.json';
import detectors from '../../../resources/plans/detectors.json';
import frameTime from '../../../resources/plans/frame-time.json';
import removal from '../../../resources/plans/removal.json';
import scanResolution from '../../../resources/plans/scan-resolution.json';
import spawnResponse from '../../../resources/plans/spawn-response.json';
import { parsePlan, type SweepPlan } from './plan';

const FILES = {
  'spawn-response': spawnResponse,
  'block-rate': blockRate,
  detectors,
  'scan-resolution': scanResolution,
  removal,
  'frame-time': frameTime,
};

export const STUDY_PLANS: ReadonlyMap<string, SweepPlan> = new Map(
  Object.entries(FILES).map(([name, json]) => [name, parsePlan(json, `Plan ${name}`)]),
);
