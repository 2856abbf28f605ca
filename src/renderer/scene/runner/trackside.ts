// The scenery on both sides of the track. With it switched off, the plain valley of land.ts is drawn instead.
import { Vector2 } from 'three';
import { layoutOf } from '../../../core/scenery/layout';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { TICKS_PER_SECOND } from '../../../core/session/time';
import { createLandscape } from '../scenery/landscape';
import type { Atmosphere } from '../stage/atmosphere';
import { changeDetector } from '../stage/resources';
import { VIEW_DISTANCE } from '../stage/view-space';
import { fitEdges } from './land';
import type { Layer } from './layer';

export function createTrackside(atmosphere: Atmosphere, tables: SceneryTables, isLowQuality: boolean): Layer {
  // Software WebGL shades even the ground that the track hides, and textures there would double a frame's cost.
  const ground = isLowQuality ? 'plain' : 'fine';
  const landscape = createLandscape(tables, { atmosphere, viewDistance: VIEW_DISTANCE, hasShadows: false, ground });
  const halfWidth = (layoutOf(tables).lanes.find((lane) => lane.id === 0)?.width ?? 0) / 2;
  const edges = new Vector2();
  const hasChanged = changeDetector();
  return {
    object: landscape.object,
    update({ state: { scenery, tiles, config }, pose, seconds }, viewpoint) {
      if (!scenery) return;
      if (hasChanged(tiles, config)) fitEdges(edges, config.terrain.xRange, tiles);
      // Lane 0 is stretched to lie under all of the track, so that nothing stands on it.
      const outward = { left: -edges.x - halfWidth, right: edges.y - halfWidth };
      const tick = seconds * TICKS_PER_SECOND;
      landscape.update({ ...viewpoint, state: scenery, travel: pose.playerZ, tick, outward, highlighted: [] });
    },
  };
}
