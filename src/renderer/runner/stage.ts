// Feeds the runner's 3D view from a live session and the view options.

import type { RunnerHeader } from '../../core/runner/model/content';
import type { BlockageEvent, RunnerPose } from '../../core/runner/model/events';
import type { RunnerPlayback } from '../../core/runner/model/playback';
import type { RunnerSimulation } from '../../core/runner/simulation/simulation';
import type { Session } from '../../core/session/session';
import { ticksToSeconds } from '../../core/session/time';
import type { LiveStage } from '../live/stage';
import { isGameOnly } from '../participants/participant';
import { createFrozenFrame } from '../scenario/frozen-frame';
import { blendPose } from '../scene/runner/blend-pose';
import { type GameFrame, type NavmeshPolygons, NO_OVERLAYS } from '../scene/runner/frame';
import { createGameView } from '../scene/runner/runner-scene';
import type { Quality } from '../scene/stage/quality';
import { useRun } from '../stores/run';
import { useViewOptions } from './view-options';

type Moment = Omit<GameFrame, 'camera' | 'overlays' | 'selected'>;

const NO_NAVMESH: NavmeshPolygons = [];

function momentOf(session: Session, pose: RunnerPose, tick: number, withNavmesh: boolean): Moment {
  return {
    catalogue: (session.header as RunnerHeader).content.catalogue,
    scenery: (session.header as RunnerHeader).content.scenery,
    state: (session.playback as RunnerPlayback).state,
    pose,
    seconds: ticksToSeconds(Math.max(0, tick)),
    navmesh: withNavmesh ? (session.simulation as RunnerSimulation).navPolygons() : NO_NAVMESH,
  };
}

export function createRunnerStage(canvas: HTMLCanvasElement, pinned?: Quality): LiveStage {
  const view = createGameView(canvas, pinned);
  const isPlain = (): boolean => pinned !== undefined || isGameOnly();

  function show(moment: Moment): void {
    if (isPlain()) {
      view?.draw({ ...moment, camera: 'chase', overlays: NO_OVERLAYS, selected: null, hidesAgents: !pinned });
      return;
    }
    const { camera, looksAtRecord, overlays } = useViewOptions.getState();
    const selected = useRun.getState().selectedRecord as BlockageEvent | null;
    view?.draw({ ...moment, camera: selected && looksAtRecord ? 'record' : camera, overlays, selected });
  }

  const frozenFrame = createFrozenFrame(show, useViewOptions);

  return {
    viewport: view,
    draw(session, previous, alpha) {
      frozenFrame.thaw();
      if (!view) return;
      const pose = blendPose(previous as RunnerPose, session.simulation.pose as RunnerPose, alpha);
      show(momentOf(session, pose, session.tick - 1 + alpha, !isPlain() && useViewOptions.getState().overlays.navmesh));
    },
    freeze(session) {
      if (view) frozenFrame.freeze(momentOf(session, session.simulation.pose as RunnerPose, session.tick, true));
    },
    refresh: frozenFrame.refresh,
    dispose() {
      frozenFrame.dispose();
      view?.dispose();
    },
  };
}
