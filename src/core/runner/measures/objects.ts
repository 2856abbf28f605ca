import type { TileMeasure } from './tile-measure';

export const objects: TileMeasure = {
  name: 'objects',
  label: 'Objects',
  unit: '',
  decimals: 0,
  text: 'Objects placed on a tile, including raised floors and objects that were later removed.',
  measure: (tile) => tile.objects.length,
};
