// The runner's 3D view, built from its layers.
import { PerspectiveCamera, Scene } from 'three';
import type { Catalogue } from '../../../core/runner/model/catalogue';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { createAtmosphere } from '../stage/atmosphere';
import type { Quality } from '../stage/quality';
import { createSceneView, type FramedScene, type SceneView } from '../stage/scene-view';
import { createSky } from '../stage/sky';
import { VIEW_DISTANCE } from '../stage/view-space';
import { aimCamera } from './cameras';
import { createDrone } from './drone';
import type { GameFrame } from './frame';
import { createGhost } from './ghost';
import { createLand } from './land';
import { createNavmeshOverlay } from './navmesh-overlay';
import { createProps } from './props';
import { createRunner } from './runner';
import { createScanOverlay } from './scan-overlay';
import { blendThemes } from './themes';
import { createTrack } from './track';
import { createTrackside } from './trackside';
import { createWitness } from './witness';

export function createRunnerScene(
  catalogue: Catalogue,
  scenery?: SceneryTables,
  isLowQuality = false,
): FramedScene<GameFrame> {
  const atmosphere = createAtmosphere();
  const layers = [
    scenery ? createTrackside(atmosphere, scenery, isLowQuality) : createLand(atmosphere),
    createTrack(atmosphere),
    createProps(atmosphere, catalogue),
    createRunner(atmosphere),
    createWitness(atmosphere),
    createDrone(atmosphere),
    createGhost(atmosphere),
    createNavmeshOverlay(atmosphere),
    createScanOverlay(atmosphere),
  ];
  const scene = new Scene().add(createSky(atmosphere), ...layers.map((layer) => layer.object));
  const camera = new PerspectiveCamera();
  camera.near = 0.5;
  camera.far = VIEW_DISTANCE;
  return {
    scene,
    camera,
    update(frame, aspect) {
      const viewpoint = aimCamera(camera, frame, aspect);
      blendThemes(atmosphere, catalogue, frame.state.tiles, viewpoint.origin - camera.position.z);
      for (const layer of layers) layer.update(frame, viewpoint);
    },
  };
}

/** Frames may come in any order. Only the player's posture depends on earlier frames, and a seek resets it. */
export type GameView = SceneView<GameFrame>;

function sceneryOf({ scenery, state }: GameFrame): SceneryTables | undefined {
  return state.scenery ? scenery : undefined;
}

/** Null without WebGL 2. */
export function createGameView(canvas: HTMLCanvasElement, pinned?: Quality): GameView | null {
  return createSceneView<GameFrame>(canvas, pinned, {
    contentOf: (frame) => [frame.catalogue, sceneryOf(frame)],
    build: (frame, isLowQuality) => createRunnerScene(frame.catalogue, sceneryOf(frame), isLowQuality),
  });
}
