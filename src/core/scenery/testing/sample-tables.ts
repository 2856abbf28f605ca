// Tables made for tests and benchmarks.
import { builtInTables } from '../read-tables';
import type { SceneryTables } from '../scenery-tables';

export const boxMesh = (name: string, width: number, length: number, pivot = 0) => ({
  name,
  parts: [{ shape: 'box', position: [0, 1, pivot], size: [width, 2, length], color: '#808080' }],
});

export const itemRow = (name: string, changes = {}) => ({
  ...{ name, copies: 200, probability: 1, lanes: [1], spacing: 1, delay: [0, 0], meshes: [boxMesh(name, 2, 4)] },
  ...changes,
});

export const areaRow = (name: string, changes = {}) => ({
  name,
  transitionTime: 0,
  maxQueue: 4,
  overrides: [],
  ...changes,
});

/** By default, lanes 0 and 1, both 10 m wide and 100 m long, and one area. */
export function tablesOf(changes = {}) {
  return {
    name: 'test.json',
    lanes: [0, 1].map((number) => ({ number, width: 10, length: 100, height: 0, margin: 1 })),
    items: [itemRow('box')],
    materials: [{ name: 'plain', roughness: 1, probability: 1, duration: 1, transitionTime: 1 }],
    areas: [areaRow('here')],
    ...changes,
  };
}

/** The train's tables with a larger pool, and lanes longer by `lengthFactor` to hold it. The arrival rate stays. */
export function scaledTables(poolFactor: number, lengthFactor = poolFactor): SceneryTables {
  const tables = builtInTables('train');
  return {
    ...tables,
    lanes: tables.lanes.map((lane) => ({ ...lane, length: lengthFactor * lane.length })),
    items: tables.items.map((item) => ({
      ...item,
      meshes: item.meshes.map((mesh) => ({ ...mesh, copies: poolFactor * (mesh.copies ?? item.copies) })),
    })),
  };
}
