// What the window must know of a scenario. Everything else in the renderer serves any scenario alike.

import type { ComponentType } from 'react';
import type { SessionKey } from '../../bridge/calls/library';
import type { SessionHeader } from '../../core/session/header';
import type { Moment } from '../../core/session/replay/replay';
import type { Input, Session } from '../../core/session/session';
import type { Fact } from '../components/facts';
import type { DashboardsProps } from '../dashboards/source';
import type { Shortcut } from '../keyboard/shortcuts';
import type { LiveStage } from '../live/stage';
import type { Shot } from '../scene/stage/orbit';
import type { Quality } from '../scene/stage/quality';
import type { Viewport } from '../scene/stage/stage';

/** Turns the user's key presses into a running session's inputs. */
export interface Controller {
  /** Asked before each tick. */
  inputs(session: Session): Input[];
  dispose(): void;
}

export interface ScenarioUi {
  /** A stage with a `pinned` quality is for measuring, so it also ignores the user's view options. */
  createStage(canvas: HTMLCanvasElement, pinned?: Quality): LiveStage;
  createController(): Controller;
  /** A row of the side bar that chooses the session's content. */
  ContentField: ComponentType;
  /** The side bar's live controls and view options. */
  Controls: ComponentType;
  /** Laid over the stage. */
  Hud: ComponentType;
  /** Other ways to start, beside the Start button. */
  StartOptions: ComponentType<{ onStart(): void }>;
  /** Panels for the areas of the dashboard grid, of a live session and a stored one alike. */
  Dashboards: ComponentType<DashboardsProps>;
  replay: ReplayUi;
  describeContent(header: SessionHeader): Fact;
  /** Titles for its groups of settings. */
  groupTitles: Record<string, string>;
  /** Headlines for its own ways of ending a session. */
  endings: Record<string, string>;
  /** The controller's keys, for the list of keys. */
  playKeys: [keys: string[], action: string][];
  shortcuts: Shortcut[];
}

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
