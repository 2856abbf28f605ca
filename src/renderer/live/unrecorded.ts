import { createHeader } from '../../core/registry/sessions';
import type { SessionHeader, SessionPlan } from '../../core/session/header';
import { describeDisplay } from './stage';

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
