import { tolerantFloor } from '../../math/portable';
import { randomStream, shuffled } from '../../math/random';
import type { Catalogue, Theme } from '../model/catalogue';
import type { TrackExtent } from '../model/course';
import type { GeneratedEvent, TileEvent } from '../model/events';
import type { Obstacle } from '../model/geometry';
import type { RunnerConfig } from '../model/settings';

export interface TileRequest {
  index: number;
  zStart: number;
  zEnd: number;
  theme: Theme;
  /** The settings in force when the tile is asked for. */
  config: RunnerConfig;
}

export interface TileContent extends Pick<TileEvent, 'ground' | 'leadIn' | 'spawner'> {
  obstacles: Obstacle[];
  /** What a user's generator returned, to be logged as an input. */
  generated?: Omit<GeneratedEvent, 'type' | 'tick'>;
}

export interface TileSource extends TrackExtent {
  /** A tile's content may depend on the request and the seed, but not on when or whether other tiles are asked for. */
  generate(request: TileRequest): Promise<TileContent>;
}

/** The theme at a distance from the first tile's start. Each round shuffles the themes and uses every one once. */
export function themeAt(distance: number, seed: number, terrain: RunnerConfig['terrain'], catalogue: Catalogue): Theme {
  const themes = catalogue.themes.filter(({ name }) => terrain.themes.length === 0 || terrain.themes.includes(name));
  const turn = tolerantFloor(distance / terrain.themeLength);
  const round = Math.floor(turn / themes.length);
  return shuffled(randomStream(seed, 'themes', round), themes)[turn % themes.length];
}
