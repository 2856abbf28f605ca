// Tracks when removals and setting changes happened relative to the scans.
import { withSetting } from '../../../session/config';
import type { ChunkEvent, LogEvent, SessionEvent } from '../../../session/events';
import type { LogPosition, ScanProgress } from '../../detectors/detector';
import type { RunnerHeader } from '../../model/content';
import type { RunnerEvent } from '../../model/events';
import type { RunnerConfig } from '../../model/settings';
import type { RemovalPolicy } from './stretch-result';

export interface Removal extends LogPosition {
  objects: string[];
  tick: number;
  policy: RemovalPolicy;
  /** Null until the poses of that second are logged. */
  playerZ: number | null;
}

export interface EventOrder {
  /** The settings in force as each tile was added. */
  readonly tileConfigs: readonly RunnerConfig[];
  readonly removals: readonly Removal[];
  readonly scanned: ScanProgress;
  readonly farthestPlayerZ: number;
  /** The policy in force when the aerial agent scanned a segment. */
  policyAt(segment: number): RemovalPolicy;
  apply(event: LogEvent): void;
}

export function createEventOrder(header: RunnerHeader): EventOrder {
  let { config } = header;
  const tileConfigs: RunnerConfig[] = [];
  const removals: Removal[] = [];
  const scanned = { aerial: -Infinity, ground: -Infinity };
  const policy = (): RemovalPolicy => (config.aerial.enabled ? config.aerial.removal : 'none');
  const policies = [{ after: -Infinity, policy: policy() }];
  let removalsWithPose = 0;
  let lastRecord = 0;

  function addPoses({ firstTick, poses: { playerZ } }: ChunkEvent): void {
    order.farthestPlayerZ = Math.max(order.farthestPlayerZ, ...playerZ);
    for (; removalsWithPose < removals.length; removalsWithPose++) {
      removals[removalsWithPose].playerZ = playerZ[removals[removalsWithPose].tick - firstTick] ?? null;
    }
  }

  function apply(event: RunnerEvent | SessionEvent): void {
    if (event.type === 'scan') scanned[event.agent] = event.segment;
    else if (event.type === 'chunk') addPoses(event);
    else if (event.type === 'tile') tileConfigs.push(config);
    else if (event.type === 'blockage') lastRecord = event.id;
    else if (event.type === 'removal') {
      const { objects, tick, policy } = event;
      removals.push({ objects, tick, policy, scanned: { ...scanned }, lastRecord, playerZ: null });
    } else if (event.type === 'setting') {
      config = withSetting(config, event.key, event.value);
      if (event.key === 'aerial.removal') policies.push({ after: scanned.aerial, policy: policy() });
    }
  }

  const order = {
    tileConfigs,
    removals,
    scanned,
    farthestPlayerZ: -Infinity,
    policyAt: (segment: number): RemovalPolicy =>
      (policies.findLast(({ after }) => after < segment) ?? policies[0]).policy,
    apply: (event: LogEvent): void => apply(event as RunnerEvent | SessionEvent),
  };
  return order;
}
