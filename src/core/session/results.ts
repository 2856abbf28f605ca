// A session's figures, reduced from its events. The window, the PDF, the CSV files and the command line all read this.
import type { Chart } from '../analysis/chart';
import type { Figure } from '../analysis/figure';
import type { ReportDocument } from '../analysis/report-document';
import type { Table } from '../analysis/table';
import type { LogEvent } from './events';

/** What every scenario's summary has. An undefined figure, or a section that does not apply, is null. */
export interface SessionSummary {
  scenario: string;
  sessionId: string;
  /** A log without an `end` event is `interrupted`; so is that of a session that is still running. */
  status: 'complete' | 'interrupted';
  endReason: string | null;
  preset: string;
  seed: number;
  /** Null if the log was cut within its first second. */
  digest: string | null;
  distance: number;
  seconds: number;
}

/** Small plain data, whatever the session's length. */
export interface Dashboard {
  distance: number;
  seconds: number;
  /** The scenario's headline metrics. */
  metrics: Figure[];
  /** Counts and costs. */
  details: Figure[];
  /** Of frame time; of tick cost for a headless session. */
  timing: { title: string; chart: Chart; figures: Figure[] };
  charts: Record<string, Chart>;
  recordCount: number;
  /** Rises whenever a record is added or changed. */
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

export interface Results<Summary extends SessionSummary = SessionSummary, Row = unknown> {
  /** Takes every event, in log order. */
  apply(event: LogEvent): void;
  summary(): Summary;
  /** Cheap enough to call several times a second. */
  dashboard(): Dashboard;
  records(query?: RecordQuery): RecordPage<Row>;
  tables(): Table[];
  report(text?: ReportText): ReportDocument;
}
