// Plays a rendered sweep: each run is a live session on a stage of fixed size and quality, with nothing else drawn.
import { create } from 'zustand';
import type { RunRef, SweepKey } from '../../../bridge/calls/sweeps';
import type { CallOptions } from '../../../bridge/client/bridge';
import { InputError, messageOf } from '../../../core/input-error';
import type { SessionPlan } from '../../../core/session/header';
import { describeValues, scenarioOf, sessionOf } from '../../../core/sweep/grid';
import type { SweepPlan } from '../../../core/sweep/plan';
import { bridge } from '../../host';
import { startLiveSession } from '../../live/live-session';
import type { LiveStage } from '../../live/stage';
import { scenarioUi } from '../../registry/scenario-uis';
import { pinnedQuality } from '../../scene/stage/quality';
import { withTimeLeft } from '../time-left';

type Options = Required<CallOptions>;

interface SweepPlayerState {
  /** Null unless a sweep is being played. */
  canvas: HTMLCanvasElement | null;
  /** Describes the current run. */
  caption: string;
  /** The `outrider sweep` command that served this page has ended. */
  hasCommandEnded: boolean;
}

export const useSweepPlayer = create<SweepPlayerState>(() => ({ canvas: null, caption: '', hasCommandEnded: false }));

/** Resolves to why the run failed, or to null. */
async function playRun(plan: SessionPlan, run: RunRef, stage: LiveStage, signal: AbortSignal): Promise<string | null> {
  const live = await startLiveSession(plan, { bridge: bridge(), stage, run, inputs: () => [], onFrame: () => {} });
  const listening = new AbortController();
  const pauseIfHidden = (): void => live.setPause(document.hidden ? 'hidden' : null);
  document.addEventListener('visibilitychange', pauseIfHidden, listening);
  signal.addEventListener('abort', live.stop, listening);
  if (signal.aborted) live.stop();
  else pauseIfHidden();
  const { message } = await live.ended;
  listening.abort();
  await live.save();
  if (!signal.aborted) await live.scored;
  return message ?? null;
}

function createPinnedStage(plan: SweepPlan, canvas: HTMLCanvasElement): LiveStage {
  if (!plan.rendered) throw new InputError('Found a headless sweep, expected a rendered one.');
  const { width, height, quality } = plan.rendered;
  const stage = scenarioUi(scenarioOf(plan)).createStage(canvas, pinnedQuality(quality));
  if (!stage.viewport) {
    stage.dispose();
    throw new InputError('A rendered sweep needs WebGL 2, which is not available here.');
  }
  stage.viewport.resize(width, height, 1);
  return stage;
}

async function playMissingRuns(sweep: SweepKey, { signal, onProgress }: Options): Promise<void> {
  const { plan, runs } = await bridge().call('runsToPlay', { sweep });
  const canvas = document.createElement('canvas');
  const stage = createPinnedStage(plan, canvas);
  const report = withTimeLeft(onProgress);
  try {
    for (const [done, { cell, seed }] of runs.entries()) {
      if (signal.aborted) return;
      report({ label: `Run ${done + 1} of ${runs.length}`, fraction: done / runs.length });
      useSweepPlayer.setState({
        canvas,
        caption: [describeValues(cell.values), `seed ${seed}`].filter(Boolean).join(', '),
      });
      const run = { sweep, cell: cell.number, seed };
      const failure = await playRun(sessionOf(plan, { cell, seed }), run, stage, signal).catch(messageOf);
      await bridge().call('endPlayedRun', { run, stopped: signal.aborted, failure });
    }
  } finally {
    useSweepPlayer.setState({ canvas: null });
    stage.dispose();
  }
}

/** Tells a waiting `outrider sweep` command when the sweep is over, for whatever reason. */
export async function playSweep(sweep: SweepKey, options: Options): Promise<void> {
  const problem = await playMissingRuns(sweep, options).then(() => null, messageOf);
  const { isClosing } = await bridge().call('concludeSweep', { sweep, problem }, { onProgress: options.onProgress });
  useSweepPlayer.setState({ hasCommandEnded: isClosing });
  if (problem) throw new InputError(problem);
}
