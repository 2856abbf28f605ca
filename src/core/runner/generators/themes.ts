import { tolerantFloor } from '../../math/portable';
import { randomStream, shuffled } from '../../math/random';
import type { RunnerConfig } from '../settings';
import type { Catalogue, Theme } from '../world/catalogue';

/** The theme at a distance from the first tile's start. Each round shuffles the themes and uses every one once. */
export function themeAt(distance: number, seed: number, terrain: RunnerConfig['terrain'], catalogue: Catalogue): Theme {
  const themes = catalogue.themes.filter(({ name }) => terrain.themes.length === 0 || terrain.themes.includes(name));
  const turn = tolerantFloor(distance / terrain.themeLength);
  const round = Math.floor(turn / themes.length);
  return shuffled(randomStream(seed, 'themes', round), themes)[turn % themes.length];
}
