import { divide, sum } from '../../analysis/statistics';
import type { Interval } from '../model/geometry';
import { lengthWithin } from './cross-sections';
import { AT_GROUND_LEVEL, type TileMeasure } from './tile-measure';

export const asymmetry: TileMeasure = {
  name: 'asymmetry',
  label: 'Asymmetry',
  unit: '',
  decimals: 2,
  isFraction: true,
  text: `|L − R| ÷ (L + R), where L and R are the areas that objects cover below the player's height, left and right of the corridor's centre line. 0 is balanced, 1 is all on one side, and a tile with nothing covered has no value. ${AT_GROUND_LEVEL}`,
  measure({ sections, corridor }) {
    const centre = (corridor[0] + corridor[1]) / 2;
    const area = (side: Interval): number =>
      sum(sections.map(({ covered, length }) => length * lengthWithin(covered, side)));
    const [left, right] = [area([-Infinity, centre]), area([centre, Infinity])];
    return divide(Math.abs(left - right), left + right);
  },
};
