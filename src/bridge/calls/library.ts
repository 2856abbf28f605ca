import { z } from 'zod';
import type { Attempts } from '../../core/runner/evaluation/truth/attempts';
import type { SettingEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import type { Participant } from '../../core/session/participant';
import type { Dashboard, RecordPage, RecordQuery, SessionSummary } from '../../core/session/results';
import { takes } from '../call';

/** Identifies a session. Only main knows its path. */
export type SessionKey = string;
export const keySchema = z.string().min(1);

export const notesSchema = z.strictObject({ name: z.string().max(200), notes: z.string().max(20_000) });

/** What the user has written about a session. Either may be empty. */
export type Notes = z.infer<typeof notesSchema>;

export interface SessionOverview {
  sessionId: string;
  scenario: string;
  startedAt: string;
  preset: string;
  seed: number;
  participant?: Participant;
  status: SessionSummary['status'];
  /** Metres. */
  distance: number;
  seconds: number;
  records: number;
}

export type SessionEntry = Notes & {
  key: SessionKey;
  /** For display only. */
  folder: string;
  /** Opened from outside the library, so it cannot be deleted here. */
  external: boolean;
} & ({ overview: SessionOverview; error: null } | { overview: null; error: string });

export interface OpenedSession extends Notes {
  key: SessionKey;
  header: SessionHeader;
  /** Settings that were changed while it ran. */
  changes: SettingEvent[];
  summary: SessionSummary;
  dashboard: Dashboard;
}

/** What a person did in a session, by the fingerprint of each stretch that they tried. */
export interface PlayedSession {
  sessionId: string;
  at: Record<string, Attempts>;
}

export const recordQuerySchema: z.ZodType<RecordQuery> = z
  .strictObject({
    sort: z.string(),
    descending: z.boolean(),
    filter: z.string(),
    offset: z.int().nonnegative(),
    limit: z.int().nonnegative(),
    plans: z.boolean(),
  })
  .partial();

export const LIBRARY_CALLS = {
  /** Newest first. */
  listSessions: takes(z.null()).returns<SessionEntry[]>(),
  /** Of the sessions that have a participant or began with the keyboard driving. A copy of one counts once. */
  listAttempts: takes(z.null()).returns<PlayedSession[]>(),
  openSession: takes(z.strictObject({ key: keySchema })).returns<OpenedSession>(),
  listRecords: takes(z.strictObject({ key: keySchema, query: recordQuerySchema })).returns<RecordPage>(),
  annotateSession: takes(notesSchema.extend({ key: keySchema })).returns<null>(),
  deleteSession: takes(z.strictObject({ key: keySchema })).returns<null>(),
};
