// The canvas, its WebGL context and GPU timing, for any scenario.
import { type PerspectiveCamera, type Scene, WebGLRenderer } from 'three';
import type { Display } from '../../../core/session/header';
import { createGpuTimer } from './gpu-timer';
import { bufferSize, isSoftwareRenderer, type Quality, qualityFor } from './quality';

/** The part of a session header's `display` that the view knows. */
export type ViewDisplay = Pick<Display, 'renderer' | 'software' | 'width' | 'height' | 'quality'>;

/** What every scenario's view offers its window. */
export interface Viewport {
  /** The canvas's size in CSS pixels. Only the drawing buffer is set; style the canvas yourself. */
  resize(width: number, height: number, pixelRatio: number): void;
  display(): ViewDisplay;
  /** Call once a frame. Returns a recent frame's GPU time, or null if no new one is ready. */
  takeGpuMs(): number | null;
  /** Whether the GPU may still be drawing the last frame. The first call after each frame says yes. */
  isGpuBusy(): boolean;
  /** While true, nothing is drawn and frame times are not valid. The view recovers by itself. */
  isContextLost(): boolean;
  /** Gives up the context, so the canvas cannot be used again. */
  dispose(): void;
}

export interface Stage extends Viewport {
  /** Width over height. */
  aspect(): number;
  render(scene: Scene, camera: PerspectiveCamera): void;
}

/** Uses a temporary context, because multisampling must be chosen before the real one is made. */
function probeRendererName(): string | null {
  const gl = document.createElement('canvas').getContext('webgl2', { powerPreference: 'high-performance' });
  if (!gl) return null;
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return String(name);
}

/** Null without WebGL 2. Unless it is `pinned`, the quality suits the machine. */
export function createStage(canvas: HTMLCanvasElement, pinned?: Quality): Stage | null {
  const rendererName = probeRendererName();
  if (rendererName === null) return null;
  const quality = pinned ?? qualityFor(rendererName);
  const gl = canvas.getContext('webgl2', {
    alpha: false,
    stencil: true,
    antialias: quality.multisampling,
    powerPreference: 'high-performance',
  });
  if (!gl) return null;

  const renderer = new WebGLRenderer({ canvas, context: gl, stencil: true });
  let timer = createGpuTimer(gl);
  let fence: WebGLSync | null = null;
  const listening = new AbortController();
  canvas.addEventListener(
    'webglcontextlost',
    () => {
      timer = null;
      fence = null;
    },
    listening,
  );
  canvas.addEventListener(
    'webglcontextrestored',
    () => {
      timer = createGpuTimer(gl);
    },
    listening,
  );

  return {
    aspect: () => canvas.width / canvas.height,
    resize(width, height, pixelRatio) {
      const [bufferWidth, bufferHeight] = bufferSize(quality, width, height, pixelRatio);
      // Setting a canvas's size clears it, even when the size is the same.
      if (bufferWidth !== canvas.width || bufferHeight !== canvas.height) {
        renderer.setSize(bufferWidth, bufferHeight, false);
      }
    },
    render(scene, camera) {
      if (fence) gl.deleteSync(fence);
      fence = null;
      if (timer) timer.measure(() => renderer.render(scene, camera));
      else renderer.render(scene, camera);
    },
    display: () => ({
      renderer: rendererName,
      software: isSoftwareRenderer(rendererName),
      width: canvas.width,
      height: canvas.height,
      quality: quality.name,
    }),
    takeGpuMs: () => timer?.take() ?? null,
    isGpuBusy() {
      fence ??= gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
      gl.flush();
      return fence !== null && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED;
    },
    isContextLost: () => gl.isContextLost(),
    dispose() {
      listening.abort();
      timer?.dispose();
      renderer.dispose();
      // A page may hold only a few contexts. Left to the garbage collector, these would crowd out the Run view's.
      gl.getExtension('WEBGL_lose_context')?.loseContext();
    },
  };
}

/**
 * Keeps the drawing buffer at the canvas's size. Calls `redraw` after a resize or a restored context, since both clear
 * the picture. Returns a function that stops watching.
 */
export function watchCanvas(canvas: HTMLCanvasElement, viewport: Viewport | null, redraw: () => void): () => void {
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === 0) return;
    viewport?.resize(contentRect.width, contentRect.height, devicePixelRatio);
    redraw();
  });
  observer.observe(canvas);
  canvas.addEventListener('webglcontextrestored', redraw);
  return () => {
    observer.disconnect();
    canvas.removeEventListener('webglcontextrestored', redraw);
  };
}
