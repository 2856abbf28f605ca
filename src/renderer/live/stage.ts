import type { Display } from '../../core/session/header';
import type { Pose } from '../../core/session/scenario';
import type { Session } from '../../core/session/session';
import type { ViewDisplay, Viewport } from '../scene/stage/stage';

/** A scenario's 3D view, as the live loop drives it. */
export interface LiveStage {
  /** Null without WebGL; drawing then does nothing. */
  viewport: Viewport | null;
  /** Draws the moment that lies a share `alpha` of the way from `previous` to the session's pose. */
  draw(session: Session, previous: Pose, alpha: number): void;
  /** Shows the session as it stands, and goes on showing it after it is disposed. */
  freeze(session: Session): void;
  /** Draws a frozen picture again, as after a resize. */
  refresh(): void;
  dispose(): void;
}

const NO_VIEW: ViewDisplay = { renderer: null, software: false, width: 0, height: 0, quality: 'none' };
const FRAMES_SAMPLED = 16;

export function describeDisplay(stage: LiveStage | null, refreshHz: number): Display {
  const browser = navigator.userAgent.match(/(Electron|Firefox|\w*Chrome)\/[\d.]+/g)?.join(' ') ?? navigator.userAgent;
  return { ...(stage?.viewport?.display() ?? NO_VIEW), refreshHz, browser };
}

/** Call it while nothing is being drawn. A busy machine only ever lengthens intervals, so the short ones count. */
export async function measureRefreshHz(): Promise<number> {
  const intervals: number[] = [];
  let lastMs = await new Promise(requestAnimationFrame);
  while (intervals.length < FRAMES_SAMPLED) {
    const nowMs = await new Promise(requestAnimationFrame);
    if (nowMs > lastMs) intervals.push(nowMs - lastMs);
    lastMs = nowMs;
  }
  const lowerQuartile = intervals.sort((a, b) => a - b)[FRAMES_SAMPLED / 4];
  return Math.max(1, Math.round(1000 / lowerQuartile));
}
