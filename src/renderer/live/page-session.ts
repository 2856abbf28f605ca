// A session that steps on the page's thread, with workers of its own.
import type { LogEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import { type Session, startSession } from '../../core/session/session';
import { clock } from '../workers/clock';
import { createJobWorkers } from '../workers/job-workers';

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
  const workers = createJobWorkers();
  const { offload, failure } = workers;
  try {
    const session = await Promise.race([startSession(header, { clock, offload }, onEvent), failure]);
    return {
      session,
      failure,
      dispose() {
        workers.dispose();
        session.dispose();
      },
    };
  } catch (error) {
    workers.dispose();
    throw error;
  }
}
