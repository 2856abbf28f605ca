// The scenery's ground and objects. All their GPU resources are made once, at the start.
import { Group } from 'three';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { createGround } from './ground';
import { createObjects } from './objects';
import type { SceneryLayer, SceneryStyle } from './surroundings';

export function createLandscape(tables: SceneryTables, style: SceneryStyle): SceneryLayer {
  const parts = [createGround(tables, style), createObjects(tables, style)];
  return {
    object: new Group().add(...parts.map((part) => part.object)),
    update(frame) {
      for (const part of parts) part.update(frame);
    },
  };
}
