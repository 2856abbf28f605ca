// How the command line and the Electron process that it starts talk to each other.
import type { Check } from '../bridge/calls/app';
import type { Launch } from './backend';

/** The environment variable that holds a WindowLaunch as JSON. Chromium would reorder and add to arguments. */
export const LAUNCH_VARIABLE = 'OUTRIDER_LAUNCH';

export interface WindowLaunch extends Partial<Launch> {
  /** A scratch folder. With it, the window checks itself, reports and quits. */
  doctorFolder?: string;
  /** A scratch folder. With it, the window plays the sweep in `open` and quits. */
  playerProfile?: string;
}

/** Electron prints each on a line of its standard output, after STATUS_PREFIX. A window that was already open keeps its own library. */
export type WindowStatus = { status: 'open'; libraryFolder?: string } | { status: 'checked'; checks: Check[] };

export const STATUS_PREFIX = 'outrider-status ';
