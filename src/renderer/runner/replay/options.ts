// What only a replay can show. The camera and the other overlays are shared with the Run view.
import { create } from 'zustand';
import type { Scope } from '../../../core/runner/oracle/verdict';

export type WitnessScope = Scope | 'off';

interface ReplayOptions {
  showsRemoved: boolean;
  witness: WitnessScope;
}

export const useReplayOptions = create<ReplayOptions>(() => ({ showsRemoved: false, witness: 'off' }));

/** What the oracle says of the stretch in view, in words. */
export const useWitnessNote = create<string>(() => '');

export function toggleRemoved(): void {
  useReplayOptions.setState(({ showsRemoved }) => ({ showsRemoved: !showsRemoved }));
}

/** A witness ran among the objects as generated, so it brings back those that were removed. */
export function showWitness(witness: WitnessScope): void {
  useReplayOptions.setState(witness === 'off' ? { witness } : { witness, showsRemoved: true });
}

export function nextWitness(): void {
  const next = { off: 'corridor', corridor: 'track', track: 'off' } as const;
  showWitness(next[useReplayOptions.getState().witness]);
}
