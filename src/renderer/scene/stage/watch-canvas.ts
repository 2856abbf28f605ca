import type { Viewport } from './stage';

/**
 * Keeps the drawing buffer at the canvas's size, and calls `redraw` whenever the picture has been wiped: by a new size,
 * or by a lost context that has come back. Returns a function that stops it.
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
