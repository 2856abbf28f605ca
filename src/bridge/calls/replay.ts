import { z } from 'zod';
import type { DifficultyView, RouteView } from '../../core/runner/report/difficulty-views';
import type { ScoreboardView, StretchView } from '../../core/runner/report/oracle-views';
import type { WitnessedStretch } from '../../core/runner/report/witness-run';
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
  index: LogIndex;
}

const atTick = z.strictObject({ key: keySchema, tick: z.int().nonnegative() });
/** Without a tick, the whole session. */
const upToTick = atTick.partial({ tick: true });

export const REPLAY_CALLS = {
  openReplay: takes(z.strictObject({ key: keySchema })).returns<OpenedReplay>(),
  readWindow: takes(z.strictObject({ key: keySchema, span: spanSchema })).returns<LogWindow>(),
  /** Fast when moving forward a little. Moving back reads the log again from its start. */
  dashboardAt: takes(atTick.extend({ intervals: z.boolean() })).returns<Dashboard>(),
  /** Dashboards for ascending ticks, computed in one pass, so that one is ready after a seek. */
  listCheckpoints: takes(z.strictObject({ key: keySchema, ticks: z.array(z.int().nonnegative()) })).returns<
    DashboardAt[]
  >(),
  recordsAt: takes(atTick.extend({ query: recordQuerySchema })).returns<RecordPage>(),
  /** These four are null unless the session is a runner's. */
  readScoreboard: takes(upToTick).returns<ScoreboardView | null>(),
  readStretch: takes(upToTick.extend({ id: z.string() })).returns<StretchView | null>(),
  readDifficulty: takes(upToTick).returns<DifficultyView | null>(),
  readRoute: takes(upToTick.extend({ id: z.string() })).returns<RouteView | null>(),
  /** Computes any pending verdicts. */
  fillVerdicts: takes(z.strictObject({ key: keySchema })).returns<null>(),
  /** The stretches that overlap a span of track, in metres. */
  listWitnesses: takes(z.strictObject({ key: keySchema, from: z.number(), to: z.number() })).returns<
    WitnessedStretch[]
  >(),
  /** `png` is in base 64. */
  saveView: takes(atTick.extend({ png: z.string().startsWith('iVBORw0KGgo', 'expected a PNG') })).returns<Saved>(),
};
