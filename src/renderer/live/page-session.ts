// A session that steps on the page's thread, with workers of its own.

import { scenarioNamed } from '../../core/registry/scenarios';
import type { LogEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import { type Session, startSession } from '../../core/session/session';
import { clock } from '../workers/clock';
import { createJobWorkers } from '../workers/job-workers';
import { startPageGenerator } from './page-generator';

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
