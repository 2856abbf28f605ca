// The runner's measures that a sweep estimates over seeds.

import { type Expectation, type Measure, meanMeasure, pooledMeasure, shareMeasure } from '../../analysis/measure';
import { TILE_MEASURES } from '../measures/list';
import { meanDefinition } from '../measures/measure-tile';
import type { TileMeasureInfo } from '../measures/tile-measure';
import { AGENTS, PAPER_DETECTORS } from '../model/events';
import { DIFFICULTY_MEASURES } from './difficulty-definitions';
import { scoped, TRUTH_MEASURES } from './oracle-sweep-measures';
import { RUNNER_DEFINITIONS as DEFINED } from './runner-definitions';
import type { RunnerSummary } from './summary';

type RunnerMeasure = Measure<RunnerSummary>;

const CORRIDOR_BLOCK_RATE = scoped(DEFINED.blockRate, 'corridor');

function expectYield(summary: RunnerSummary): Expectation | null {
  const objects = summary.expectedObjectsPerTile;
  const requested = summary.estimates.spawnYield.total;
  return objects && requested > 0 ? { ...objects, value: (objects.value * summary.tiles) / requested } : null;
}

function metric(name: 'removalRate' | 'spawnYield' | 'agentJaccard' | 'coverageOverlap', headline?: string): Measure {
  return shareMeasure(`metrics.${name}`, DEFINED[name], `estimates.${name}`, { headline });
}

function costPerSegment(cost: 'rays' | 'micros', definition: Measure['definition']): Measure[] {
  return AGENTS.map((agent) =>
    pooledMeasure(`${agent}.perSegment.${cost}`, definition, 'ratio', [`${agent}.${cost}`, `${agent}.segments`], {
      of: agent,
      tone: agent,
      headline: cost === 'rays' ? 'rays-per-segment' : undefined,
    }),
  );
}

export function tileMeanMeasure(measure: TileMeasureInfo): Measure {
  const key = `measures.${measure.name}`;
  const pooled = pooledMeasure(key, meanDefinition(measure), 'ratio', [`${key}.count`, `${key}.total`]);
  return { ...pooled, of: 'tile mean', ...(measure.isFraction && { kind: 'index' }) };
}

export const RUNNER_MEASURES: readonly RunnerMeasure[] = [
  {
    ...pooledMeasure('metrics.objectsPerTile', DEFINED.objectsPerTile, 'ratio', ['objectsPlaced', 'tiles']),
    headline: 'objects-per-tile',
    expect: (summary: RunnerSummary) => summary.expectedObjectsPerTile,
  },
  { ...metric('spawnYield', 'spawn-yield'), expect: expectYield },
  ...AGENTS.map((agent) =>
    shareMeasure(`metrics.blockRate.${agent}`, CORRIDOR_BLOCK_RATE, `estimates.blockRate.${agent}`, {
      of: agent,
      tone: agent,
      headline: 'block-rate',
    }),
  ),
  metric('removalRate', 'removal-rate'),
  metric('agentJaccard', 'agent-agreement'),
  metric('coverageOverlap'),
  { ...meanMeasure('metrics.prefabEntropy', DEFINED.prefabEntropy), kind: 'index' },
  ...PAPER_DETECTORS.map((detector) => {
    const path = `detectors.${detector}.blockRate`;
    // The navmesh is not confined to the corridor.
    const definition = detector === 'ground-navmesh' ? DEFINED.blockRate : CORRIDOR_BLOCK_RATE;
    return shareMeasure(path, definition, path, { of: detector });
  }),
  ...TRUTH_MEASURES,
  ...DIFFICULTY_MEASURES,
  ...costPerSegment('rays', DEFINED.rays),
  ...costPerSegment('micros', DEFINED.scanTime),
  meanMeasure('bakes.count', DEFINED.bakes, { of: 'per run' }),
  ...(['contacts', 'falls', 'stalls', 'secondsLost'] as const).map((name) =>
    meanMeasure(`player.${name}`, DEFINED[name], { of: 'per run' }),
  ),
  ...TILE_MEASURES.map(tileMeanMeasure),
];
