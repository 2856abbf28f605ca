// The runner's charts. Each is made from a bounded amount of data, however long the session.
import type { Bucket, Buckets } from '../../analysis/buckets';
import type { Marker, Series, SeriesChart, StripChart } from '../../analysis/chart';
import type { Span, Tone } from '../../analysis/chart-basics';
import { formatNumber } from '../../analysis/format';
import { BLOCKED, FLAGGED } from '../evaluation/tallies/counts';
import { isPlayerIncident, type RunnerTally, type StripLane } from '../evaluation/tallies/tally';
import { AGENTS, type Agent } from '../model/events';
import { scanGrid } from '../model/scan-grid';

export const AGENT_LABELS: Record<Agent, string> = { aerial: 'Aerial', ground: 'Ground' };
const DISTANCE_LABEL = 'Distance along the track (m)';

/** More themes than this could not be told apart on a strip. */
const MAX_REGIONS = 60;
/** Metres shown behind the player and beyond the farthest agent's target. */
const NEARBY_MARGIN = 60;
/** The strip around the player shows only this many recent incidents. */
const MAX_RECENT_INCIDENTS = 200;

export function enabledAgents({ header }: RunnerTally): Agent[] {
  return AGENTS.filter((agent) => header.config[agent].enabled);
}

export function rayBound({ header }: RunnerTally): number {
  const grid = scanGrid(header.config.scanner);
  return grid.rowOffsets.length * grid.rayXs.length;
}

export function scanCostChart(tally: RunnerTally): SeriesChart {
  const { segmentLength, strategy } = tally.header.config.scanner;
  const pointsOf = (buckets: Buckets): Series['points'] =>
    buckets.list().map(({ first, last, sum, count, min, max }) => ({
      x: ((first + last + 1) / 2) * segmentLength,
      y: sum / count,
      low: min,
      high: max,
    }));
  const agents = enabledAgents(tally);
  const cast = agents.map(
    (agent): Series => ({ label: AGENT_LABELS[agent], tone: agent, points: pointsOf(tally.agents[agent].raySeries) }),
  );
  const uncast = (strategy === 'culled' ? agents.slice(0, 1) : []).map(
    (agent): Series => ({
      label: `${AGENT_LABELS[agent]}, if exhaustive`,
      tone: 'muted',
      points: pointsOf(tally.agents[agent].exhaustiveSeries),
    }),
  );
  const bound = rayBound(tally);
  return {
    kind: 'series',
    title: 'Rays cast for each segment, against the most that a scan can cast',
    xLabel: DISTANCE_LABEL,
    yLabel: 'Rays',
    series: [...cast, ...uncast],
    markers: [{ value: bound, label: `bound, ${formatNumber(bound)} rays`, tone: 'alert' }],
  };
}

/** Among the segments from `first` to `last`, `count` are marked. */
type Run = Pick<Bucket, 'first' | 'last' | 'count'>;

function strip(tally: RunnerTally, title: string, domain: Span, marksOf: (lane: StripLane) => Run[]): StripChart {
  const { header, track, agents, positions } = tally;
  const { segmentLength } = header.config.scanner;
  const inMetres = ([first, last]: Span): Span => [first * segmentLength, (last + 1) * segmentLength];
  const lane = (name: StripLane, label: string, tone: Tone, covered: Span | null): StripChart['lanes'][number] => ({
    label,
    tone,
    covered,
    marks: marksOf(name).map(({ first, last, count }) => ({
      span: inMetres([first, last]),
      share: Math.min(1, count / (last - first + 1)),
    })),
  });
  const scanned = (agent: Agent): Span | null => agents[agent].reach && inMetres(agents[agent].reach);
  const movers = [...enabledAgents(tally), 'player' as const];
  const regions = track.regions
    .slice(-MAX_REGIONS - 1)
    .filter(({ span }) => span[1] > domain[0] && span[0] < domain[1]);
  return {
    kind: 'strip',
    title,
    xLabel: DISTANCE_LABEL,
    domain,
    lanes: [
      ...enabledAgents(tally).map((agent) => lane(agent, AGENT_LABELS[agent], agent, scanned(agent))),
      ...(header.config.ground.enabled ? [lane('navmesh', 'Navmesh', 'ground', scanned('ground'))] : []),
      lane('player', 'Player', 'player', positions && [domain[0], positions.player]),
    ],
    regions: regions.length > MAX_REGIONS ? [] : regions.map((region) => ({ ...region })),
    markers: positions ? movers.map((mover): Marker => ({ value: positions[mover], label: mover, tone: mover })) : [],
  };
}

export function trackChart(tally: RunnerTally): StripChart {
  const { header, track, agents, positions, marks } = tally;
  const { segmentLength } = header.config.scanner;
  const start = track.tiles[0]?.event.zStart ?? 0;
  const reached = AGENTS.map((agent) => ((agents[agent].reach?.[1] ?? -Infinity) + 1) * segmentLength);
  const end = Math.max(start + segmentLength, positions?.player ?? start, ...reached);
  return strip(
    tally,
    "Segments blocked in the corridor, and the player's incidents, from start to end",
    [start, end],
    (lane) => marks[lane].list(),
  );
}

export function nearbyChart(tally: RunnerTally): StripChart {
  const { header, track, positions, incidents } = tally;
  const { scanner, aerial, ground } = header.config;
  const player = positions?.player ?? track.tiles[0]?.event.zStart ?? 0;
  const domain: Span = [player - NEARBY_MARGIN, player + Math.max(aerial.offset, ground.lookAhead) + NEARBY_MARGIN];
  const segmentAt = (z: number): number => Math.floor(z / scanner.segmentLength);
  const [first, last] = domain.map(segmentAt);
  const segments = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const recent = incidents.slice(-MAX_RECENT_INCIDENTS).filter(isPlayerIncident);
  const troubled = new Set(recent.map(({ position }) => segmentAt(position[2])));
  const flags = { ...BLOCKED, navmesh: FLAGGED['ground-navmesh'] };
  return strip(tally, 'The player, the agents and the segments blocked in the corridor around them', domain, (lane) =>
    segments
      .filter((segment) => (lane === 'player' ? troubled.has(segment) : track.segmentState(segment) & flags[lane]))
      .map((segment) => ({ first: segment, last: segment, count: 1 })),
  );
}
