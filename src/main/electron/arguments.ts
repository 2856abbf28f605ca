// The arguments of an app that was started directly, as a file manager starts it, and not by the command line.
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

export interface AppArguments {
  /** Absolute. */
  files: string[];
  library?: string;
}

/** `argv` is all of `process.argv`. An app that is not packaged has its own folder as the first argument. */
export function parseAppArguments(argv: string[], isPackaged: boolean): AppArguments {
  // Not strict, because Chromium's switches are among them.
  const { values, positionals } = parseArgs({
    args: argv.slice(1),
    options: { library: { type: 'string' } },
    strict: false,
  });
  return {
    files: positionals
      .slice(isPackaged ? 0 : 1)
      .map((given) => (given.startsWith('file://') ? fileURLToPath(given) : path.resolve(given))),
    library: typeof values.library === 'string' ? path.resolve(values.library) : undefined,
  };
}
