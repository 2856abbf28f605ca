import { stat } from 'node:fs/promises';
import type { OnProgress } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import type { LogEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import { createEventParser, parseHeader } from '../../core/session/log';
import { createResults, type Results } from '../../core/session/results';
import { onFile } from './files';
import { isTorn, type LineStart, readLines } from './lines';
import { readSideFiles } from './side-files';

export interface LoggedEvent extends LineStart {
  event: LogEvent;
}

export interface LogReader {
  header: SessionHeader;
  /** Every event, in order. A torn last line is left out; damage anywhere else throws an InputError naming the line. */
  batches(from?: LineStart): AsyncGenerator<LoggedEvent[]>;
}

export interface ReadOptions {
  /** What errors call the file, if not its path. */
  name?: string;
  onProgress?: OnProgress;
}

async function readHeader(log: string, name: string): Promise<SessionHeader> {
  for await (const [first] of readLines(log)) return parseHeader(first.text, name);
  throw new InputError(`${name}: found an empty file, expected a session's log.`);
}

export async function openLog(log: string, { name = log, onProgress }: ReadOptions = {}): Promise<LogReader> {
  const header = await readHeader(log, name);
  const { size } = await onFile('read', log, () => stat(log));
  return {
    header,
    async *batches(from) {
      const parse = createEventParser(header, name);
      let hasEnded = false;
      for await (const lines of readLines(log, from)) {
        onProgress?.({ label: 'Reading the log', fraction: Math.min(1, lines[0].offset / size) });
        const batch: LoggedEvent[] = [];
        for (const line of lines) {
          // Nothing is written after the end, so a torn line there is damage.
          if (line.number === 1 || line.text === '' || (!hasEnded && isTorn(line))) continue;
          const event = parse(line.text, line.number);
          hasEnded = event.type === 'end';
          batch.push({ event, offset: line.offset, line: line.number });
        }
        yield batch;
      }
    },
  };
}

export interface ReducedLog {
  header: SessionHeader;
  results: Results;
}

export async function reduceLog(log: string, options?: ReadOptions): Promise<ReducedLog> {
  const { header, batches } = await openLog(log, options);
  const results = createResults(header);
  for await (const batch of batches()) for (const { event } of batch) results.apply(event);
  await readSideFiles(results.sideFiles, log);
  return { header, results };
}

/** Changes whenever the log does. */
export async function logRevision(log: string): Promise<string> {
  const { size, mtimeMs } = await onFile('read', log, () => stat(log));
  return `${size}:${mtimeMs}`;
}
