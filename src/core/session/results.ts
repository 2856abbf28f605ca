// A session's figures, reduced from its events. The window, the PDF, the CSV files and the command line all read this.

import type { z } from 'zod';
import type { Chart } from '../analysis/chart';
import type { Spread } from '../analysis/distribution';
import type { Definition, Figure } from '../analysis/figure';
import type { ReportBlock, ReportDocument, ReportSection } from '../analysis/report-document';
import type { Table } from '../analysis/table';
import type { LogEvent, SettingEvent } from './events';
import type { Job } from './jobs';
import type { Participant } from './participant';
import type { FrameTime } from './results/frames';
import type { Progress } from './results/tally';

/** What every scenario's summary has. An undefined figure, or a section that does not apply, is null. */
export interface SessionSummary extends Progress {
  scenario: string;
  sessionId: string;
  preset: string;
  seed: number;
  participant: Participant | null;
  /** Null for a headless session. */
  frameTime: FrameTime | null;
  /** In microseconds. */
  tickCost: Spread | null;
}

/** Small plain data, whatever the session's length. A scenario may extend it, as it does the summary. */
export interface Dashboard {
  distance: number;
  seconds: number;
  /** Names the user's own content, if the session has any. */
  subject?: string;
  /** The scenario's headline metrics. */
  metrics: Figure[];
  /** Counts and costs. */
  details: Figure[];
  /** Sentences that qualify the details. */
  caveats: string[];
  /** Frame time, or tick cost for a headless session. */
  timing: { title: string; chart: Chart; figures: Figure[] };
  charts: Record<string, Chart>;
  recordCount: number;
  /** Rises whenever a record, or the answer to one of the scenario's queries, may have changed. */
  recordsRevision: number;
}

export interface RecordQuery {
  /** One of the scenario's sort keys; log order by default. */
  sort?: string;
  descending?: boolean;
  /** Words that must all occur in a record, in any letter case. */
  filter?: string;
  offset?: number;
  limit?: number;
  /** Adds a drawing of each record's place. */
  plans?: boolean;
}

export interface RecordPage<Row = unknown> {
  /** Records that pass the filter. */
  total: number;
  offset: number;
  rows: Row[];
}

export interface ReportText {
  name?: string;
  notes?: string;
}

/** Slow work on a session's content, whose answers are kept beside the log. */
export interface Analysis<Request = unknown, Line = unknown> {
  job: Job<Request, Line>;
  /** Takes the job's results, fresh or stored. */
  file: SideFile<Line>;
  /** The requests that have no answer yet, the oldest first. */
  pending(limit?: number): Request[];
}

export interface Results<Summary extends SessionSummary = SessionSummary, Queries = unknown> {
  readonly scenario: string;
  /** Always current, and cheap to read. */
  readonly progress: Readonly<Progress>;
  /** The settings that were changed while it ran, in order. */
  readonly changes: readonly SettingEvent[];
  /** The calls that only this scenario has. */
  readonly queries: Queries;
  readonly sideFiles: readonly SideFile[];
  readonly analysis: Analysis | null;
  /** Takes every event, in log order. */
  apply(event: LogEvent): void;
  /** After the last event: says whether a log that has no end is still being written. */
  setRecording(isRecording: boolean): void;
  summary(): Summary;
  /** Without intervals it is cheap enough to call several times a second. By default they come once the log ends. */
  dashboard(options?: { intervals?: boolean }): Dashboard;
  records(query?: RecordQuery): RecordPage;
  tables(): Table[];
  report(text?: ReportText): ReportDocument;
}

/** A scenario's part of the results. Progress, timing and how to repeat the run are the same for all. */
export interface ScenarioResults<Own extends object = object, Row = unknown> {
  readonly queries?: object;
  readonly sideFiles?: readonly SideFile[];
  readonly analysis?: Analysis | null;
  apply(event: LogEvent): void;
  /** No event will follow: the log has ended, or was interrupted. */
  finish?(): void;
  summary(progress: Progress): Own;
  dashboard(progress: Progress, intervals: boolean): Omit<Dashboard, 'distance' | 'seconds' | 'timing'>;
  records(query: RecordQuery): RecordPage<Row>;
  tables(): Table[];
  report(progress: Progress): ScenarioReport;
}

export interface ScenarioReport {
  /** As in the dashboard. */
  subject?: string;
  verdict: { headline: string; text: string };
  /** For the first page, after those of every session. */
  facts: [label: string, value: string][];
  metrics: Figure[];
  /** The rest of the first page. */
  overview: ReportBlock[];
  /** Warnings for the first page, such as settings that work badly together. */
  cautions: string[];
  /** Before the timing section. */
  findings: ReportSection[];
  /** The long lists, which become appendices. */
  listings: ReportSection[];
  definitions: Definition[];
  /** What `outrider run` needs besides settings. */
  options: { flag: string; value: string; note: string }[];
  /** Settings that need a player, which `outrider run` would refuse. */
  attendedSettings: string[];
  /** A person's input shaped the session. */
  wasPlayed: boolean;
}

/** Every line names its format and version, so that any number of writers can append with no header to agree on. */
export interface SideFile<Line = unknown> {
  name: string;
  format: string;
  version: number;
  schema: z.ZodType<Line>;
  /** It can be computed again, so a damaged line is skipped rather than reported. */
  isDerived: boolean;
  /** A damaged line is skipped all the same, because the results say what is missing without it. */
  skipsDamage?: boolean;
  /** Takes each line in order, before or after the events that it is about. A file that changes is read again whole. */
  take(line: Line): void;
}
