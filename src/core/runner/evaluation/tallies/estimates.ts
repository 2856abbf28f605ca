// The metrics, with intervals that take each tile as one cluster.

import { estimateRate, type Ratio, tInterval } from '../../../analysis/clustered';
import type { Expectation } from '../../../analysis/measure';
import { divide, type Estimate, entropy, type Rate, sum } from '../../../analysis/statistics';
import { naturalLog } from '../../../math/portable';
import { expectedObjectsPerTile } from '../../generators/expectation';
import type { Agent } from '../../model/events';
import { BLOCKED, type Counts, flagRatio, RATIOS } from './counts';
import type { RunnerTally } from './tally';
import type { ThemeTally } from './track';

const MIN_ENTROPY_TILES = 5;

export interface Estimates extends Record<keyof typeof RATIOS, Rate> {
  blockRate: Record<Agent, Rate>;
  prefabEntropy: Estimate & { objects: number };
}

/** Of the whole track, or of one theme. */
export function rateOverTiles(tally: RunnerTally, ratio: Ratio<Counts>, theme?: ThemeTally): Rate {
  const { tiles, total } = tally.track;
  const units = theme ? tiles.filter((tile) => tile.theme === theme) : tiles;
  return estimateRate(ratio, theme ?? total, units);
}

/** Each list holds one theme's count of each of its prefabs. A theme of one prefab has no variety to measure. */
export function normalisedEntropy(themes: readonly number[][]): number | null {
  const varied = themes.filter((counts) => counts.length > 1);
  const weighted = varied.map((counts) => (sum(counts) * entropy(counts)) / naturalLog(counts.length));
  const mean = divide(sum(weighted), sum(varied.map(sum)));
  return mean === null ? null : Math.min(1, mean);
}

/** The prefabs placed on one tile, as indices into its theme's list of counts. */
export interface TilePrefabs {
  theme: number;
  prefabs: number[];
}

/**
 * The jackknife's interval over tiles. Entropy reads low in a small sample, so the interval reaches up from the
 * estimate corrected for that bias, and down from the estimate itself.
 */
export function entropyInterval(themes: readonly number[][], tiles: readonly TilePrefabs[]): Estimate['interval'] {
  const value = normalisedEntropy(themes);
  if (value === null || tiles.length < MIN_ENTROPY_TILES) return null;
  const leftOut = tiles.map(({ theme, prefabs }) => {
    const rest = [...themes[theme]];
    for (const prefab of prefabs) rest[prefab]--;
    return normalisedEntropy(themes.with(theme, rest)) ?? 0;
  });
  const interval = tInterval(value, leftOut);
  const bias = (tiles.length - 1) * (sum(leftOut) / tiles.length - value);
  return interval && [Math.max(0, interval[0]), Math.min(1, interval[1] - Math.min(0, bias))];
}

function estimateEntropy({ track }: RunnerTally, intervals: boolean): Estimates['prefabEntropy'] {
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
  const interval = entropyInterval(pooled, tiles);
  return { ...bare, interval, method: interval && 't' };
}

/** Without intervals, the cost does not depend on the session's length. */
export function estimateMetrics(tally: RunnerTally, intervals: boolean): Estimates {
  const rate = (ratio: Ratio<Counts>): Rate =>
    intervals ? rateOverTiles(tally, ratio) : estimateRate(ratio, tally.track.total, null);
  const blockRate = (agent: Agent): Rate => rate(flagRatio(agent, BLOCKED[agent]));
  return {
    blockRate: { aerial: blockRate('aerial'), ground: blockRate('ground') },
    removalRate: rate(RATIOS.removalRate),
    spawnYield: rate(RATIOS.spawnYield),
    objectsPerTile: rate(RATIOS.objectsPerTile),
    prefabEntropy: estimateEntropy(tally, intervals),
    agentJaccard: rate(RATIOS.agentJaccard),
    coverageOverlap: rate(RATIOS.coverageOverlap),
  };
}

/** The mean expectation over the spawner's tiles, each from the settings that made it. Null if faults are planted. */
export function expectedPerTile({ header, track }: RunnerTally): Expectation | null {
  if (header.config.faults.rate > 0) return null;
  const groups = [...track.spawners.values()].map(({ settings, tiles }) => ({
    tiles,
    ...expectedObjectsPerTile(settings, header.config.terrain),
  }));
  const value = divide(sum(groups.map((group) => group.value * group.tiles)), sum(groups.map((group) => group.tiles)));
  return value === null ? null : { value, exact: groups.every((group) => group.exact) };
}
