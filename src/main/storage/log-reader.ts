import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { OnProgress } from '../../bridge/wire';
import { InputError } from '../../core/input-error';
import { scenarioNamed } from '../../core/registry/scenarios';
import { createResults } from '../../core/registry/sessions';
import type { Sha256 } from '../../core/session/digest';
import type { LogEvent } from '../../core/session/events';
import type { SessionHeader } from '../../core/session/header';
import { createIntegrityCheck } from '../../core/session/integrity';
import { createEventParser, parseHeader } from '../../core/session/log';
import type { Results } from '../../core/session/results';
import { onFile } from './files';
import { isTorn, type LineStart, readLines } from './lines';
import { isRecording } from './recording-marker';
import { readSideFiles } from './side-files';

export interface LoggedEvent extends LineStart {
  event: LogEvent;
}

export interface LogReader {
  header: SessionHeader;
  /**
   * Every event, in order. A torn last line is left out; damage anywhere else throws an InputError naming the place.
   * Only a reading from the start can check the digests.
   */
  batches(from?: LineStart): AsyncGenerator<LoggedEvent[]>;
}

export interface ReadOptions {
  /** What errors call the file, if not its path. */
  name?: string;
  onProgress?: OnProgress;
  /** False skips the digest checks, for a caller that verifies the log by simulating it. */
  checksIntegrity?: boolean;
}

export function nativeSha256(): Sha256 {
  const hash = createHash('sha256');
  return (text) => hash.update(text).copy().digest('hex');
}

async function readHeader(log: string, name: string): Promise<SessionHeader> {
  for await (const [first] of readLines(log)) return parseHeader(first.text, name, scenarioNamed);
  throw new InputError(`${name}: found an empty file, expected a session's log.`);
}

export async function openLog(log: string, options: ReadOptions = {}): Promise<LogReader> {
  const { name = log, onProgress, checksIntegrity = true } = options;
  const header = await readHeader(log, name);
  const { size } = await onFile('read', log, () => stat(log));
  return {
    header,
    async *batches(from) {
      const check =
        checksIntegrity && !from ? createIntegrityCheck(scenarioNamed(header.scenario), name, nativeSha256) : undefined;
      const parse = createEventParser(scenarioNamed(header.scenario), name, check);
      // Events wait for the digest that covers them, so that no reducer is given damaged ones.
      const waiting: LoggedEvent[] = [];
      let hasEnded = false;
      for await (const lines of readLines(log, from)) {
        onProgress?.({ label: 'Reading the log', fraction: Math.min(1, lines[0].offset / size) });
        let checked = 0;
        for (const line of lines) {
          // Nothing is written after the end, so a torn line there is damage.
          if (line.number === 1 || line.text === '' || (!hasEnded && isTorn(line))) continue;
          const event = parse(line.text, line.number);
          hasEnded = event.type === 'end';
          waiting.push({ event, offset: line.offset, line: line.number });
          if (event.type === 'chunk') checked = waiting.length;
        }
        yield waiting.splice(0, checked);
      }
      yield waiting;
    },
  };
}

export interface ReducedLog {
  header: SessionHeader;
  results: Results;
}

/** The results of the log alone, without verdicts or labels. */
export async function reduceEvents(log: string, options?: ReadOptions): Promise<ReducedLog> {
  const { header, batches } = await openLog(log, options);
  const results = createResults(header);
  const recording = await isRecording(log);
  for await (const batch of batches()) for (const { event } of batch) results.apply(event);
  results.setRecording(recording);
  return { header, results };
}

export async function reduceLog(log: string, options?: ReadOptions): Promise<ReducedLog> {
  const reduced = await reduceEvents(log, options);
  await readSideFiles(reduced.results.sideFiles, log);
  return reduced;
}

/** Changes whenever the log does. */
export async function logRevision(log: string): Promise<string> {
  const { size, mtimeMs } = await onFile('read', log, () => stat(log));
  return `${size}:${mtimeMs}`;
}
