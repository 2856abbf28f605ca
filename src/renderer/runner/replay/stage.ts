// Feeds the runner's 3D view from a replay and the view options.
import { formatSpan } from '../../../core/analysis/format';
import type { RunnerHeader } from '../../../core/runner/model/content';
import type { BlockageEvent, RunnerPose } from '../../../core/runner/model/events';
import type { RunnerPlayback } from '../../../core/runner/model/playback';
import type { Scope } from '../../../core/runner/oracle/verdict';
import { witnessTicks, witnessTimeAt } from '../../../core/runner/report/witness-run';
import { TICKS_PER_SECOND, ticksToSeconds } from '../../../core/session/time';
import type { ReplayHost, ReplayMoment, ReplayStage } from '../../scenario/scenario-ui';
import { blendPose } from '../../scene/runner/blend-pose';
import { cameraInUse, shotFor } from '../../scene/runner/cameras';
import type { GameFrame, NavmeshPolygons } from '../../scene/runner/frame';
import { createGameView } from '../../scene/runner/runner-scene';
import { useViewOptions } from '../view-options';
import { useReplayOptions, useWitnessNote } from './options';
import { createWitnessSource } from './witness-source';

/** The log holds no navmesh. */
const NO_NAVMESH: NavmeshPolygons = [];
/** Metres by which the witness leads the player. */
const LEAD = 4;
/** Ticks for which a witness that runs by itself waits at its end. */
const REST_TICKS = 30;

function frameOf({ header, playback, tick, previous, pose, alpha, selected }: ReplayMoment): GameFrame {
  const { camera, looksAtRecord, overlays } = useViewOptions.getState();
  return {
    catalogue: (header as RunnerHeader).content.catalogue,
    scenery: (header as RunnerHeader).content.scenery,
    state: (playback as RunnerPlayback).state,
    pose: blendPose(previous as RunnerPose, pose as RunnerPose, alpha),
    seconds: ticksToSeconds(tick - 1 + alpha),
    camera: selected && looksAtRecord ? 'record' : camera,
    overlays,
    navmesh: NO_NAVMESH,
    selected: selected as BlockageEvent | null,
    showsRemoved: useReplayOptions.getState().showsRemoved,
  };
}

export function createReplayStage(canvas: HTMLCanvasElement, host: ReplayHost): ReplayStage {
  const view = createGameView(canvas);
  const stretchesNear = createWitnessSource(host.sessionKey, host.redraw);

  /** At a selected record the witness loops by itself. Elsewhere it keeps just ahead of the player. */
  function witnessFor(frame: GameFrame, scope: Scope): [note: string, shown?: GameFrame['witness']] {
    if (!frame.state.config.oracle.enabled) return ['The oracle was off in this session.'];
    const record = cameraInUse(frame) === 'record' ? frame.selected : null;
    const z = record?.segmentStart ?? frame.pose.playerZ;
    const stretches = stretchesNear(z);
    if (!stretches) return ['Reading the verdicts…'];
    const stretch = stretches.find(({ records, zEnd }) => (record ? records.includes(record.id) : zEnd > z));
    if (!stretch) return [record ? 'This record is on no stretch.' : 'No stretch lies just ahead.'];
    const { verdict, witness: run } = stretch.rulings[scope];
    const note = `${formatSpan([stretch.zStart, stretch.zEnd], 'm', 0)}: ${verdict}`;
    if (!run) return [note];
    if (!record) return [note, { run, time: witnessTimeAt(run, z + LEAD) }];
    host.redraw();
    return [note, { run, time: ((performance.now() / 1000) * TICKS_PER_SECOND) % (witnessTicks(run) + REST_TICKS) }];
  }

  const subscriptions = [
    useReplayOptions.subscribe(host.redraw),
    useViewOptions.subscribe((now, before) => {
      if (now.camera !== before.camera) host.leaveFreeCamera();
      host.redraw();
    }),
  ];

  return {
    viewport: view,
    shot: (moment) => shotFor(frameOf(moment)),
    draw(moment, shot) {
      if (!view) return;
      const frame = frameOf(moment);
      const scope = useReplayOptions.getState().witness;
      const [note, witness] = scope === 'off' ? [''] : witnessFor(frame, scope);
      useWitnessNote.setState(note, true);
      view.draw({ ...frame, shot, witness });
    },
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      view?.dispose();
    },
  };
}
