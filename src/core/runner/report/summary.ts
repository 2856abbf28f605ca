// The runner's part of what `run --json` and `summary --json` print.

import type { Expectation } from '../../analysis/measure';
import { divide, type Rate } from '../../analysis/statistics';
import { roundToMilli } from '../../math/portable';
import type { ScenerySummary } from '../../scenery/results/summary';
import type { SessionSummary } from '../../session/results';
import { agentOf } from '../detectors/list';
import type { DifficultySummary } from '../difficulty/result';
import type { LabelFindings } from '../evaluation/labels/findings';
import { BLOCKED, countSegments, FLAGGED, flagRatio, jaccardRatio, SCANNED } from '../evaluation/tallies/counts';
import {
  type Estimates,
  estimateMetrics,
  expectedPerTile,
  normalisedEntropy,
  rateOverTiles,
} from '../evaluation/tallies/estimates';
import type { Incident, RunnerTally } from '../evaluation/tallies/tally';
import type { OracleSummary, ScoreboardSummary } from '../evaluation/truth/oracle-summary';
import type { TileMeans } from '../measures/measure-tile';
import { type Agent, PAPER_DETECTORS, type PaperDetector } from '../model/events';
import type { ScorerFindings } from './scorer-views';

type Cost = Record<'rays' | 'boxes' | 'micros', number | null>;

export interface AgentSummary {
  segments: number;
  blocked: number;
  rays: number;
  /** The most rays in one scan. */
  maxRaysPerSegment: number | null;
  exhaustiveRays: number;
  boxes: number;
  micros: number;
  perSegment: Cost;
  /** Per km of track scanned. */
  perKm: Cost;
}

export interface ThemeSummary {
  tiles: number;
  objectsPlaced: number;
  objectsRemoved: number;
  prefabEntropy: number | null;
  blockRate: Record<Agent, Rate>;
}

export interface BakeSummary {
  count: number;
  chunks: number;
  micros: number;
  microsPerBake: number | null;
  /** Per km that the player ran. */
  perKm: Record<'count' | 'micros', number | null>;
}

export interface RunnerFindings extends Record<Agent, AgentSummary> {
  tiles: number;
  objectsPlaced: number;
  objectsRemoved: number;
  records: number;
  metrics: { blockRate: Record<Agent, number | null> } & Record<Exclude<keyof Estimates, 'blockRate'>, number | null>;
  /** The metrics again, each with its counts and interval. */
  estimates: Estimates;
  expectedObjectsPerTile: Expectation | null;
  measures: TileMeans;
  detectors: Record<PaperDetector, { records: number; blockRate: Rate }>;
  detectorPairs: { a: PaperDetector; b: PaperDetector; jaccard: Rate }[];
  themes: Record<string, ThemeSummary>;
  player: Record<'contacts' | 'falls' | 'hazardHits' | 'fatalContacts' | 'stalls' | 'skips' | 'secondsLost', number>;
  groundMoves: Record<'recoveries' | 'warps' | 'deadEnds', number>;
  bakes: BakeSummary;
  /** Both are null with the oracle off. */
  oracle: OracleSummary | null;
  scoreboard: ScoreboardSummary | null;
  /** Null with difficulty or the oracle off. */
  difficulty: DifficultySummary | null;
  /** The added detectors and metrics. Null if there is none. */
  scorers: ScorerFindings | null;
  /** Null until a stretch has been labelled. */
  labels: LabelFindings | null;
  /** Null with scenery off. */
  scenery: ScenerySummary | null;
}

export type RunnerSummary = SessionSummary & RunnerFindings;

export function summariseAgent({ header, track, agents }: RunnerTally, agent: Agent): AgentSummary {
  const { rays, exhaustiveRays, boxes, maxRays } = agents[agent];
  const micros = roundToMilli(agents[agent].micros);
  const segments = countSegments(track.total, SCANNED[agent]);
  const per = (total: number): Cost => ({
    rays: divide(rays, total),
    boxes: divide(boxes, total),
    micros: divide(micros, total),
  });
  return {
    segments,
    blocked: countSegments(track.total, SCANNED[agent], BLOCKED[agent]),
    rays,
    maxRaysPerSegment: maxRays,
    exhaustiveRays,
    boxes,
    micros,
    perSegment: per(segments),
    perKm: per((segments * header.config.scanner.segmentLength) / 1000),
  };
}

function summariseBakes({ bakeTotals }: RunnerTally, distance: number): BakeSummary {
  const { count, chunks } = bakeTotals;
  const micros = roundToMilli(bakeTotals.micros);
  const perKm = { count: divide(count, distance / 1000), micros: divide(micros, distance / 1000) };
  return { count, chunks, micros, microsPerBake: divide(micros, count), perKm };
}

export function summarisePlayer({ incidents, incidentCounts, secondsLost }: RunnerTally): RunnerFindings['player'] {
  const { contact, fall, stall, skip } = incidentCounts;
  const countOf = (cause: Incident['cause']): number => incidents.filter((one) => one.cause === cause).length;
  return {
    contacts: contact,
    falls: fall,
    hazardHits: countOf('hazard'),
    fatalContacts: countOf('fatal-contact'),
    stalls: stall,
    skips: skip,
    secondsLost: roundToMilli(secondsLost),
  };
}

function summariseDetectors(tally: RunnerTally): RunnerFindings['detectors'] {
  const entries = PAPER_DETECTORS.map((detector) => {
    const records = tally.records.all.filter((record) => record.detectors.includes(detector)).length;
    const blockRate = rateOverTiles(tally, flagRatio(agentOf(detector), FLAGGED[detector]));
    return [detector, { records, blockRate }];
  });
  return Object.fromEntries(entries);
}

function summarisePairs(tally: RunnerTally): RunnerFindings['detectorPairs'] {
  return PAPER_DETECTORS.flatMap((a, i) =>
    PAPER_DETECTORS.slice(i + 1).map((b) => {
      const ratio = jaccardRatio(SCANNED[agentOf(a)] | SCANNED[agentOf(b)], FLAGGED[a], FLAGGED[b]);
      return { a, b, jaccard: rateOverTiles(tally, ratio) };
    }),
  );
}

function summariseThemes(tally: RunnerTally): RunnerFindings['themes'] {
  const entries = [...tally.track.themes].map(([name, theme]): [string, ThemeSummary] => {
    const blockRate = (agent: Agent): Rate => rateOverTiles(tally, flagRatio(agent, BLOCKED[agent]), theme);
    return [
      name,
      {
        tiles: theme.tiles,
        objectsPlaced: theme.placed,
        objectsRemoved: theme.removed,
        prefabEntropy: normalisedEntropy([theme.prefabCounts]),
        blockRate: { aerial: blockRate('aerial'), ground: blockRate('ground') },
      },
    ];
  });
  return Object.fromEntries(entries);
}

export function summarise(
  tally: RunnerTally,
  distance: number,
): Omit<RunnerFindings, 'oracle' | 'scoreboard' | 'difficulty' | 'labels' | 'measures' | 'scorers'> {
  const { track, incidentCounts } = tally;
  const estimates = estimateMetrics(tally, true);
  return {
    tiles: track.total.tiles,
    objectsPlaced: track.total.placed,
    objectsRemoved: track.total.removed,
    records: tally.records.all.length,
    aerial: summariseAgent(tally, 'aerial'),
    ground: summariseAgent(tally, 'ground'),
    metrics: {
      blockRate: { aerial: estimates.blockRate.aerial.value, ground: estimates.blockRate.ground.value },
      removalRate: estimates.removalRate.value,
      spawnYield: estimates.spawnYield.value,
      objectsPerTile: estimates.objectsPerTile.value,
      prefabEntropy: estimates.prefabEntropy.value,
      agentJaccard: estimates.agentJaccard.value,
      coverageOverlap: estimates.coverageOverlap.value,
    },
    scenery: null,
    estimates,
    expectedObjectsPerTile: expectedPerTile(tally),
    detectors: summariseDetectors(tally),
    detectorPairs: summarisePairs(tally),
    themes: summariseThemes(tally),
    player: summarisePlayer(tally),
    groundMoves: {
      recoveries: incidentCounts.recovery,
      warps: incidentCounts.warp,
      deadEnds: incidentCounts['dead-end'],
    },
    bakes: summariseBakes(tally, distance),
  };
}
