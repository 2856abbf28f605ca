import { AT_GROUND_LEVEL, type TileMeasure } from './tile-measure';

export const narrowestOpening: TileMeasure = {
  name: 'narrowestOpening',
  label: 'Narrowest opening',
  unit: 'm',
  decimals: 2,
  text: `The width of the widest opening at a tile's tightest place. An opening is unbroken ground with nothing on it below the player's height, so a wall or a pit from edge to edge gives 0. ${AT_GROUND_LEVEL}`,
  measure({ sections }) {
    const widest = sections.map(({ open }) => open.reduce((max, [low, high]) => Math.max(max, high - low), 0));
    return widest.length > 0 ? widest.reduce((a, b) => Math.min(a, b)) : null;
  },
};
