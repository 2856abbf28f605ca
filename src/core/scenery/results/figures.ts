import { type Definition, defineCount, type Figure, figure } from '../../analysis/figure';
import { formatCount } from '../../analysis/format';
import { type Measure, meanMeasure, pooledMeasure } from '../../analysis/measure';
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

export const SCENERY_DEFINITIONS = {
  poolSize: defineCount('Pool', 'The number of scenery objects. All are made at the start, then reused.'),
  lanes: defineCount('Lanes', 'The lane under the traveller and those on both sides.'),
  placements: defineCount('Placements', 'Times that an object entered a lane, including the initial fill.'),
  overlaps: defineCount('Overlaps', 'Pairs of objects in one lane that overlap along its length.'),
  misfits: defineCount(
    'Misfits',
    "Objects that reach into their lane's margin, or stand in a lane that their type does not list.",
  ),
  cooldownViolations: defineCount(
    'Cooldown violations',
    'Times that a lane picked a type again before its minimum delay had passed.',
  ),
  poolFaults: defineCount(
    'Pool faults',
    'Times that an object was picked while in use, entered a lane without being queued, or left a lane early or without being in it.',
  ),
  starvedPicks: defineCount(
    'Starved picks',
    'Picks at which a wanted type had no free copy that fits the lane. A lane with nothing to pick counts once until it picks again.',
  ),
  peakOccupancy: {
    label: 'Peak pool use',
    unit: '%',
    decimals: 1,
    text: "The largest share of any one type's copies that was queued or moving at once.",
  },
  meanOccupancy: {
    label: 'Mean pool use',
    unit: '%',
    decimals: 1,
    text: 'The share of the whole pool that was queued or moving, averaged over time.',
  },
  mixError: {
    label: 'Mix error',
    unit: '%',
    decimals: 1,
    text: "Half the summed difference between the types' realised and requested shares of all picks. Each pick requests the types that its lane then wanted, in proportion to their probabilities. Cooldowns, starvation and chance all raise it.",
  },
  entropy: {
    label: 'Mesh entropy',
    unit: 'bits',
    decimals: 2,
    text: 'Shannon entropy of the placements over meshes. n bits is the variety of 2ⁿ meshes used equally often.',
  },
  repeatDistance: {
    label: 'Repeat distance',
    unit: 'm',
    decimals: 0,
    text: 'The median distance, to the metre, from one placement of a mesh to the next in the same lane.',
  },
  secondsToShow: {
    label: 'Time to show',
    unit: 's',
    decimals: 1,
    text: 'The mean time from a change of area until the first object of a type new to its lane is level with the traveller. Changes that never showed are left out.',
  },
} satisfies Record<string, Definition>;

function mean(name: Name, isHeadline = false): Measure {
  return meanMeasure(`scenery.${name}`, SCENERY_DEFINITIONS[name], { headline: isHeadline ? name : undefined });
}

const PER_KM = {
  label: 'Placements per km',
  unit: '',
  decimals: 0,
  text: 'Placements, including the initial fill, ÷ kilometres travelled.',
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
