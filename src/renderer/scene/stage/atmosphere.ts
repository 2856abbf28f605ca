// The colours of the sky, fog, sun and land, which every material shares.
import { Color, LinearSRGBColorSpace, Vector3 } from 'three';

/** The scene's shaders work directly on sRGB values, which spares software WebGL a conversion for each pixel. */
export function rgb(hex: string): Color {
  return new Color().setStyle(hex, LinearSRGBColorSpace);
}

const COLOR_NAMES = ['sky', 'fog', 'sun', 'land'] as const;
type ColorName = (typeof COLOR_NAMES)[number];

export type AtmosphereColors = Record<ColorName, Color>;

/** Shader uniforms, shared by reference: changing one changes it in every material. */
export type Atmosphere = Record<ColorName, { value: Color }>;

/** Toward the light, in view space: high on the left and a little behind, so that the faces in view are lit. */
export const LIGHT_DIRECTION = new Vector3(-0.55, 0.68, 0.48).normalize();

export function parseColors(colors: Record<ColorName, string>): AtmosphereColors {
  return { sky: rgb(colors.sky), fog: rgb(colors.fog), sun: rgb(colors.sun), land: rgb(colors.land) };
}

export function createAtmosphere(): Atmosphere {
  const uniform = (): { value: Color } => ({ value: new Color() });
  return { sky: uniform(), fog: uniform(), sun: uniform(), land: uniform() };
}

/** Blends the atmosphere toward `colors`. A share of 1 replaces it. */
export function blendToward(atmosphere: Atmosphere, colors: AtmosphereColors, share: number): void {
  for (const name of COLOR_NAMES) atmosphere[name].value.lerp(colors[name], share);
}
