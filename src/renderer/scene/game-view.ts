// The runner's 3D view: the stage, with the runner's scene on it.
import type { Tables } from '../../core/scenery/tables';
import type { GameFrame } from './runner/frame';
import { createRunnerScene } from './runner/runner-scene';
import type { Quality } from './stage/quality';
import { createSceneView, type SceneView } from './stage/scene-view';

/** Frames may come in any order: only the runner's posture eases from one to the next, and a seek resets it. */
export type GameView = SceneView<GameFrame>;

function sceneryOf({ scenery, state }: GameFrame): Tables | undefined {
  return state.scenery ? scenery : undefined;
}

/** Null without WebGL 2. */
export function createGameView(canvas: HTMLCanvasElement, pinned?: Quality): GameView | null {
  return createSceneView<GameFrame>(canvas, pinned, {
    contentOf: (frame) => [frame.catalogue, sceneryOf(frame)],
    build: (frame, isLowQuality) => createRunnerScene(frame.catalogue, sceneryOf(frame), isLowQuality),
  });
}
