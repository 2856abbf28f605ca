// How far the body can sink into a solid. Rapier's contacts are soft, and the controller renews its speed on every tick.
import { TICK_SECONDS } from '../../session/time';
import type { PlayerSettings } from '../model/settings';
import { MIN_ANGLE, type Outline, type Piece } from './pieces';

/** The share of its radius by which the body may sink into anything. */
export const SQUEEZE = 0.05;
/**
 * A face that closes in at a shallow angle works as a wedge, and the body sinks deeper: by up to this share of a tick's
 * run, over the square of the angle's sine. It bounds what was measured for 9 to 200 m/s, at 5° and at 20°.
 */
const WEDGING = 0.003;
/** The shares of the body's height, and of its radius, that wedging can take away. */
const MAX_WEDGING = { height: 0.4, radius: 0.8 };

/** Metres by which the body may be wedged into a piece, on top of SQUEEZE. */
export interface Give {
  top: number;
  bottom: number;
  side: number;
}

export function giveOf({ kind }: Piece, { faces }: Outline, player: PlayerSettings): Give {
  const give = { top: 0, bottom: 0, side: 0 };
  if (kind !== 'obstacle' || player.fatalContact) return give;
  const step = (player.runSpeed + player.jumpBoost) * TICK_SECONDS;
  for (const { normal, min, max } of faces) {
    const [x, y, z] = normal;
    if (z > -MIN_ANGLE) continue;
    const depth = Math.min(-z * (max[2] - min[2]), (WEDGING * step) / (z * z));
    if (Math.abs(x) > Math.abs(y)) give.side = Math.max(give.side, Math.min(depth, MAX_WEDGING.radius * player.radius));
    else {
      const face = y > 0 ? 'top' : 'bottom';
      give[face] = Math.max(give[face], Math.min(depth, MAX_WEDGING.height * player.height));
    }
  }
  return give;
}
