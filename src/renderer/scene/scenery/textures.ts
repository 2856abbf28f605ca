// Procedural ground textures, one layer for each material. Alpha holds the noise that roughens a lane's edge.
import {
  Color,
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  MathUtils,
  RepeatWrapping,
} from 'three';
import { randomStream } from '../../../core/math/random';
import type { MaterialRow, PATTERNS } from '../../../core/scenery/scenery-tables';
import { rgb } from '../stage/atmosphere';

const SIZE = 128;
const LAYER_BYTES = 4 * SIZE * SIZE;

/** For a material without colours, which the shader multiplies by the land's. */
const GREYS: [string, string] = ['#cfcfcf', '#ffffff'];
const [PAINT, STEEL, TIMBER] = ['#e6e3d8', '#c3c7cc', '#57463a'].map(rgb);

type Noise = (u: number, v: number, cells: number) => number;

/** Smooth noise from 0 to 1 that repeats with the texture. */
function createNoise(name: string): Noise {
  const random = randomStream(0, 'ground', name);
  const values = Float32Array.from({ length: SIZE * SIZE }, random);
  return (u, v, cells) => {
    const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
    const at = (right: number, up: number): number => values[((y + up) % cells) * SIZE + ((x + right) % cells)];
    const [s, t] = [MathUtils.smoothstep(u * cells - x, 0, 1), MathUtils.smoothstep(v * cells - y, 0, 1)];
    return MathUtils.lerp(MathUtils.lerp(at(0, 0), at(1, 0), s), MathUtils.lerp(at(0, 1), at(1, 1), s), t);
  };
}

/** `u` runs across the lane and `v` along it. Returns a blend factor between the two colours, or a fixed colour. */
type Pattern = (u: number, v: number, noise: Noise) => number | Color;

const isNear = (value: number, middle: number, reach: number): boolean => Math.abs(value - middle) < reach;
const cellOf = (value: number, cells: number): number => Math.floor(value * cells) / cells;

const PATTERN_OF: Record<(typeof PATTERNS)[number], Pattern> = {
  mottled: (u, v, noise) => 0.8 * noise(u, v, 4) + 0.5 * noise(u, v, 12) + 0.3 * noise(u, v, 48) - 0.3,
  speckled: (u, v, noise) => 0.4 * noise(u, v, 6) + 0.6 * noise(u, v, 64),
  furrows: (u, v, noise) => 0.5 + 0.42 * Math.sin(2 * Math.PI * 8 * v) + 0.3 * noise(u, v, 10) - 0.1,
  patchwork(u, v, noise) {
    const shifted = (v + noise(cellOf(u, 4), 0, 4)) % 1;
    return (shifted * 4) % 1 < 0.05 ? -0.5 : 1.3 * noise(cellOf(u, 4), cellOf(shifted, 4), 4) - 0.15;
  },
  paving: (u, v, noise) =>
    (u * 4) % 1 < 0.05 || (v * 4) % 1 < 0.05 ? 0 : 0.4 + 0.6 * noise(cellOf(u, 4), cellOf(v, 4), 4),
  road(u, v, noise) {
    const isLine = isNear(Math.abs(u - 0.5), 0.33, 0.01) || (isNear(u, 0.5, 0.012) && (2 * v) % 1 < 0.45);
    return isLine ? PAINT : noise(u, v, 32);
  },
  rails(u, v, noise) {
    if (isNear(Math.abs(u - 0.5), 0.145, 0.012)) return STEEL;
    return isNear(u, 0.5, 0.25) && (8 * v) % 1 < 0.4 ? TIMBER : noise(u, v, 64);
  },
  waves: (u, v, noise) => 0.45 + 0.3 * Math.sin(2 * Math.PI * (5 * u + 1.4 * noise(u, v, 5))) + 0.3 * noise(u, v, 24),
};

/** Roads and rails stretch to their lane's width. Other patterns repeat across it. */
export function spansLane({ texture }: MaterialRow): boolean {
  return texture?.pattern === 'road' || texture?.pattern === 'rails';
}

export function takesLandColor({ texture }: MaterialRow): boolean {
  return !texture?.colors && !texture?.image;
}

function paintLayer(pixels: Uint8ClampedArray, { name, texture = {} }: MaterialRow): void {
  const noise = createNoise(name);
  const pattern = PATTERN_OF[texture.pattern ?? 'mottled'];
  const [dark, light] = (texture.colors ?? GREYS).map(rgb);
  const mixed = new Color();
  for (let i = 0; i < SIZE * SIZE; i++) {
    const [u, v] = [(i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE];
    const value = pattern(u, v, noise);
    const { r, g, b } = typeof value === 'number' ? mixed.lerpColors(dark, light, value) : value;
    pixels.set([255 * r, 255 * g, 255 * b, 255 * noise(u, v, 16)], 4 * i);
  }
}

/** Decodes the image without `fetch`, which the content security policy forbids. */
async function copyImage(pixels: Uint8ClampedArray, dataUrl: string): Promise<void> {
  const bytes = Uint8Array.from(atob(dataUrl.slice(dataUrl.indexOf(',') + 1)), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d');
  context?.drawImage(image, 0, 0, SIZE, SIZE);
  image.close();
  context?.getImageData(0, 0, SIZE, SIZE).data.forEach((value, i) => {
    if (i % 4 < 3) pixels[i] = value;
  });
}

/** A material shows its pattern until its image is decoded, and keeps it if decoding fails. */
export function createGroundTexture(materials: readonly MaterialRow[], isFine: boolean): DataArrayTexture {
  const bytes = new Uint8Array(LAYER_BYTES * materials.length);
  const texture = new DataArrayTexture(bytes, SIZE, SIZE, materials.length);
  for (const [layer, material] of materials.entries()) {
    const pixels = new Uint8ClampedArray(bytes.buffer, layer * LAYER_BYTES, LAYER_BYTES);
    paintLayer(pixels, material);
    if (!material.texture?.image) continue;
    copyImage(pixels, material.texture.image).then(
      () => Object.assign(texture, { needsUpdate: true }),
      () => console.warn(`The image of the material "${material.name}" could not be decoded.`),
    );
  }
  return Object.assign(texture, {
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: isFine ? LinearMipmapLinearFilter : LinearMipmapNearestFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}
