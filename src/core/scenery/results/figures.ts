import { type Figure, figure } from '../../analysis/figure';
import { formatCount } from '../../analysis/format';
import { type Measure, meanMeasure, pooledMeasure } from '../../analysis/measure';
import { SCENERY_DEFINITIONS } from './definitions';
import type { ScenerySummary } from './summary';

type Name = keyof typeof SCENERY_DEFINITIONS;

export const HEADLINE_FIGURES: Name[] = [
  'overlaps',
  'cooldownViolations',
  'starvedPicks',
  'mixError',
  'entropy',
  'repeatDistance',
  'secondsToShow',
];
export const DETAIL_FIGURES: Name[] = [
  'poolSize',
  'lanes',
  'placements',
  'misfits',
  'poolFaults',
  'meanOccupancy',
  'peakOccupancy',
];

export function sceneryFigures(summary: ScenerySummary, names: readonly Name[], of?: string): Figure[] {
  const placements = formatCount(summary.placements, 'placement');
  const bases: Partial<Record<Name, string>> = {
    overlaps: placements,
    entropy: placements,
    repeatDistance: formatCount(summary.repeats?.count ?? 0, 'repeat'),
    secondsToShow: formatCount(summary.areaChanges, 'area change'),
  };
  return names.map((name) =>
    figure(`scenery.${name}`, SCENERY_DEFINITIONS[name], summary[name], { of, basis: bases[name] }),
  );
}

function mean(name: Name, isHeadline = false): Measure {
  return meanMeasure(`scenery.${name}`, SCENERY_DEFINITIONS[name], { headline: isHeadline ? name : undefined });
}

const PER_KM = {
  label: 'Placements per km',
  unit: '',
  decimals: 0,
  text: 'Placements, those of the opening fill included, ÷ kilometres travelled.',
};

/** What a sweep estimates over seeds. */
export const SCENERY_MEASURES: readonly Measure[] = [
  pooledMeasure('scenery.placementsPerKm', PER_KM, 'ratio', ['scenery.placements', 'distance', 0.001], {
    headline: 'placements-per-km',
  }),
  ...(['starvedPicks', 'mixError', 'entropy', 'repeatDistance', 'secondsToShow'] as const).map((name) =>
    mean(name, true),
  ),
  ...(['overlaps', 'misfits', 'cooldownViolations', 'poolFaults', 'meanOccupancy', 'peakOccupancy'] as const).map(
    (name) => mean(name),
  ),
];
