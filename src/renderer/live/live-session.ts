// Runs and records a session in real time: ticks, drawing, the frame log and sending to main. It uses no React or
// stores.

import type { SessionKey } from '../../bridge/calls/library';
import type { RunRef } from '../../bridge/calls/sweeps';
import type { Bridge } from '../../bridge/client/bridge';
import { InputError, messageOf } from '../../core/input-error';
import { createResults } from '../../core/registry/sessions';
import type { AnalysisLine } from '../../core/runner/evaluation/truth/analysis-line';
import { scoringOf } from '../../core/runner/report/results';
import type { LogEvent } from '../../core/session/events';
import type { SessionPlan } from '../../core/session/header';
import { toLine } from '../../core/session/log';
import type { Results } from '../../core/session/results';
import type { Input, Session } from '../../core/session/session';
import { createFrameLog, type Frame } from './frame-log';
import { startLiveAnalysis } from './live-analysis';
import { startLiveScoring } from './live-scoring';
import { createLogSender, holdRecording } from './log-sender';
import { createPacer } from './pacer';
import { startPageSession } from './page-session';
import { describeDisplay, type LiveStage, measureRefreshHz } from './stage';
import { watchForWithheldFrames } from './withheld-frames';

/** Lines go to main with each second of play, and at least this often. */
const MAX_UNSENT_MS = 1000;

export interface LiveOptions {
  bridge: Bridge;
  stage: LiveStage;
  /** Records the session as this run of a rendered sweep. Main then computes the verdicts, so they do not slow frames. */
  run?: RunRef;
  /** Asked before each tick. */
  inputs(session: Session): Input[];
  /** Called in every frame. The time that it takes is logged as the dashboards' work. */
  onFrame(nowMs: number, isHeld: boolean): void;
  /** Asked in every frame, for the log. Without it, no dashboards are shown. */
  showsDashboards?(): boolean;
  /** The results have gained a verdict or a plug-in's answer, which can also happen while paused and after the end. */
  onAnalysis?(): void;
  /** The session goes on without its analysis. */
  onAnalysisFailure?(error: Error): void;
  /** The session goes on without this detector or metric. */
  onScorerFailure?(message: string): void;
}

export type Pause = 'paused' | 'hidden';

export interface Ending {
  reason: string;
  /** What went wrong, when the reason is `error`. */
  message?: string;
}

export interface LiveSession {
  key: SessionKey;
  session: Session;
  results: Results;
  /** Resolves when the session has ended, for whatever reason, and has released its world and its workers. */
  ended: Promise<Ending>;
  /** Resolves after `ended`, once the added detectors and metrics have answered or failed. */
  scored: Promise<void>;
  /** Null resumes. */
  setPause(pause: Pause | null): void;
  stop(): void;
  /** Resolves once main has every line so far, and has closed the log if it has ended. May be tried again. */
  save(): Promise<void>;
}

export async function startLiveSession(plan: SessionPlan, options: LiveOptions): Promise<LiveSession> {
  const { bridge, stage, run, inputs, onFrame } = options;
  const display = describeDisplay(stage, await measureRefreshHz());
  const { key, header } = await bridge.call('createSession', { plan, display, run });
  const results = createResults(header);
  const renewHold = holdRecording(bridge, key);
  const sender = createLogSender((batch, lines) => bridge.call('appendLog', { key, batch, lines }).then(renewHold));
  const analysis = startLiveAnalysis(run ? null : results.analysis, {
    save: (line) => bridge.call('appendAnalysis', { key, line: line as AnalysisLine }),
    onResult: options.onAnalysis,
    onFailure: options.onAnalysisFailure,
  });
  const scoring = startLiveScoring(scoringOf(results), {
    save: (line) => bridge.call('appendAnswers', { key, line }).finally(options.onAnalysis),
    onFailure: options.onScorerFailure,
  });
  const frames = createFrameLog();
  const pacer = createPacer();
  let pause: Pause | null = null;
  let sendByMs = 0;
  let request = 0;
  let isClosed = false;
  let announceEnd: ((ending: Ending) => void) | null = null;
  const ended = new Promise<Ending>((resolve) => {
    announceEnd = resolve;
  });

  // Events are recorded after the ticks that made them, so that recording never counts as physics.
  const unrecorded: LogEvent[] = [];
  const { session, failure, dispose } = await startPageSession(header, (event) => unrecorded.push(event)).catch(
    async (error) => {
      // The log is kept if a generator made anything before it failed.
      const isKept = error instanceof InputError && unrecorded.length > 0;
      if (isKept) await bridge.call('appendLog', { key, batch: 0, lines: unrecorded.map(toLine).join('') });
      await bridge.call('closeSession', { key });
      if (!isKept && !run) await bridge.call('deleteSession', { key });
      throw error;
    },
  );
  const { simulation } = session;
  let previousPose = simulation.pose;
  const frameWatch = watchForWithheldFrames(
    () => stage.viewport?.isGpuBusy() ?? false,
    () => excludeFrame(pause ?? 'hidden'),
  );

  function record(): void {
    for (const event of unrecorded.splice(0)) {
      results.apply(event);
      sender.add(toLine(event));
    }
  }

  function recordFrames(): void {
    const rows = frames.take();
    // A tick may have ended the session. Its last frames still go in, ahead of the end; they are not in the digest.
    const place = unrecorded.length - (unrecorded.at(-1)?.type === 'end' ? 1 : 0);
    if (rows) unrecorded.splice(place, 0, { ...rows, tick: session.tick });
    record();
  }

  function send(): void {
    sendByMs = performance.now() + MAX_UNSENT_MS;
    recordFrames();
    analysis.resume(false);
    // A rendered sweep measures frames, so its runs are scored when they have ended.
    if (!run) scoring.resume();
    sender.flush().catch((error: Error) => end('error', `The log could not be written. ${error.message}`));
  }

  function excludeFrame(cause: Pause): void {
    frames.frame.excluded = cause;
    // A hidden page gets no more frames in which to send.
    send();
  }

  function end(reason: 'stopped' | 'error', message?: string): void {
    const announce = announceEnd;
    if (!announce) return;
    announceEnd = null;
    cancelAnimationFrame(request);
    frameWatch.stop();
    try {
      session.stop(reason, message);
      recordFrames();
      analysis.resume(true);
      stage.freeze(session);
    } finally {
      announce({ reason: session.endReason ?? reason, message });
      dispose();
    }
  }

  function tryTick(): boolean {
    if (session.endReason || sender.isBackedUp() || simulation.waiting()) return false;
    for (const input of inputs(session)) session.input(input);
    previousPose = simulation.pose;
    session.step();
    return true;
  }

  function runTicks(frame: Frame, deltaMs: number): void {
    const { scans, scenery } = simulation.work;
    const totalMs = timed(() => {
      frame.held = pacer.advance(deltaMs, tryTick);
    });
    frame.scans = simulation.work.scans - scans;
    frame.scenery = simulation.work.scenery - scenery;
    frame.physics = totalMs - frame.scans - frame.scenery;
  }

  function runFrame(nowMs: number): void {
    const wasPaused = frames.frame.excluded === 'paused' || frames.frame.excluded === 'hidden';
    const deltaMs = frames.next(nowMs);
    const { frame } = frames;
    frame.excluded = pause ?? (stage.viewport?.isContextLost() ? 'context-lost' : null);
    if (!pause && !wasPaused) runTicks(frame, deltaMs);
    if (session.endReason) {
      end('stopped');
      return;
    }
    frame.atTick = session.tick;
    frame.dashboardsShown = options.showsDashboards?.() ?? false;
    frame.drawing = timed(() => {
      if (pause !== 'hidden') stage.draw(session, previousPose, pacer.alpha);
      frame.gpu = stage.viewport?.takeGpuMs() ?? null;
    });
    frame.dashboards = timed(() => {
      if (nowMs >= sendByMs || unrecorded.some((event) => event.type === 'chunk')) send();
      else record();
      onFrame(nowMs, frame.held);
    });
  }

  function onAnimationFrame(nowMs: number): void {
    request = requestAnimationFrame(onAnimationFrame);
    frameWatch.onFrame();
    try {
      runFrame(nowMs);
    } catch (error) {
      end('error', messageOf(error));
    }
  }

  record();
  failure.catch((error: Error) => end('error', error.message));
  request = requestAnimationFrame(onAnimationFrame);

  return {
    key,
    session,
    results,
    ended,
    scored: ended.then(scoring.finish),
    setPause(next) {
      pause = next;
      if (next && !session.endReason) excludeFrame(next);
    },
    stop: () => end('stopped'),
    async save() {
      const hadEnded = session.endReason !== null;
      await sender.flush();
      if (!hadEnded || isClosed) return;
      await bridge.call('closeSession', { key });
      isClosed = true;
    },
  };
}

/** Milliseconds that `work` takes. */
function timed(work: () => void): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}
