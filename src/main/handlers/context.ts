import type { Call, InputOf, ResultOf } from '../../bridge/call';
import type { AppInfo, Check, ToOpen } from '../../bridge/calls/app';
import type { Saved } from '../../bridge/calls/saving';
import type { OnProgress } from '../../bridge/wire';
import type { Library } from '../library/library';
import type { SweepShelf } from '../library/sweep-shelf';
import type { TaskRunner } from '../tasks/runner';

/** All that differs between Electron and the browser host. */
export interface Host {
  kind: AppInfo['host'];
  /** Finds a place for a file whose name is suggested, and has `write` put it there. */
  save(fileName: string, write: (file: string) => Promise<void>): Promise<Saved>;
  /** Resolves to null if the user cancels. Absent where there is no native dialog. */
  chooseFolder?(current: string): Promise<string | null>;
  /** Likewise. */
  chooseGenerator?(): Promise<string | null>;
  /** Present only under `outrider doctor`. */
  onChecks?(checks: Check[]): void;
  /** Present only under `outrider sweep`, which waits for the window to play a rendered plan. */
  onSweepPlayed?(problem: string | null): void;
  confirmClose?(): Promise<boolean>;
  showSavedFile?(key: string): Promise<void>;
  onReadyToClose?(): void;
}

export interface Workbench {
  host: Host;
  library: Library;
  sweeps: SweepShelf;
  tasks: TaskRunner;
  toOpen: ToOpen | null;
  /** The files of label sets that were opened from outside the library, by key. */
  openedLabelSets: Map<string, string>;
}

export interface CallContext extends Workbench {
  signal: AbortSignal;
  onProgress: OnProgress;
}

/** The handlers of one topic's calls. Their input has been validated. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (input: InputOf<Calls[Name]>, context: CallContext) => Promise<ResultOf<Calls[Name]>>;
};
