import { z } from 'zod';
import type { Hardware } from '../../core/session/header';
import { takes } from '../call';
import type { LevelFile } from './levels';
import type { SessionKey } from './library';
import type { SweepToOpen } from './sweeps';

/** What the user has opened from outside the page: by the command line, the File menu or a drop. */
export type ToOpen =
  | { kind: 'session'; key: SessionKey }
  | ({ kind: 'sweep' } & SweepToOpen)
  | { kind: 'label-set'; key: string }
  | ({ kind: 'course' } & LevelFile)
  | { kind: 'levels'; files: LevelFile[] };

export interface AppInfo {
  appVersion: string;
  host: 'electron' | 'browser';
  hardware: Hardware;
  /** For display only: no call takes a path. */
  libraryFolder: string;
  /** False in the browser host, whose folder is given by `outrider open --library`. */
  canChooseLibrary: boolean;
  /** The last thing opened. A page that was still loading would have missed the notice. */
  toOpen: ToOpen | null;
  /** Started by `outrider doctor`: the page checks itself, then calls `reportChecks`. */
  doctor: boolean;
}

const checkSchema = z.strictObject({
  name: z.string(),
  /** A `warning` is something that Outrider can work without. */
  outcome: z.enum(['ok', 'warning', 'failed']),
  detail: z.string(),
});

export type Check = z.infer<typeof checkSchema>;

export const APP_CALLS = {
  appInfo: takes(z.null()).returns<AppInfo>(),
  /** Asks in a native dialog. Null if the user cancels. */
  chooseLibrary: takes(z.null()).returns<{ libraryFolder: string } | null>(),
  reportChecks: takes(z.array(checkSchema)).returns<null>(),
  /** Asks the user whether to close the window and lose work in progress. */
  confirmClose: takes(z.null()).returns<boolean>(),
  /** Shows a file in the system's file manager. `key` comes from a `Saved`. */
  showSavedFile: takes(z.strictObject({ key: z.string() })).returns<null>(),
  /** Answers the `closing` notice. */
  readyToClose: takes(z.null()).returns<null>(),
};
