// How the verdicts for the corridor and for the track bear on each other.
import { centerRange, type Question } from './question';
import type { Ruling, Rulings, Scope } from './verdict';

/**
 * Asks `rule` about the corridor, and about the track if that is still open. A run that keeps to the corridor keeps to
 * the track, so a witness for the corridor serves both, and an impassable track closes the corridor.
 */
export async function ruleOnBothScopes(
  question: Question,
  rule: (scope: Scope) => Ruling | Promise<Ruling>,
): Promise<Rulings> {
  const [[left, right], [trackLeft, trackRight]] = [centerRange(question, 'corridor'), centerRange(question, 'track')];
  const isWithinTrack = left >= trackLeft && right <= trackRight;
  const corridor = await rule('corridor');
  if (isWithinTrack && corridor.verdict === 'passable') return { corridor, track: { ...corridor, steps: 0 } };
  const track = await rule('track');
  const closesCorridor = isWithinTrack && track.verdict === 'impassable' && corridor.verdict === 'undecided';
  return { corridor: closesCorridor ? { ...track, steps: corridor.steps } : corridor, track };
}
