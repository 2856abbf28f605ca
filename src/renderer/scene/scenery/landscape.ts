// The scenery as one part of a scene. Everything that the GPU will hold of it is made here, once.
import { Group } from 'three';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { createGround } from './ground';
import { createObjects } from './objects';
import type { SceneryFrame, SceneryLook } from './surroundings';

export interface Landscape {
  object: Group;
  update(frame: SceneryFrame): void;
}

export function createLandscape(tables: SceneryTables, look: SceneryLook): Landscape {
  const parts = [createGround(tables, look), createObjects(tables, look)];
  return {
    object: new Group().add(...parts.map((part) => part.object)),
    update(frame) {
      for (const part of parts) part.update(frame);
    },
  };
}
