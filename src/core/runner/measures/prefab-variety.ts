import type { TileMeasure } from './tile-measure';

export const prefabVariety: TileMeasure = {
  name: 'prefabVariety',
  label: 'Prefab variety',
  unit: '',
  decimals: 0,
  text: "The number of different prefabs or primitives among a tile's objects.",
  measure: ({ objects }) => new Set(objects.map((object) => object.shape)).size,
};
