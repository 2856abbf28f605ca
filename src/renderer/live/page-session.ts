// A session that steps on the page's thread, with workers of its own.

import { scenarioNamed } from '../../core/registry/scenarios';
import { createHeader } from '../../core/registry/sessions';
import type { CallGenerator } from '../../core/runner/generators/plug-in';
import { generatorIn } from '../../core/runner/model/content';
import type { LogEvent } from '../../core/session/events';
import type { SessionHeader, SessionPlan } from '../../core/session/header';
import { type Session, startSession } from '../../core/session/session';
import { bridge } from '../host';
import { clock } from '../workers/clock';
import { createJobWorkers } from '../workers/job-workers';
import { describeDisplay } from './stage';

export interface PageSession {
  session: Session;
  /** Rejects if a worker fails. */
  failure: Promise<never>;
  dispose(): void;
}

export async function startPageSession(
  header: SessionHeader,
  onEvent: (event: LogEvent) => void = () => {},
): Promise<PageSession> {
  const generator = await startPageGenerator(header);
  const workers = createJobWorkers();
  const { offload, failure } = workers;
  try {
    const session = await Promise.race([
      startSession(scenarioNamed(header.scenario), header, { clock, offload, callGenerator: generator?.call }, onEvent),
      failure,
    ]);
    return {
      session,
      failure,
      dispose() {
        generator?.end();
        workers.dispose();
        session.dispose();
      },
    };
  } catch (error) {
    generator?.end();
    workers.dispose();
    throw error;
  }
}

/** A session's generator, running under main. Null if the session has none. */
async function startPageGenerator(header: SessionHeader): Promise<{ call: CallGenerator; end(): void } | null> {
  const generator = generatorIn(header.content);
  if (!generator) return null;
  const { file, sha256 } = generator;
  const { runId } = await bridge().call('startGenerator', { generator: { file, sha256 }, seed: header.seed });
  return {
    call: (call) => bridge().call('callGenerator', { runId, call }),
    end: () => endPlugIn(runId),
  };
}

export function endPlugIn(runId: string): void {
  // If main cannot be reached, it has no process left to end.
  bridge()
    .call('endPlugIn', { runId })
    .catch(() => {});
}

const NOMINAL_REFRESH_HZ = 60;

/** A header for a session that is never saved, such as a preview. Its origin is blank, as nothing reads it. */
export function unrecordedHeader(plan: SessionPlan): SessionHeader {
  return createHeader(plan, {
    sessionId: 'unrecorded',
    appVersion: '',
    startedAt: new Date().toISOString(),
    hardware: { cpu: '', cores: 0, memoryGiB: 0, os: '', runtime: '' },
    display: describeDisplay(null, NOMINAL_REFRESH_HZ),
  });
}
