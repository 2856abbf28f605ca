// The runner's 3D view: the stage, with the runner's scene on it.
import { PerspectiveCamera, Scene } from 'three';
import type { GameFrame } from './runner/frame';
import { createStage, type Viewport } from './stage/stage';

export interface GameView extends Viewport {
  /** The picture depends on `frame` alone, so frames may come in any order. */
  draw(frame: GameFrame): void;
}

/** Null without WebGL 2. */
export function createGameView(canvas: HTMLCanvasElement): GameView | null {
  const stage = createStage(canvas);
  if (!stage) return null;
  const [scene, camera] = [new Scene(), new PerspectiveCamera()];
  return { ...stage, draw: () => stage.render(scene, camera) };
}
