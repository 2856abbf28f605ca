import type { Call, InputOf, ResultOf } from '../../bridge/call';
import type { AppInfo, Check, ToOpen } from '../../bridge/calls/app';
import type { Saved } from '../../bridge/calls/saving';
import type { OnProgress } from '../../bridge/wire';
import type { PlugInKind } from '../../core/runner/model/plug-in-info';
import type { Library } from '../library/library';
import type { SweepLibrary } from '../library/sweeps';
import type { TaskRunner } from '../tasks/task-runner';

/** All that differs between Electron and the browser host. */
export interface Host {
  kind: AppInfo['host'];
  /** Chooses where to save a file with this suggested name, and calls `write` with that path. */
  save(fileName: string, write: (file: string) => Promise<void>): Promise<Saved>;
  /** Resolves to null if the user cancels. Absent where there is no native dialog. */
  chooseFolder?(current: string): Promise<string | null>;
  /** Like `chooseFolder`, for a plug-in's file. */
  choosePlugIn?(kind: PlugInKind): Promise<string | null>;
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
  sweeps: SweepLibrary;
  tasks: TaskRunner;
  toOpen: ToOpen | null;
  /** The files of label sets that were opened from outside the library, by key. */
  openedLabelSets: Map<string, string>;
  /** The files of levels that were opened from outside the page, by key. */
  openedLevels: Map<string, string>;
}

export interface CallContext extends Workbench {
  signal: AbortSignal;
  onProgress: OnProgress;
}

/** The handlers of one topic's calls. Their input has been validated. */
export type Handlers<Calls extends Record<string, Call>> = {
  [Name in keyof Calls]: (input: InputOf<Calls[Name]>, context: CallContext) => Promise<ResultOf<Calls[Name]>>;
};
