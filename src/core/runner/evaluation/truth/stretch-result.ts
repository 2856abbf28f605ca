import type { Difficulty } from '../../difficulty/result';
import type { RunnerConfig } from '../../model/settings';
import type { Stretch } from '../../model/stretches';
import type { Ruling, Rulings, Scope, VerdictOrPending } from '../../oracle/verdict';
import type { StretchFlags } from './flags';

export type RemovalPolicy = RunnerConfig['aerial']['removal'];

export interface RemovedObject {
  object: string;
  tick: number;
  policy: RemovalPolicy;
  /** It went before the player had reached it. */
  inTime: boolean;
}

export interface StretchResult extends StretchFlags {
  stretch: Stretch;
  /** Where it starts. */
  tile: number;
  theme: string;
  /** The settings in force when it became final in the log. The oracle judges it with these. */
  config: RunnerConfig;
  /** Set where only the log's end made it final: how far the track had been generated. */
  generatedTo?: number;
  /** The ids of its blockage records, and of the objects that they name. */
  records: number[];
  culprits: string[];
  removed: RemovedObject[];
  player: Record<'contacts' | 'falls' | 'stalls' | 'skips' | 'secondsLost', number>;
  /** Null while pending. */
  rulings: Rulings | null;
  /** On the corridor without the objects removed in time. Null while pending, or if there are none. */
  afterRemoval: Ruling | null;
  /** Null unless `difficulty.enabled` is set and the track is passable. */
  difficulty: Difficulty | null;
}

export type Stops = Record<'reason' | 'corridorReason', string | null> &
  Record<'stoppedAt' | 'corridorStoppedAt', number | null>;

export function verdictOf({ rulings }: Pick<StretchResult, 'rulings'>, scope: Scope): VerdictOrPending {
  return rulings?.[scope].verdict ?? 'pending';
}

/** The keys under which JSON and CSV give the rulings' details. The plain ones are the track's. */
export function stopsOf(rulings: Rulings | null): Stops {
  return {
    reason: rulings?.track.reason ?? null,
    stoppedAt: rulings?.track.stoppedAt ?? null,
    corridorReason: rulings?.corridor.reason ?? null,
    corridorStoppedAt: rulings?.corridor.stoppedAt ?? null,
  };
}

export function removedInTime({ removed }: StretchResult): string[] {
  return removed.filter(({ inTime }) => inTime).map(({ object }) => object);
}

/** The verdict on the corridor as the player found it. */
export function verdictAfterRemoval(finding: StretchResult): VerdictOrPending {
  if (removedInTime(finding).length === 0) return verdictOf(finding, 'corridor');
  return finding.afterRemoval?.verdict ?? 'pending';
}
