import { z } from 'zod';
import type { WitnessedStretch } from '../../core/runner/truth/witness-run';
import type { SessionHeader } from '../../core/session/header';
import { type LogIndex, spanSchema } from '../../core/session/replay/log-index';
import type { LogWindow } from '../../core/session/replay/log-window';
import type { Dashboard, RecordPage } from '../../core/session/results';
import { takes } from '../call';
import { keySchema, recordQuerySchema } from './library';
import type { Saved } from './saving';

/** The dashboard as it stood after a tick. */
export interface DashboardAt {
  tick: number;
  dashboard: Dashboard;
}

export interface OpenedReplay {
  header: SessionHeader;
  status: 'complete' | 'interrupted';
  index: LogIndex;
  /** A few, spread over the session from tick 0, to show at once after a jump. */
  checkpoints: DashboardAt[];
}

const atTick = z.strictObject({ key: keySchema, tick: z.int().nonnegative() });

export const REPLAY_CALLS = {
  openReplay: takes(z.strictObject({ key: keySchema })).returns<OpenedReplay>(),
  readWindow: takes(z.strictObject({ key: keySchema, span: spanSchema })).returns<LogWindow>(),
  /** Cheap for a tick shortly after the last one asked about. An earlier one reads the log up to it again. */
  dashboardAt: takes(atTick.extend({ intervals: z.boolean() })).returns<Dashboard>(),
  recordsAt: takes(atTick.extend({ query: recordQuerySchema })).returns<RecordPage>(),
  /** The stretches that overlap a span of track, in metres. Any of them that is pending is judged first. */
  listWitnesses: takes(z.strictObject({ key: keySchema, from: z.number(), to: z.number() })).returns<
    WitnessedStretch[]
  >(),
  /** `png` is in base 64. */
  saveView: takes(atTick.extend({ png: z.string().startsWith('iVBORw0KGgo', 'expected a PNG') })).returns<Saved>(),
};
