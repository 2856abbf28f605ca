// The messages between Outrider, a plug-in's supervisor process, and the runtime that holds the user's code.
//
//   Outrider ── IPC ── supervisor ─┬─ worker thread: a JavaScript module
//   (client.ts)        (limits)    └─ JSON Lines: Python, or the program that a manifest names
import type { Tile as MeasuredTile, Stretch } from '../../../types/content';
import type { Tile } from '../../../types/generator';
import type { QueryCounts } from '../../core/runner/engine/query-world';
import type { Catalogue } from '../../core/runner/model/catalogue';
import type { ParamValues, PlugInKind } from '../../core/runner/model/plug-in-info';

export const FUNCTION_NAMES = { generator: 'generate', detector: 'detect', metric: 'measure' } as const;

/** A full tile takes under 1 MiB. Far more would only move the plug-in's memory into Outrider's process. */
export const MAX_ANSWER_MIB = 16;

export interface Launch {
  kind: PlugInKind;
  /** Absolute. */
  file: string;
  /** The session's. */
  seed: number;
  /** The program that speaks JSON Lines. Absent for a JavaScript module. */
  program?: { command: string[]; folder?: string; isPython: boolean };
}

export type Call =
  /** Loads the plug-in, and asks for its declaration. */
  | { call: 'describe' }
  | { call: 'generate'; tile: Tile; params: ParamValues }
  | { call: 'detect'; stretch: Stretch; params: ParamValues }
  | { call: 'measure'; tile: MeasuredTile; params: ParamValues };

export interface Request {
  call: Call;
  seconds: number;
  /** The shapes of this call and later ones. It is large, so it is sent only when it changes. */
  catalogue?: Catalogue;
}

export interface Answer extends Partial<QueryCounts> {
  value: unknown;
  /** Time spent in the plug-in's function, with its queries. */
  micros: number;
  /** Where the function is defined, as `placeText` gives it. Only with a declaration. */
  place?: string;
  /** The absolute paths of local modules that the call imported. Only Python reports them. */
  imported?: string[];
}

/** A failure is final. It completes a sentence that starts with the plug-in and its tile or stretch. */
export type Reply = Answer | { failure: string };

/** What runs the user's code for a supervisor. */
export interface Runtime {
  /** Await each reply before the next request. */
  send(request: Request): void;
  /** Resident memory that the plug-in has taken. */
  bytes(): Promise<number>;
  /** Interrupts a call to learn which of the user's lines it has reached. */
  currentPlace(): Promise<string | undefined>;
}

/** Names the random stream of a call, so that no answer depends on the order of the calls. */
export function streamLabels(call: Call): (string | number)[] {
  if (call.call === 'describe') return [0];
  return call.call === 'detect' ? [call.stretch.id, call.stretch.scope] : [call.tile.index];
}

export function placeText(file: string, line: number | string): string {
  return `${file.replace(/^.*[/\\]/, '')}, line ${line}`;
}

export function withPlace(text: string, place: string | undefined): string {
  return place ? `${text} (${place})` : text;
}

/** Windows has no process groups, but there Node's child processes end with their parent. */
export const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Kills a supervisor, and any programs that it or its plug-in has started. */
export function killProcessGroup(pid: number): void {
  try {
    process.kill(HAS_PROCESS_GROUPS ? -pid : pid, 'SIGKILL');
  } catch {
    // They have all ended.
  }
}
