// All that the command line prints. A result goes to standard output; progress, warnings and errors to standard error.
import type { Failure, OnProgress } from '../../bridge/wire';
import { createProgressBar } from './progress-bar';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, fault: 3, stopped: 130 } as const;

export interface Terminal {
  /** A command's one result: `json` under --json, and otherwise `text`. */
  print(json: unknown, text: string, exitCode?: number): void;
  note(message: string): void;
  warn(message: string): void;
  fail(failure: Failure, exitCode: number): void;
  onProgress: OnProgress;
}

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
      note(`Error: ${failure.message}`);
      if (asJson) print({ error: failure }, '');
      process.exitCode = exitCode;
    },
    onProgress: ({ label, fraction }) => bar.update({ label: printable(label), fraction }),
  };
}

/** Rows of cells as aligned columns. */
export function formatColumns(rows: readonly string[][]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows
    .map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join('  ')}`.trimEnd())
    .join('\n');
}

/** Help text that follows a command's options. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  outrider ${line}`).join('\n')}`;
}

/** Aborts on Ctrl-C or a request to terminate. Repeats are ignored, because npm passes on a signal that we also get. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort());
  return controller.signal;
}
