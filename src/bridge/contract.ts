// Every call that the page can make. A topic has one file in calls/ and one in main/handlers/.

import type { InputOf, ResultOf } from './call';
import { APP_CALLS } from './calls/app';
import { BENCHMARK_CALLS } from './calls/benchmark';
import { CONTENT_CALLS } from './calls/content';
import { IMPORT_CALLS } from './calls/import';
import { LABEL_CALLS } from './calls/labels';
import { LEVEL_CALLS } from './calls/levels';
import { LIBRARY_CALLS } from './calls/library';
import { RECORDING_CALLS } from './calls/recording';
import { REPLAY_CALLS } from './calls/replay';
import { SAVING_CALLS } from './calls/saving';
import { SCORING_CALLS } from './calls/scoring';
import { STUDY_CALLS } from './calls/studies';
import { SWEEP_CALLS } from './calls/sweeps';

export const CALLS = {
  ...APP_CALLS,
  ...BENCHMARK_CALLS,
  ...CONTENT_CALLS,
  ...IMPORT_CALLS,
  ...LABEL_CALLS,
  ...LEVEL_CALLS,
  ...LIBRARY_CALLS,
  ...RECORDING_CALLS,
  ...REPLAY_CALLS,
  ...SAVING_CALLS,
  ...SCORING_CALLS,
  ...STUDY_CALLS,
  ...SWEEP_CALLS,
};

export type CallName = keyof typeof CALLS;
export type CallInput<Name extends CallName> = InputOf<(typeof CALLS)[Name]>;
export type CallResult<Name extends CallName> = ResultOf<(typeof CALLS)[Name]>;
