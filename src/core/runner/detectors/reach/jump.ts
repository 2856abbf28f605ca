// The player's running jump, tabulated by tick. Ticks may be fractional.
import type { Player } from '../../../../../types/content';
import { TICK_SECONDS } from '../../../session/time';

/** A longer flight is taken to end here. */
const MAX_TICKS = 1000;

export interface Jump {
  /** The tick and the height of its highest point. */
  apexTick: number;
  apex: number;
  /** Along the track, in m/s, over a jump that lands at the height of its take-off. */
  meanSpeed: number;
  /** Metres above take-off. −Infinity past the end of the table. */
  heightAt(tick: number): number;
  /** The tick at which it is `metres` farther along the track than at `tick`. Infinity if it never gets there. */
  tickAfter(tick: number, metres: number): number;
  /** Metres covered along the track in that tick. */
  strideAt(tick: number): number;
}

/** The table ends `depth` metres below take-off. */
export function jumpOf({ runSpeed, jumpBoost, jumpSpeed, gravity, damping }: Player, depth: number): Jump {
  const [ys, zs] = [[0], [0]];
  const kept = 1 / (1 + damping * TICK_SECONDS);
  let forward = runSpeed + jumpBoost;
  let rise = jumpSpeed;
  let apexTick = 0;
  for (let tick = 0; tick < MAX_TICKS && ys[tick] > -depth; tick++) {
    ys.push(ys[tick] + (rise - (gravity * TICK_SECONDS) / 2) * TICK_SECONDS);
    zs.push(zs[tick] + forward * TICK_SECONDS);
    if (ys[tick + 1] > ys[tick]) apexTick = tick + 1;
    forward *= kept;
    rise = (rise - gravity * TICK_SECONDS) * kept;
  }
  const last = ys.length - 1;
  const landingTick = Math.max(
    1,
    ys.findLastIndex((y) => y >= 0),
  );
  return {
    meanSpeed: zs[landingTick] / (landingTick * TICK_SECONDS),
    apexTick,
    apex: ys[apexTick],
    heightAt(tick) {
      if (tick >= last) return -Infinity;
      const i = Math.floor(tick);
      return ys[i] + (tick - i) * (ys[i + 1] - ys[i]);
    },
    tickAfter(tick, metres) {
      let i = Math.floor(tick);
      const z = zs[i] + (tick - i) * (zs[i + 1] - zs[i]) + metres;
      if (z >= zs[last]) return Infinity;
      while (zs[i + 1] <= z) i++;
      return i + (z - zs[i]) / (zs[i + 1] - zs[i]);
    },
    strideAt: (tick) => zs[Math.floor(tick) + 1] - zs[Math.floor(tick)],
  };
}
