// Which theme colours the air at a place.
import type { ShownTile } from '../../../core/runner/playback';
import type { Catalogue, Theme } from '../../../core/runner/world/catalogue';
import { type Atmosphere, blendToward, type Climate, climateOf } from '../stage/atmosphere';

/** Metres either side of a change of theme over which the air changes. */
const BLEND_REACH = 60;

const climates = new WeakMap<Theme, Climate>();

/** A tile whose theme the catalogue lacks is drawn in its first. */
export function themeNamed({ themes }: Catalogue, name: string | undefined): Theme {
  return themes.find((theme) => theme.name === name) ?? themes[0];
}

function climateNamed(catalogue: Catalogue, name: string | undefined): Climate {
  const theme = themeNamed(catalogue, name);
  const climate = climates.get(theme) ?? climateOf(theme.colors);
  climates.set(theme, climate);
  return climate;
}

/** Sets the atmosphere to the mean of the themes near a true distance, weighted by their length of track. */
export function blendThemes(
  atmosphere: Atmosphere,
  catalogue: Catalogue,
  tiles: readonly ShownTile[],
  z: number,
): void {
  // Beyond the ends of the track, the nearest tile decides.
  const nearest = tiles.find((tile) => tile.zEnd > z) ?? tiles.at(-1);
  blendToward(atmosphere, climateNamed(catalogue, nearest?.theme), 1);
  let total = 0;
  for (const tile of tiles) {
    const length = Math.min(tile.zEnd, z + BLEND_REACH) - Math.max(tile.zStart, z - BLEND_REACH);
    if (length <= 0) continue;
    total += length;
    blendToward(atmosphere, climateNamed(catalogue, tile.theme), length / total);
  }
}
