// The runner's measures, ready to show.
import { type Figure, figure, rateFigure } from '../../analysis/figure';
import { formatCount, formatNumber, formatValue } from '../../analysis/format';
import { type Estimates, expectedPerTile } from '../evaluation/tallies/estimates';
import type { RunnerTally } from '../evaluation/tallies/tally';
import { tileMeasuresWith } from '../evaluation/truth/answers/metrics';
import type { ScorersSummary } from '../evaluation/truth/answers/scoring';
import type { OracleSummary } from '../evaluation/truth/oracle-summary';
import { meanDefinition, type TileMeans } from '../measures/measure-tile';
import { AGENTS } from '../model/events';
import { ownContentName, playabilityFigures } from './playability';
import { RUNNER_DEFINITIONS as DEFINED } from './runner-definitions';
import { summariseAgent, summarisePlayer } from './summary';

/** For a user's own content, playability comes first. */
export function metricFigures(
  tally: RunnerTally,
  estimates: Estimates,
  oracle: OracleSummary | null,
  intervals = true,
): Figure[] {
  const { content } = tally.header;
  const { blockRate, objectsPerTile, prefabEntropy } = estimates;
  const rate = (key: 'removalRate' | 'spawnYield' | 'agentJaccard' | 'coverageOverlap', noun: string): Figure =>
    rateFigure(`metrics.${key}`, DEFINED[key], estimates[key], noun);
  const expected = expectedPerTile(tally);
  const expectation = expected ? `; ${expected.exact ? '' : 'about '}${formatNumber(expected.value, 2)} expected` : '';
  const isSpawned = content.source.kind === 'spawner';
  const entropy = figure('metrics.prefabEntropy', DEFINED.prefabEntropy, prefabEntropy.value, {
    interval: prefabEntropy.interval,
    basis: formatCount(prefabEntropy.objects, 'object'),
  });
  return [
    ...(oracle && ownContentName(content) ? playabilityFigures(oracle, content, intervals) : []),
    ...AGENTS.map((agent) =>
      rateFigure(`metrics.blockRate.${agent}`, DEFINED.blockRate, blockRate[agent], 'corridor segment', agent),
    ),
    rate('removalRate', 'object'),
    ...(isSpawned ? [rate('spawnYield', 'requested object')] : []),
    figure('metrics.objectsPerTile', DEFINED.objectsPerTile, objectsPerTile.value, {
      interval: objectsPerTile.interval,
      basis: formatCount(objectsPerTile.total, 'tile') + expectation,
    }),
    ...(isSpawned || entropy.value !== null ? [entropy] : []),
    rate('agentJaccard', 'blocked corridor segment'),
    rate('coverageOverlap', 'segment'),
  ];
}

export function tileFigures(means: TileMeans, scorers: ScorersSummary | null): Figure[] {
  return tileMeasuresWith(scorers?.metrics).map((measure) => {
    const { value, interval, total } = means[measure.name];
    const details = { of: 'tile mean', interval, basis: formatCount(total, 'tile') };
    return figure(`measures.${measure.name}`, meanDefinition(measure), value, details);
  });
}

export function detailFigures(tally: RunnerTally): Figure[] {
  const { track, bakeTotals } = tally;
  const player = summarisePlayer(tally);
  const costs = AGENTS.flatMap((agent) => {
    const { perSegment, rays, segments } = summariseAgent(tally, agent);
    return [
      figure(`${agent}.perSegment.rays`, DEFINED.rays, perSegment.rays, { of: agent, basis: formatCount(rays, 'ray') }),
      figure(`${agent}.perSegment.micros`, DEFINED.scanTime, perSegment.micros, {
        of: agent,
        basis: formatCount(segments, 'segment'),
      }),
    ];
  });
  return [
    figure('tiles', DEFINED.tiles, track.total.tiles, {
      basis: `${formatCount(track.total.placed, 'object')}, ${formatNumber(track.total.removed)} removed`,
    }),
    ...costs,
    figure('bakes.count', DEFINED.bakes, bakeTotals.count, {
      basis: `${formatValue(bakeTotals.micros / 1000, 'ms', 0)} in all`,
    }),
    ...(Object.keys(player) as (keyof typeof player)[]).map((key) =>
      figure(`player.${key}`, DEFINED[key], player[key]),
    ),
  ];
}
