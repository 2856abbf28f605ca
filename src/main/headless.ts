// Sessions with no window: recording one as fast as the processor allows, and checking one against its log.

import type { OnProgress, Progress } from '../bridge/wire';
import { messageOf } from '../core/input-error';
import { scenarioNamed } from '../core/registry/scenarios';
import { createResults } from '../core/registry/sessions';
import { generatorFromLog } from '../core/runner/generators/user-source';
import { generatorIn } from '../core/runner/model/content';
import type { LogEvent } from '../core/session/events';
import type { SessionHeader } from '../core/session/header';
import { runJobsHere } from '../core/session/jobs';
import { toLine } from '../core/session/log';
import type { Results } from '../core/session/results';
import type { Services } from '../core/session/scenario';
import { advanceTo, type Session, startSession } from '../core/session/session';
import { TICKS_PER_SECOND, ticksToSeconds } from '../core/session/time';
import { type Verification, verifySession } from '../core/session/verify';
import { type AnalysisOptions, completeAnalysis } from './analysis';
import { systemClock } from './installation';
import { runGenerator } from './plug-ins/runs';
import { completeAnswers } from './scoring/answers';
import { withAdvice } from './storage/files';
import { nativeSha256, openLog, reduceLog } from './storage/log-reader';
import { createLog, type LogWriter } from './storage/log-writer';
import { markRecording } from './storage/recording-marker';
import { logIn } from './storage/session-folder';

/** Time between writes. It bounds the work lost to a kill, and the wait after a stop. */
const WRITE_INTERVAL_MS = 100;

/**
 * Results are kept in memory only while the log has fewer characters than this, some 100 km. A longer session runs
 * in constant memory, and its results are computed from the log afterwards.
 */
const MAX_KEPT_LOG = 25e6;

const services: Services = { clock: systemClock, offload: runJobsHere(systemClock), createSha256: nativeSha256 };

export interface HeadlessOptions extends Pick<AnalysisOptions, 'runJobs'> {
  /** Aborting ends the log as `stopped`, and leaves the answers and verdicts missing. */
  signal?: AbortSignal;
  onProgress?: OnProgress;
  maxKeptLog?: number;
}

function progressOf({ header: { limits }, simulation, tick }: Session): Progress {
  const shares = [
    ...(limits.distance ? [simulation.distance / limits.distance] : []),
    ...(limits.duration ? [ticksToSeconds(tick) / limits.duration] : []),
  ];
  return {
    label: `Running, ${Math.round(simulation.distance).toLocaleString('en')} m`,
    fraction: shares.length > 0 ? Math.min(1, Math.max(...shares)) : null,
  };
}

/** Runs a session to its end, writing its log, its scorers' answers and the oracle's verdicts in `folder`. */
export async function recordSession(
  header: SessionHeader,
  folder: string,
  options: HeadlessOptions = {},
): Promise<Results> {
  const generator = generatorIn(header.content);
  const run = generator && (await runGenerator(generator, header.seed));
  const kept = await createLog(folder, header)
    .then(async (writer) => {
      const unmark = await markRecording(writer.log);
      return writeLog({ ...services, callGenerator: run?.call }, header, writer, options).finally(unmark);
    })
    .finally(run?.end);
  const { signal, onProgress } = options;
  const results = kept ?? (await reduceLog(logIn(folder), { onProgress })).results;
  await completeAnswers(results, logIn(folder), { signal, onProgress });
  await completeAnalysis(results, logIn(folder), options);
  return results;
}

/** Returns the results, unless the log grew too long for them to be kept. */
async function writeLog(
  sessionServices: Services,
  header: SessionHeader,
  writer: LogWriter,
  { signal, onProgress, maxKeptLog = MAX_KEPT_LOG }: HeadlessOptions,
): Promise<Results | null> {
  let results: Results | null = createResults(header);
  let logLength = 0;
  const unwritten: string[] = [];
  const write = (): Promise<void> =>
    writer.append(unwritten.splice(0).join('')).catch(withAdvice('The log so far is kept, and opens as interrupted.'));
  const session = await startSession(scenarioNamed(header.scenario), header, sessionServices, (event) => {
    const line = toLine(event);
    unwritten.push(line);
    logLength += line.length;
    if (logLength > maxKeptLog) results = null;
    results?.apply(event);
  }).catch(async (error) => {
    await write();
    throw error;
  });

  async function simulateUntilWrite(): Promise<void> {
    const writeAt = systemClock.now() + WRITE_INTERVAL_MS;
    try {
      do await advanceTo(session, session.tick + TICKS_PER_SECOND);
      while (!session.endReason && systemClock.now() < writeAt);
    } catch (error) {
      session.stop('error', messageOf(error));
      await write();
      throw error;
    }
  }

  try {
    while (!session.endReason) {
      if (signal?.aborted) session.stop('stopped');
      else await simulateUntilWrite();
      await write();
      onProgress?.(progressOf(session));
    }
    await writer.finish();
    return results;
  } finally {
    session.dispose();
  }
}

async function* eventsOf({ batches }: Awaited<ReturnType<typeof openLog>>): AsyncGenerator<LogEvent> {
  for await (const batch of batches()) for (const { event } of batch) yield event;
}

export async function verifyLog(log: string, onProgress?: OnProgress): Promise<Verification> {
  const opened = await openLog(log, {
    onProgress: ({ fraction }) => onProgress?.({ label: 'Simulating again', fraction }),
    checksIntegrity: false,
  });
  // A tile is needed before the tick that logs it, so the generator's output comes from a second reader of the log.
  const ahead = eventsOf(await openLog(log, { checksIntegrity: false }));
  try {
    return await verifySession(scenarioNamed(opened.header.scenario), opened.header, eventsOf(opened), {
      ...services,
      callGenerator: generatorFromLog(ahead),
    });
  } finally {
    await ahead.return(null);
  }
}
