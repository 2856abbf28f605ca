// The metrics, with intervals from a bootstrap over tiles.

import type { Expectation } from '../../analysis/measure';
import {
  bootstrap,
  divide,
  type Estimate,
  entropy,
  estimateRate,
  FEWEST_CLUSTERS,
  percentileInterval,
  type Rate,
  type Ratio,
  sum,
} from '../../analysis/statistics';
import { clamp, naturalLog } from '../../math/portable';
import { randomStream } from '../../math/random';
import type { Agent } from '../events';
import { expectedObjectsPerTile } from '../generators/expectation';
import { BLOCKED, type Counts, flagRatio, RATIOS } from './counts';
import type { RunnerTally } from './tally';
import type { ThemeTally } from './track';

export interface Estimates extends Record<keyof typeof RATIOS, Rate> {
  blockRate: Record<Agent, Rate>;
  prefabEntropy: Estimate & { objects: number };
}

/** Of the whole track, or of one theme. `name` picks the random stream, so that no interval depends on another. */
export function rateOverTiles(tally: RunnerTally, name: string, ratio: Ratio<Counts>, theme?: ThemeTally): Rate {
  const { tiles, total } = tally.track;
  const units = theme ? tiles.filter((tile) => tile.theme === theme) : tiles;
  return estimateRate(ratio, theme ?? total, { units, random: randomStream(tally.header.seed, 'bootstrap', name) });
}

/** Each list holds one theme's count of each of its prefabs. A theme of one prefab has no variety to measure. */
export function normalisedEntropy(themes: readonly number[][]): number | null {
  const varied = themes.filter((counts) => counts.length > 1);
  const weighted = varied.map((counts) => (sum(counts) * entropy(counts)) / naturalLog(counts.length));
  const mean = divide(sum(weighted), sum(varied.map(sum)));
  return mean === null ? null : Math.min(1, mean);
}

function estimateEntropy({ header, track }: RunnerTally, intervals: boolean): Estimates['prefabEntropy'] {
  const themes = [...track.themes.values()].filter((theme) => theme.prefabs.length > 1);
  const pooled = themes.map((theme) => theme.prefabCounts);
  const value = normalisedEntropy(pooled);
  const bare = { value, objects: sum(pooled.map(sum)), interval: null, method: null };
  if (!intervals || value === null) return bare;
  const tiles = track.tiles
    .map(({ theme, event }) => ({
      theme: themes.indexOf(theme),
      prefabs: event.objects.map(({ shape }) => theme.prefabs.indexOf(shape)).filter((prefab) => prefab >= 0),
    }))
    .filter(({ theme, prefabs }) => theme >= 0 && prefabs.length > 0);
  if (tiles.length < FEWEST_CLUSTERS) return bare;
  const resamples = bootstrap(tiles.length, randomStream(header.seed, 'bootstrap', 'prefabEntropy'), (draws) => {
    const counts = pooled.map((theme) => theme.map(() => 0));
    for (let i = 0; i < tiles.length; i++) {
      for (const prefab of tiles[i].prefabs) counts[tiles[i].theme][prefab] += draws[i];
    }
    return normalisedEntropy(counts) ?? 0;
  });
  // A resample repeats tiles, which lowers its entropy. Unshifted, the interval could lie wholly below the estimate.
  const bias = sum(resamples) / resamples.length - value;
  const [low, high] = percentileInterval(resamples).map((end) => clamp(end - bias, 0, 1));
  return { ...bare, interval: [low, high], method: 'bootstrap' };
}

/** Without intervals, the cost does not depend on the session's length. */
export function estimateMetrics(tally: RunnerTally, intervals: boolean): Estimates {
  const rate = (name: string, ratio: Ratio<Counts>): Rate =>
    intervals ? rateOverTiles(tally, name, ratio) : estimateRate(ratio, tally.track.total, null);
  // The agents share a stream, so that equal findings get equal intervals.
  const blockRate = (agent: Agent): Rate => rate('blockRate', flagRatio(agent, BLOCKED[agent]));
  const named = (name: keyof typeof RATIOS): Rate => rate(name, RATIOS[name]);
  return {
    blockRate: { aerial: blockRate('aerial'), ground: blockRate('ground') },
    removalRate: named('removalRate'),
    spawnYield: named('spawnYield'),
    objectsPerTile: named('objectsPerTile'),
    prefabEntropy: estimateEntropy(tally, intervals),
    agentJaccard: named('agentJaccard'),
    coverageOverlap: named('coverageOverlap'),
  };
}

/** The mean, over the spawner's tiles, of what the settings that made each lead one to expect. Faults void it. */
export function expectedPerTile({ header, track }: RunnerTally): Expectation | null {
  if (header.config.faults.rate > 0) return null;
  const groups = [...track.spawners.values()].map(({ settings, tiles }) => ({
    tiles,
    ...expectedObjectsPerTile(settings, header.config.terrain),
  }));
  const value = divide(sum(groups.map((group) => group.value * group.tiles)), sum(groups.map((group) => group.tiles)));
  return value === null ? null : { value, exact: groups.every((group) => group.exact) };
}
