// The scenery beside the track. It reads the runner and is read by nothing in it, so it can change no result.
import type { SceneryEvent } from '../../scenery/events';
import { layoutOf } from '../../scenery/layout';
import { startScroller } from '../../scenery/placement/scroller';
import { type AreaRow, sidesOf } from '../../scenery/scenery-tables';
import type { SimulationContext } from '../../session/scenario';
import type { RunnerContent } from '../model/content';
import type { RunnerConfig } from '../model/settings';
import type { Terrain } from './terrain';

export interface Trackside {
  /** Time spent on it since the start, in milliseconds. */
  readonly workMs: number;
  step(playerZ: number): void;
}

export function startTracksideScenery(
  context: SimulationContext<RunnerConfig, RunnerContent, SceneryEvent>,
  terrain: Terrain,
  startZ: number,
): Trackside | null {
  const { clock, emit } = context;
  const { seed, config, content } = context.header;
  if (!config.scenery.enabled) return null;
  const tables = content.scenery;
  // Objects enter this far ahead, so they take the theme of the track there.
  const reach = Math.max(...layoutOf(tables).lanes.map((lane) => lane.ahead));
  const [fallback] = tables.areas.filter(({ side }) => sidesOf(side).length === 2);
  const areaAt = (z: number): AreaRow => {
    const { theme } = terrain.tileAt(z);
    return tables.areas.find(({ name }) => name === theme) ?? fallback;
  };
  let area = sidesOf(areaAt(startZ).side).length === 2 ? areaAt(startZ) : fallback;
  let farthest = startZ;
  let workMs = 0;
  const scroller = startScroller({
    tables,
    seed,
    parallax: config.scenery,
    fillArea: area,
    fillSpeed: config.player.runSpeed,
    travel: startZ,
    emit,
  });
  return {
    get workMs() {
      return workMs;
    },
    step(playerZ) {
      const startMs = clock.now();
      // A respawn takes the player back, but never the odometers.
      farthest = Math.max(farthest, playerZ);
      const wanted = areaAt(farthest + reach);
      if (wanted !== area) scroller.changeArea(context.tick, wanted, sidesOf(wanted.side), 'theme');
      area = wanted;
      scroller.advance(context.tick, farthest);
      workMs += clock.now() - startMs;
    },
  };
}
