// All that the command line prints. A result goes to standard output; progress, warnings and errors to standard error.
import { parentPort } from 'node:worker_threads';
import type { Failure, OnProgress } from '../../bridge/wire';
import { createProgressBar } from './progress-bar';
import { textWidth } from './text-width';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, fault: 3, stopped: 130 } as const;

export interface Terminal {
  /** A command's one result: `json` under --json, and otherwise `text`. */
  print(json: unknown, text: string, exitCode?: number): void;
  note(message: string): void;
  warn(message: string): void;
  fail(failure: Failure, exitCode: number): void;
  onProgress: OnProgress;
}

/** What the main thread gives the command's thread. `columns` is the terminal's width, if there is one. */
export interface CommandData {
  args: string[];
  columns?: number;
}

/** What the command's thread sends back. */
export type CommandMessage = 'stops-itself' | [method: keyof Terminal, ...values: unknown[]];

/** Users' text may hold control characters, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '�');
}

export function createTerminal(asJson: boolean): Terminal {
  const bar = createProgressBar(process.stderr);
  // A reader such as `head` may stop listening.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }

  function note(message: string): void {
    bar.clear();
    process.stderr.write(`${printable(message)}\n`);
  }

  function print(json: unknown, text: string, exitCode: number = EXIT.done): void {
    bar.clear();
    process.stdout.write(`${asJson ? JSON.stringify(json) : printable(text)}\n`);
    process.exitCode = exitCode;
  }

  return {
    print,
    note,
    warn: (message) => note(`Warning: ${message}`),
    fail(failure, exitCode) {
      note(failure.code === 'cancelled' ? failure.message : `Error: ${failure.message}`);
      if (asJson) print({ error: failure }, '');
      process.exitCode = exitCode;
    },
    onProgress: ({ label, fraction }) => bar.update({ label: printable(label), fraction }),
  };
}

function send(message: CommandMessage): void {
  parentPort?.postMessage(message);
}

/** For the command's thread: passes each call to the main thread's terminal. */
export function connectTerminal(): Terminal {
  return {
    print: (json, text, exitCode) => send(['print', JSON.parse(JSON.stringify(json)), text, exitCode]),
    note: (message) => send(['note', message]),
    warn: (message) => send(['warn', message]),
    fail: (failure, exitCode) => send(['fail', failure, exitCode]),
    onProgress: (progress) => send(['onProgress', progress]),
  };
}

/** Rows of cells as aligned columns. */
export function formatColumns(rows: readonly string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, textWidth(cell));
  }
  const pad = (cell: string, column: number): string => cell + ' '.repeat(widths[column] - textWidth(cell));
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd()).join('\n');
}

/** Help text that follows a command's options. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  outrider ${line}`).join('\n')}`;
}

/**
 * Aborts on the first Ctrl-C or SIGTERM, for a command that has something to finish. The second ends it.
 * A command that has not called this is ended by the first.
 */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  parentPort?.once('message', () => controller.abort()).unref();
  send('stops-itself');
  return controller.signal;
}
