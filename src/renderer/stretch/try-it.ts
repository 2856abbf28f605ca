// The user's own attempt: the session's world builder and controller, in a world that is thrown away afterwards.
import { KEY, type RunnerPose } from '../../core/runner/model/events';
import { type Arena, startingPlaces } from '../../core/runner/oracle/arena';
import type { Entrance } from '../../core/runner/oracle/question';
import { createTrial, type Outcome } from '../../core/runner/oracle/trial';
import { createKeyState, isGameKey, type KeyState } from '../keyboard/key-state';
import { isHandledElsewhere } from '../keyboard/shortcuts';
import { createPacer } from '../live/pacer';
import { blendPose } from '../scene/runner/blend-pose';
import { poseAt } from './stretch-scene';

export type Ending = Exclude<Outcome, 'going'>;

/** Players press these to brake. The game has no brake, and in the queue they would skip the stretch or move the camera. */
const BRAKE_CODES = ['KeyS', 'ArrowDown'];

function listenToKeys(signal: AbortSignal): KeyState {
  const keys = createKeyState();
  function onKey(event: KeyboardEvent): void {
    if (event.type === 'keyup' && isGameKey(event.code)) keys.release(event.code);
    if (!(isGameKey(event.code) || BRAKE_CODES.includes(event.code)) || isHandledElsewhere(event)) return;
    event.preventDefault();
    if (event.type === 'keydown' && isGameKey(event.code)) keys.press(event.code);
  }
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, onKey, { capture: true, signal });
  addEventListener('blur', keys.releaseAll, { signal });
  return keys;
}

/**
 * Plays from rest at the start of an entrance, by the oracle's rules, and draws each frame. Returns null if aborted. The
 * game's keys stay captured until the abort, so that one still held at the end triggers no shortcut.
 */
export async function tryStretch(
  arena: Arena,
  entrance: Entrance,
  draw: (pose: RunnerPose, seconds: number) => void,
  signal: AbortSignal,
): Promise<Ending | null> {
  const keyState = listenToKeys(signal);
  const pacer = createPacer();
  const places = startingPlaces(arena, entrance);
  const start = places.find(([, , z]) => z === places[places.length - 1][2]);
  if (!start) return 'strayed';
  const trial = await createTrial(arena, start);
  try {
    let keys = 0;
    let outcome = 'going' as Outcome;
    const poseNow = (): RunnerPose => {
      const {
        position: [x, y, z],
        speed,
        grounded,
      } = trial.player;
      return poseAt([x, y, z + arena.zOffset], {
        speed,
        keys: arena.player.mustRun ? keys | KEY.run : keys,
        grounded: Number(grounded),
      });
    };
    let [previous, latest] = [poseNow(), poseNow()];

    function tick(): boolean {
      if (outcome !== 'going') return false;
      for (const input of keyState.takeInputs()) if (input.type === 'keys') keys = input.keys as number;
      outcome = trial.press(keys);
      [previous, latest] = [latest, poseNow()];
      return true;
    }

    for (let before = await new Promise(requestAnimationFrame); outcome === 'going'; ) {
      const now = await new Promise(requestAnimationFrame);
      if (signal.aborted) return null;
      pacer.advance(now - before, tick);
      before = now;
      draw(blendPose(previous, latest, pacer.alpha), now / 1000);
    }
    return outcome;
  } finally {
    trial.dispose();
  }
}
