// Blends the themes' sky, fog and light along the track.

import type { Catalogue, Theme } from '../../../core/runner/model/catalogue';
import type { ShownTile } from '../../../core/runner/model/playback';
import { type Atmosphere, type AtmosphereColors, blendToward, parseColors } from '../stage/atmosphere';

/** Metres either side of a change of theme over which the colours blend. */
const BLEND_REACH = 60;

const palettes = new WeakMap<Theme, AtmosphereColors>();

/** Falls back to the catalogue's first theme. */
export function themeNamed({ themes }: Catalogue, name: string | undefined): Theme {
  return themes.find((theme) => theme.name === name) ?? themes[0];
}

function themeColors(catalogue: Catalogue, name: string | undefined): AtmosphereColors {
  const theme = themeNamed(catalogue, name);
  const colors = palettes.get(theme) ?? parseColors(theme.colors);
  palettes.set(theme, colors);
  return colors;
}

/** Sets the atmosphere to the mean of the themes near `z`, weighted by their length of track. */
export function blendThemes(
  atmosphere: Atmosphere,
  catalogue: Catalogue,
  tiles: readonly ShownTile[],
  z: number,
): void {
  // Beyond the ends of the track, the nearest tile decides.
  const nearest = tiles.find((tile) => tile.zEnd > z) ?? tiles.at(-1);
  blendToward(atmosphere, themeColors(catalogue, nearest?.theme), 1);
  let total = 0;
  for (const tile of tiles) {
    const length = Math.min(tile.zEnd, z + BLEND_REACH) - Math.max(tile.zStart, z - BLEND_REACH);
    if (length <= 0) continue;
    total += length;
    blendToward(atmosphere, themeColors(catalogue, tile.theme), length / total);
  }
}
