// The runner's reducer. Each event costs a few additions; anything slower is computed on request.
import { type Buckets, createBuckets } from '../../../analysis/buckets';
import { createNumberRows, type NumberRows } from '../../../analysis/number-rows';
import { sum } from '../../../analysis/statistics';
import type { ChunkEvent, LogEvent, SessionEvent } from '../../../session/events';
import type { RunnerHeader } from '../../model/content';
import type { Agent, BakeEvent, BlockageEvent, FallEvent, RunnerEvent, ScanEvent } from '../../model/events';
import type { Vec3 } from '../../model/geometry';
import { FLAGGED, SCANNED } from './counts';
import { createRecordList, type RecordList } from './records';
import { createTimeLost, type TimeLost } from './time-lost';
import { createTrack, type Track } from './track';

/** Points in a chart of the whole session, however long it is. */
const CHART_POINTS = 240;

const SCAN_COLUMNS = ['segment', 'tick', 'firstFailingRow', 'rays', 'exhaustiveRays', 'boxes', 'micros'] as const;

export interface AgentTally {
  rays: number;
  exhaustiveRays: number;
  boxes: number;
  micros: number;
  maxRays: number | null;
  /** The first and last segment scanned. */
  reach: [first: number, last: number] | null;
  /** `firstFailingRow` is −1 where no row failed. */
  scans: NumberRows<(typeof SCAN_COLUMNS)[number]>;
  /** For each blocked segment: row, first ray and last ray of each run of hits, one after another. */
  hits: Map<number, number[]>;
  raySeries: Buckets;
  exhaustiveSeries: Buckets;
}

const INCIDENT_KINDS = ['contact', 'fall', 'stall', 'skip', 'recovery', 'warp', 'dead-end'] as const;
export type IncidentKind = (typeof INCIDENT_KINDS)[number];

/** A contact, fall or forced move of the player or the ground agent. */
export interface Incident {
  kind: IncidentKind;
  tick: number;
  position: Vec3;
  /** The object touched. */
  object?: string;
  /** For a fall that was a fatal touch. */
  cause?: NonNullable<FallEvent['hit']>['cause'];
  secondsLost?: number;
}

export type StripLane = Agent | 'navmesh' | 'player';

export interface RunnerTally {
  readonly header: RunnerHeader;
  readonly track: Track;
  readonly records: RecordList;
  readonly agents: Record<Agent, AgentTally>;
  readonly incidents: Incident[];
  readonly incidentCounts: Record<IncidentKind, number>;
  readonly bakes: NumberRows<'tick' | 'requestedTick' | 'zStart' | 'zEnd' | 'chunks' | 'micros'>;
  readonly bakeTotals: { count: number; chunks: number; micros: number };
  /** The segments to mark on each lane of the track strip. */
  readonly marks: Record<StripLane, Buckets>;
  /** Along the track, at the end of the latest chunk. */
  positions: Record<Agent | 'player', number> | null;
  stallSeconds: number;
  readonly timeLost: TimeLost;
  /** In stalls, skips and stuck periods. */
  readonly secondsLost: number;
  wasPlayed: boolean;
}

function createAgentTally(): AgentTally {
  return {
    rays: 0,
    exhaustiveRays: 0,
    boxes: 0,
    micros: 0,
    maxRays: null,
    reach: null,
    scans: createNumberRows(SCAN_COLUMNS),
    hits: new Map(),
    raySeries: createBuckets(CHART_POINTS),
    exhaustiveSeries: createBuckets(CHART_POINTS),
  };
}

export function createRunnerTally(header: RunnerHeader): RunnerTally {
  const marks = (): Buckets => createBuckets(CHART_POINTS);
  return {
    header,
    track: createTrack(header),
    records: createRecordList(),
    agents: { aerial: createAgentTally(), ground: createAgentTally() },
    incidents: [],
    incidentCounts: Object.fromEntries(INCIDENT_KINDS.map((kind) => [kind, 0])) as RunnerTally['incidentCounts'],
    bakes: createNumberRows(['tick', 'requestedTick', 'zStart', 'zEnd', 'chunks', 'micros']),
    bakeTotals: { count: 0, chunks: 0, micros: 0 },
    marks: { aerial: marks(), ground: marks(), navmesh: marks(), player: marks() },
    positions: null,
    timeLost: createTimeLost(header),
    get secondsLost() {
      return this.stallSeconds + sum(this.timeLost.stuckPeriods().map((period) => period.secondsLost));
    },
    stallSeconds: 0,
    wasPlayed: header.config.player.driver === 'keyboard',
  };
}

function addScan({ header, track, agents, marks }: RunnerTally, scan: ScanEvent): void {
  const { segment, cost, timing } = scan;
  const agent = agents[scan.agent];
  agent.rays += cost.rays;
  agent.exhaustiveRays += cost.exhaustiveRays;
  agent.boxes += cost.boxes;
  agent.micros += timing.micros;
  agent.maxRays = Math.max(agent.maxRays ?? 0, cost.rays);
  agent.reach = [agent.reach?.[0] ?? segment, segment];
  agent.scans.push(
    segment,
    scan.tick,
    scan.firstFailingRow ?? -1,
    cost.rays,
    cost.exhaustiveRays,
    cost.boxes,
    timing.micros,
  );
  agent.raySeries.add(segment, cost.rays);
  agent.exhaustiveSeries.add(segment, cost.exhaustiveRays);
  let bits = SCANNED[scan.agent];
  for (const detector of scan.detectors) bits |= FLAGGED[detector];
  track.mark(segment, bits);
  if (scan.agent === 'aerial') track.finishUpTo((segment + 1) * header.config.scanner.segmentLength);
  if (scan.detectors.length === 0) return;
  marks[scan.agent].add(segment, 1);
  const hits: number[] = [];
  for (const [row, first, last] of scan.hits) hits.push(row, first, last);
  agent.hits.set(segment, hits);
}

function addBlockage({ track, records, marks }: RunnerTally, blockage: BlockageEvent): void {
  records.add(blockage);
  for (const { object } of blockage.culprits) {
    if (track.objects.get(object)?.removal) records.markRemoved(object);
  }
  if (!blockage.detectors.includes('ground-navmesh')) return;
  track.mark(blockage.segment, FLAGGED['ground-navmesh']);
  marks.navmesh.add(blockage.segment, 1);
}

export function isPlayerIncident({ kind }: Incident): boolean {
  return kind === 'contact' || kind === 'fall' || kind === 'stall' || kind === 'skip';
}

function addIncident(tally: RunnerTally, incident: Incident): void {
  tally.incidents.push(incident);
  tally.incidentCounts[incident.kind]++;
  tally.stallSeconds += incident.secondsLost ?? 0;
  if (!isPlayerIncident(incident)) return;
  tally.marks.player.add(Math.floor(incident.position[2] / tally.header.config.scanner.segmentLength), 1);
}

function addBake({ bakes, bakeTotals }: RunnerTally, bake: BakeEvent): void {
  bakes.push(bake.tick, bake.requestedTick, bake.zStart, bake.zEnd, bake.cost.chunks, bake.timing.micros);
  bakeTotals.count++;
  bakeTotals.chunks += bake.cost.chunks;
  bakeTotals.micros += bake.timing.micros;
}

function lastPositions({ poses }: ChunkEvent): RunnerTally['positions'] {
  const last = poses.playerZ.length - 1;
  return { player: poses.playerZ[last], aerial: poses.aerialZ[last], ground: poses.groundZ[last] };
}

export function applyEvent(tally: RunnerTally, logged: LogEvent): void {
  const event = logged as RunnerEvent | SessionEvent;
  const { tick } = event;
  switch (event.type) {
    case 'scan':
      addScan(tally, event);
      break;
    case 'chunk':
      tally.positions = lastPositions(event);
      break;
    case 'tile':
      tally.track.addTile(event);
      break;
    case 'blockage':
      addBlockage(tally, event);
      break;
    case 'removal':
      for (const id of event.objects) {
        tally.track.remove(id, { tick, blockage: event.blockage });
        tally.records.markRemoved(id);
      }
      break;
    case 'bake':
      addBake(tally, event);
      break;
    case 'contact':
      addIncident(tally, { kind: 'contact', tick, position: event.position, object: event.object });
      break;
    case 'fall':
      addIncident(tally, { kind: 'fall', tick, position: event.from, ...event.hit });
      break;
    case 'stall': {
      const kind = event.cause === 'skip-key' ? 'skip' : 'stall';
      addIncident(tally, { kind, tick, position: event.from, secondsLost: tally.timeLost.ofStall(event) });
      break;
    }
    case 'agent-move':
      addIncident(tally, { kind: event.cause, tick, position: event.from });
      break;
    case 'keys':
    case 'skip':
      tally.wasPlayed = true;
      break;
  }
  tally.timeLost.apply(event);
}
