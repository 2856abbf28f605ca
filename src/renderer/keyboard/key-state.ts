// Turns key presses, which come at any time, into the inputs of the next tick.
import { KEY } from '../../core/runner/model/events';
import type { Input } from '../../core/session/session';

const SKIP_CODE = 'KeyK';

/** By position on the keyboard, whatever its layout. */
const KEY_BITS = new Map<string, number>([
  ['KeyW', KEY.run],
  ['ArrowUp', KEY.run],
  ['KeyA', KEY.left],
  ['ArrowLeft', KEY.left],
  ['KeyD', KEY.right],
  ['ArrowRight', KEY.right],
  ['Space', KEY.jump],
]);

export function isGameKey(code: string): boolean {
  return code === SKIP_CODE || KEY_BITS.has(code);
}

export interface KeyState {
  press(code: string): void;
  release(code: string): void;
  releaseAll(): void;
  /** What has changed since the last tick. */
  takeInputs(): Input[];
}

export function createKeyState(): KeyState {
  const held = new Set<string>();
  /** Pressed since the last tick, so that a tap shorter than a tick still counts. */
  const tapped = new Set<string>();
  let sentKeys = 0;
  return {
    press(code) {
      if (!held.has(code)) tapped.add(code);
      held.add(code);
    },
    release: (code) => held.delete(code),
    releaseAll() {
      held.clear();
      tapped.clear();
    },
    takeInputs() {
      const keys = [...held, ...tapped].reduce((bits, code) => bits | (KEY_BITS.get(code) ?? 0), 0);
      const inputs: Input[] = keys === sentKeys ? [] : [{ type: 'keys', keys }];
      if (tapped.has(SKIP_CODE)) inputs.push({ type: 'skip' });
      tapped.clear();
      sentKeys = keys;
      return inputs;
    },
  };
}
