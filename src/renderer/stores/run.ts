// The Run view's session, as React sees it: a few updates a second, never one for each tick.
import { create } from 'zustand';
import type { Dashboard } from '../../core/session/results';
import type { Pose } from '../../core/session/scenario';
import type { Ending, LiveSession } from '../live/live-session';
import type { LiveStage } from '../live/stage';

export type Phase = 'ready' | 'starting' | 'running' | 'paused' | 'saving' | 'ended';

export interface Readout {
  distance: number;
  seconds: number;
  pose: Pose;
  /** A tick is waiting for a late worker, or for the log to be written. */
  isHeld: boolean;
}

export interface RunState {
  phase: Phase;
  stage: LiveStage | null;
  /** It stays after it has ended, for its results. */
  live: LiveSession | null;
  readout: Readout | null;
  dashboard: Dashboard | null;
  hidesDashboards: boolean;
  selectedRecord: unknown;
  ending: Ending | null;
  /** Why the end of the log has not been written. */
  unsaved: string | null;
}

export const NO_SESSION = {
  live: null,
  readout: null,
  dashboard: null,
  selectedRecord: null,
  ending: null,
  unsaved: null,
} satisfies Partial<RunState>;

export const useRun = create<RunState>(() => ({ phase: 'ready', stage: null, hidesDashboards: false, ...NO_SESSION }));

/** From Start until the log is closed. Only live settings may change meanwhile. */
export function isUnderWay({ phase }: RunState): boolean {
  return phase !== 'ready' && phase !== 'ended';
}

/** Like `isUnderWay`, but also true while the end of a log is unsaved, since clearing the session would lose it. */
export function isOccupied(state: RunState): boolean {
  return isUnderWay(state) || state.unsaved !== null;
}

export function toggleDashboards(): void {
  useRun.setState(({ hidesDashboards }) => ({ hidesDashboards: !hidesDashboards }));
}

/** Clears an ended session from the Run view. It stays in the library. */
export function clearRun(): void {
  useRun.setState({ phase: 'ready', ...NO_SESSION });
}
