// Rendering quality. Software WebGL draws every pixel on the CPU that also runs the session.
export interface Quality {
  name: 'high' | 'low';
  multisampling: boolean;
  /** Drawing-buffer pixels per CSS pixel, along one axis. */
  maxPixelRatio: number;
  /** A larger canvas is drawn at a lower resolution and stretched. */
  maxPixels: number;
}

const HIGH: Quality = { name: 'high', multisampling: true, maxPixelRatio: 2, maxPixels: 3840 * 2160 };
const LOW: Quality = { name: 'low', multisampling: false, maxPixelRatio: 1, maxPixels: 1280 * 720 };

const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;

export function isSoftwareRenderer(name: string): boolean {
  return SOFTWARE_RENDERERS.test(name);
}

export function qualityFor(rendererName: string): Quality {
  return isSoftwareRenderer(rendererName) ? LOW : HIGH;
}

/** A fixed quality with no pixel limit, for measurements that must not depend on the machine or the window. */
export function pinnedQuality(name: Quality['name']): Quality {
  return { ...(name === 'high' ? HIGH : LOW), maxPixels: Infinity };
}

/** The drawing buffer for a canvas of this size in CSS pixels. Never empty, since a hidden canvas measures 0 × 0. */
export function bufferSize(
  quality: Quality,
  width: number,
  height: number,
  pixelRatio: number,
): [width: number, height: number] {
  const ratio = Math.min(pixelRatio, quality.maxPixelRatio, Math.sqrt(quality.maxPixels / (width * height)));
  return [Math.max(1, Math.round(width * ratio)), Math.max(1, Math.round(height * ratio))];
}
