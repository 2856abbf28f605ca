// A detector flags the stretches that it judges to be blocked. It only watches, so it never changes a digest.
import type { Agent, BlockageEvent, PaperDetector } from '../model/events';
import type { Interval } from '../model/geometry';

/** One of the paper's five. An agent runs it during the simulation, and it flags a stretch by filing a record. */
export interface AgentDetector {
  name: PaperDetector;
  /** When it flags, in a sentence. The window shows it on hover. */
  definition: string;
  agent: Agent;
  visibility(evidence: Evidence, scanned: ScanProgress): Visibility;
}

/**
 * `whole`: the detector flagged the stretch, or finished it, before anything that it looked at was removed.
 * `after-removal`: it came after such a removal. `unseen`: it is off, or had not finished when the log ends.
 */
export const VISIBILITIES = ['whole', 'after-removal', 'unseen'] as const;
export type Visibility = (typeof VISIBILITIES)[number];

/** The last segment that each agent has scanned. */
export type ScanProgress = Readonly<Record<Agent, number>>;

/** How far the log had got when an object was removed. */
export interface LogPosition {
  scanned: ScanProgress;
  lastRecord: number;
}

/** What the log says about one stretch. */
export interface Evidence<Removal extends LogPosition = LogPosition> {
  /** The first and last segment that overlap the stretch. */
  segments: Interval;
  /** An agent that has entered this segment has passed the stretch. */
  beyond: number;
  /** The scan records of those segments or of its objects, and its navmesh records. */
  records: BlockageEvent[];
  /** Each removed object, where it began along the track, and the segments that it reached into. */
  removals: { object: string; removal: Removal; zStart: number; segments: Interval }[];
}
