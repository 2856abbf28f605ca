// Decides which key presses belong to the game.
import type { RunnerConfig } from '../../core/runner/model/settings';
import { createKeyState, isGameKey } from '../keyboard/key-state';
import { isHandledElsewhere } from '../keyboard/shortcuts';
import type { Controller } from '../scenario/scenario-ui';
import { useDraft } from '../stores/draft';
import { useRun } from '../stores/run';

const USES_ARROWS = 'input[type=range], input[type=radio], tr';

/** A stored runner session calls this too, so the draft may be of another scenario. */
export function isPlaying(): boolean {
  const { player } = useDraft.getState().plan.config as Partial<RunnerConfig>;
  return player?.driver === 'keyboard' && useRun.getState().phase === 'running';
}

export function createKeyboard(): Controller {
  const keys = createKeyState();
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  // A slider reached by Tab keeps its arrow keys; one that was merely clicked does not take them from the game.
  let isTabbing = false;

  function isForGame(event: KeyboardEvent): boolean {
    if (!isGameKey(event.code) || !isPlaying() || isHandledElsewhere(event)) return false;
    return !(isTabbing && event.code.startsWith('Arrow') && (event.target as Element).matches(USES_ARROWS));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab') isTabbing = true;
    // macOS reports no key going up while Command is down.
    if (event.key === 'Meta') keys.releaseAll();
    if (!isForGame(event)) return;
    event.preventDefault();
    keys.press(event.code);
  }

  function onKeyUp(event: KeyboardEvent): void {
    keys.release(event.code);
    // Space presses a focused button on its way up.
    if (isForGame(event)) event.preventDefault();
  }

  function onPointerDown(): void {
    isTabbing = false;
  }

  addEventListener('keydown', onKeyDown, options);
  addEventListener('keyup', onKeyUp, options);
  addEventListener('pointerdown', onPointerDown, options);
  addEventListener('blur', keys.releaseAll, { signal: listening.signal });

  return {
    inputs() {
      if (!isPlaying()) keys.releaseAll();
      return keys.takeInputs();
    },
    dispose: () => listening.abort(),
  };
}
