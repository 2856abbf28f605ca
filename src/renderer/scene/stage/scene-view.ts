// A stage with one scene, which is rebuilt only when its content changes or the context is lost.
import type { PerspectiveCamera, Scene } from 'three';
import type { Quality } from './quality';
import { changeDetector, disposeTree, withAllShown } from './resources';
import { createStage, type Viewport } from './stage';

/** A scene and its camera. It needs no GPU until it is rendered, so unit tests can use it. */
export interface FramedScene<Frame> {
  scene: Scene;
  camera: PerspectiveCamera;
  /** Arranges the scene and the camera. */
  update(frame: Frame, aspect: number): void;
}

interface SceneSource<Frame> {
  /** What a scene is built from, compared by identity. */
  contentOf(frame: Frame): unknown[];
  build(frame: Frame, isLowQuality: boolean): FramedScene<Frame>;
}

export interface SceneView<Frame> extends Viewport {
  /** The first frame of each content is slow, since it makes every shader and buffer. */
  draw(frame: Frame): void;
}

/** Null without WebGL 2. */
export function createSceneView<Frame>(
  canvas: HTMLCanvasElement,
  pinned: Quality | undefined,
  { contentOf, build }: SceneSource<Frame>,
): SceneView<Frame> | null {
  const stage = createStage(canvas, pinned);
  if (!stage) return null;
  const { aspect, render, ...viewport } = stage;
  const hasChanged = changeDetector();
  let shown: FramedScene<Frame> | null = null;

  function release(): void {
    if (shown) disposeTree(shown.scene);
    shown = null;
  }

  // Release on loss, because a restored context would warn about each buffer that it did not create.
  canvas.addEventListener('webglcontextlost', release);

  return {
    ...viewport,
    draw(frame) {
      if (stage.isContextLost()) return;
      if (hasChanged(...contentOf(frame))) release();
      const isNew = shown === null;
      shown ??= build(frame, stage.display().quality === 'low');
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
