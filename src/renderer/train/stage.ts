// Feeds the train's 3D view and its overlay from a live session or a replay.
import type { SceneryFinding } from '../../core/scenery/inspector/findings';
import type { TrainHeader } from '../../core/scenery/train/content';
import type { TrainPlayback } from '../../core/scenery/train/playback';
import type { Moment } from '../../core/session/replay/replay';
import type { Pose } from '../../core/session/scenario';
import type { Session } from '../../core/session/session';
import type { LiveStage } from '../live/stage';
import { createFrozenFrame } from '../scenario/frozen-frame';
import type { ReplayHost, ReplayStage } from '../scenario/scenario-ui';
import type { Shot } from '../scene/stage/orbit';
import type { Quality } from '../scene/stage/quality';
import { shotFrom, type TrainFrame } from '../scene/train/frame';
import { createTrainView } from '../scene/train/train-scene';
import { useRun } from '../stores/run';
import { useTrainView } from './actions';
import { createLaneOverlay } from './lane-overlay';

function frameOf({ header, playback, tick, previous, pose, alpha }: Moment, selected: unknown): TrainFrame {
  return {
    tables: (header as TrainHeader).content.scenery,
    state: (playback as TrainPlayback).state,
    travel: previous.travel + alpha * (pose.travel - previous.travel),
    tick: tick - 1 + alpha,
    seat: useTrainView.getState().seat,
    highlighted: (selected as SceneryFinding | null)?.objects ?? [],
  };
}

interface TrainPicture extends Pick<LiveStage, 'viewport' | 'dispose'> {
  show(frame: TrainFrame, shot?: Shot | null): void;
}

function createPicture(canvas: HTMLCanvasElement, pinned?: Quality): TrainPicture {
  const view = createTrainView(canvas, pinned);
  const overlay = createLaneOverlay(canvas);
  return {
    viewport: view,
    show(frame, shot) {
      view?.draw(pinned ? { ...frame, seat: 'right', highlighted: [] } : { ...frame, shot });
      overlay.draw(!pinned && useTrainView.getState().showsLanes ? frame : null);
    },
    dispose() {
      overlay.dispose();
      view?.dispose();
    },
  };
}

function momentOf({ header, playback, tick, simulation: { pose } }: Session, previous: Pose, alpha: number): Moment {
  return { header, playback, tick, pose, previous, alpha };
}

export function createTrainStage(canvas: HTMLCanvasElement, pinned?: Quality): LiveStage {
  const picture = createPicture(canvas, pinned);
  const show = (moment: Moment): void => picture.show(frameOf(moment, useRun.getState().selectedRecord));
  const { freeze, thaw, refresh, dispose } = createFrozenFrame(show, useTrainView);
  return {
    viewport: picture.viewport,
    draw(session, previous, alpha) {
      thaw();
      show(momentOf(session, previous, alpha));
    },
    freeze: (session) => freeze(momentOf(session, session.simulation.pose, 1)),
    refresh,
    dispose() {
      dispose();
      picture.dispose();
    },
  };
}

export function createTrainReplayStage(canvas: HTMLCanvasElement, host: ReplayHost): ReplayStage {
  const picture = createPicture(canvas);
  const unsubscribe = useTrainView.subscribe((now, before) => {
    if (now.seat !== before.seat) host.leaveFreeCamera();
    host.redraw();
  });
  return {
    viewport: picture.viewport,
    shot: (moment) => shotFrom(frameOf(moment, null)),
    draw: (moment, shot) => picture.show(frameOf(moment, moment.selected), shot),
    dispose() {
      unsubscribe();
      picture.dispose();
    },
  };
}
