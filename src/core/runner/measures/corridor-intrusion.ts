import { lengthWithin } from './cross-sections';
import { AT_GROUND_LEVEL, type TileMeasure } from './tile-measure';

export const corridorIntrusion: TileMeasure = {
  name: 'corridorIntrusion',
  label: 'Corridor intrusion',
  unit: '%',
  decimals: 1,
  isFraction: true,
  text: `The largest share of the scanned corridor's width, anywhere on a tile, that has no ground or has something on it below the player's height. ${AT_GROUND_LEVEL}`,
  measure({ sections, corridor }) {
    if (sections.length === 0) return null;
    const width = corridor[1] - corridor[0];
    return 1 - sections.reduce((min, { open }) => Math.min(min, lengthWithin(open, corridor)), width) / width;
  },
};
