// The train's 3D view: a carriage that never moves, and the landscape that slides past it.
import { PerspectiveCamera, Scene, Vector3 } from 'three';
import { sharesAt } from '../../../core/scenery/area-mix';
import { type SceneryTables, SIDES } from '../../../core/scenery/scenery-tables';
import { createLandscape } from '../scenery/landscape';
import {
  type Atmosphere,
  type AtmosphereColors,
  blendToward,
  createAtmosphere,
  parseColors,
} from '../stage/atmosphere';
import type { Quality } from '../stage/quality';
import { createSceneView, type FramedScene, type SceneView } from '../stage/scene-view';
import { createSky } from '../stage/sky';
import { toView } from '../stage/view-space';
import { createCarriage } from './carriage';
import { shotFrom, type TrainFrame } from './frame';

/** Metres at which the haze hides everything. */
const TRAIN_VIEW_DISTANCE = 950;
/** Degrees, from top to bottom, in a view that is at least `MIN_ASPECT` times as wide as it is high. */
const FIELD_OF_VIEW = 56;
const MIN_ASPECT = 1.45;
const DEFAULT_COLORS = { sky: '#3f8fdc', fog: '#dcebef', sun: '#fff3d6', land: '#86b05c' };
const NO_OFFSET = { left: 0, right: 0 };

/** Takes the colours of the side in view, or the mean of both sides. */
function blendAreas(atmosphere: Atmosphere, palettes: readonly AtmosphereColors[], frame: TrainFrame): void {
  let total = 0;
  for (const side of frame.shot || frame.seat === 'aisle' ? SIDES : [frame.seat]) {
    for (const [area, share] of sharesAt(frame.state.areas[side], frame.tick).entries()) {
      total += share;
      if (share > 0) blendToward(atmosphere, palettes[area], share / total);
    }
  }
}

export function createTrainScene(tables: SceneryTables, isLowQuality: boolean): FramedScene<TrainFrame> {
  const atmosphere = createAtmosphere();
  const palettes = tables.areas.map((area) => parseColors(area.colors ?? DEFAULT_COLORS));
  const ground = isLowQuality ? 'coarse' : 'fine';
  const landscape = createLandscape(tables, {
    atmosphere,
    viewDistance: TRAIN_VIEW_DISTANCE,
    hasShadows: true,
    ground,
  });
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.25, 1.3 * TRAIN_VIEW_DISTANCE);
  const viewTarget = new Vector3();
  return {
    scene: new Scene().add(createCarriage(), landscape.object, createSky(atmosphere)),
    camera,
    update(frame, aspect) {
      const origin = frame.travel;
      const { eye, target } = frame.shot ?? shotFrom(frame);
      toView(camera.position, ...eye, origin);
      camera.lookAt(toView(viewTarget, ...target, origin));
      Object.assign(camera, { aspect, zoom: Math.min(1, aspect / MIN_ASPECT) });
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
      blendAreas(atmosphere, palettes, frame);
      landscape.update({ ...frame, camera, origin, outward: NO_OFFSET });
    },
  };
}

/** Null without WebGL 2. */
export function createTrainView(canvas: HTMLCanvasElement, pinned?: Quality): SceneView<TrainFrame> | null {
  return createSceneView<TrainFrame>(canvas, pinned, {
    contentOf: ({ tables }) => [tables],
    build: ({ tables }, isLowQuality) => createTrainScene(tables, isLowQuality),
  });
}
