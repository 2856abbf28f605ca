// What the replay must know of a scenario.
import type { ComponentType } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { Moment } from '../../core/session/replay/replay';
import type { Shortcut } from '../keyboard/shortcuts';
import type { Shot } from '../scene/stage/orbit';
import type { Viewport } from '../scene/stage/stage';

export interface ReplayMoment extends Moment {
  /** The record that is open in the dashboards. Every record has the `tick` at which it was made. */
  selected: unknown;
}

export interface ReplayStage {
  /** Null without WebGL; drawing then does nothing. */
  viewport: Viewport | null;
  /** Where the scenario's own camera stands. The free camera starts there, and travels with its target. */
  shot(moment: ReplayMoment): Shot;
  draw(moment: ReplayMoment, freeShot: Shot | null): void;
  dispose(): void;
}

export interface ReplayHost {
  sessionKey: SessionKey;
  /** Asks for the picture to be drawn again, as when a view option has changed. */
  redraw(): void;
  /** Call it when the user picks one of the scenario's cameras. */
  leaveFreeCamera(): void;
}

export interface ReplayUi {
  createStage(canvas: HTMLCanvasElement, host: ReplayHost): ReplayStage;
  /** The side bar's cameras and overlays. */
  Controls: ComponentType;
  shortcuts: Shortcut[];
}
