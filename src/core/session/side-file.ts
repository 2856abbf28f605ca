// Files of JSON Lines that are kept beside a session's log, and add to its results.
import type { z } from 'zod';

/** Every line names its format and version, so that any number of writers can append with no header to agree on. */
export interface SideFile<Line = unknown> {
  name: string;
  format: string;
  version: number;
  schema: z.ZodType<Line>;
  /** It can be computed again, so a damaged line is skipped rather than reported. */
  isDerived: boolean;
  /** Takes each line in order, before or after the events that it is about. A file that changes is read again whole. */
  take(line: Line): void;
}
