// A detector flags the stretches that it judges to be blocked. It only watches, so it never changes a digest.
import type { Agent, BlockageEvent, PaperDetector } from '../model/events';
import type { Interval } from '../model/geometry';
import type { RunnerConfig } from '../model/settings';
import type { ShapeLibrary } from '../model/shapes';
import type { Stretch } from '../model/stretches';

/** Judges each stretch as it was generated, once for each scope. */
export interface ContentDetector {
  /** Lower-case letters, digits and hyphens. It becomes a JSON key. */
  name: string;
  /** When it flags, in a sentence. The window shows it on hover, and the PDF among its definitions. */
  definition: string;
  /** True if the way is blocked. */
  detect(stretch: Stretch, context: DetectContext): boolean;
}

export interface DetectContext {
  /** The x range that counts: the corridor's or the track's. */
  edges: Interval;
  config: RunnerConfig;
  shapes: ShapeLibrary;
}

/** One of the paper's five. An agent runs it during the simulation, and it flags a stretch by filing a record. */
export interface AgentDetector extends Pick<ContentDetector, 'definition'> {
  name: PaperDetector;
  agent: Agent;
  visibility(evidence: Evidence, scanned: ScanProgress): Visibility;
}

export type Detector = ContentDetector | AgentDetector;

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
