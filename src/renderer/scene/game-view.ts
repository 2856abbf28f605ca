// The runner's 3D view: the stage, with the runner's scene on it.
import type { GameFrame } from './runner/frame';
import { createRunnerScene, type RunnerScene } from './runner/runner-scene';
import type { Quality } from './stage/quality';
import { disposeTree, withAllShown } from './stage/resources';
import { createStage, type Viewport } from './stage/stage';

export interface GameView extends Viewport {
  /**
   * Frames may come in any order: only the runner's posture eases from one to the next, and a seek resets it.
   * The first frame of each catalogue is slow, since it makes every shader and buffer.
   */
  draw(frame: GameFrame): void;
}

/** Null without WebGL 2. */
export function createGameView(canvas: HTMLCanvasElement, pinned?: Quality): GameView | null {
  const stage = createStage(canvas, pinned);
  if (!stage) return null;
  const { aspect, render, ...viewport } = stage;
  let shown: RunnerScene | null = null;

  function release(): void {
    if (shown) disposeTree(shown.scene);
    shown = null;
  }

  // Freed while the context is lost: a restored one would warn of each buffer that it never made.
  canvas.addEventListener('webglcontextlost', release);

  return {
    ...viewport,
    draw(frame) {
      if (stage.isContextLost()) return;
      if (shown?.catalogue !== frame.catalogue) release();
      const isNew = shown === null;
      shown ??= createRunnerScene(frame.catalogue);
      const { scene, camera, update } = shown;
      update(frame, aspect());
      if (isNew) withAllShown(scene, () => render(scene, camera));
      render(scene, camera);
    },
    dispose() {
      canvas.removeEventListener('webglcontextlost', release);
      release();
      stage.dispose();
    },
  };
}
