// Which detectors flagged a stretch, and whether they saw it as it was generated.
import { tolerantCeil, tolerantFloor } from '../../../math/portable';
import { type BlockageEvent, DETECTORS, type Detector } from '../../model/events';
import type { Interval } from '../../model/geometry';
import { agentOf } from '../tallies/counts';
import type { EventOrder, Removal } from './event-order';
import type { Sight, StretchFinding } from './finding';

export interface Evidence {
  /** The segments that overlap the stretch, both ends included. */
  segments: Interval;
  /** An agent that has entered this segment has left the stretch behind. */
  beyond: number;
  /** The scan records of those segments or of its objects, and the navmesh records that belong to it. */
  flags: BlockageEvent[];
  /** For each object removed: where it stood along the track, and the segments whose scans could have met it. */
  losses: { object: string; removal: Removal; zStart: number; segments: Interval }[];
}

/** Those that share more than an end with the interval. */
export function segmentsOver([zStart, zEnd]: Interval, segmentLength: number): Interval {
  const first = tolerantFloor(zStart / segmentLength);
  return [first, Math.max(first, tolerantCeil(zEnd / segmentLength) - 1)];
}

/** A removal spoils only the scans of the segments that the object reached into. */
function scanSight(detector: Detector, { segments, flags, losses }: Evidence, scanned: EventOrder['scanned']): Sight {
  const agent = agentOf(detector);
  const spoiled = losses
    .map(({ removal, segments: [first, last] }): Interval => [Math.max(first, removal.scanned[agent] + 1), last])
    .filter(([first, last]) => first <= last);
  const isFair = ({ segment, detectors }: BlockageEvent): boolean =>
    detectors.includes(detector) && !spoiled.some(([first, last]) => segment >= first && segment <= last);
  if (flags.some(isFair)) return 'whole';
  if (scanned[agent] < segments[1]) return 'unseen';
  return spoiled.length > 0 ? 'after-removal' : 'whole';
}

/** A path depends on every object, so any removal spoils it. */
function navmeshSight({ beyond, flags, losses }: Evidence, scanned: EventOrder['scanned']): Sight {
  const first = losses.at(0)?.removal;
  const record = flags.find(({ pathEnd }) => pathEnd);
  if (record) return first && first.lastRecord < record.id ? 'after-removal' : 'whole';
  if (scanned.ground < beyond) return 'unseen';
  return first && first.scanned.ground < beyond ? 'after-removal' : 'whole';
}

export function sightings(
  evidence: Evidence,
  scanned: EventOrder['scanned'],
): Pick<StretchFinding, 'flaggedBy' | 'sight'> {
  const sights = DETECTORS.map((detector) => [
    detector,
    detector === 'ground-navmesh' ? navmeshSight(evidence, scanned) : scanSight(detector, evidence, scanned),
  ]);
  return {
    flaggedBy: DETECTORS.filter((detector) => evidence.flags.some(({ detectors }) => detectors.includes(detector))),
    sight: Object.fromEntries(sights),
  };
}
