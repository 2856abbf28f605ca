// Reads the lines that a plug-in's program writes.
import type { Readable } from 'node:stream';
import { isRecord } from '../../core/session/config';

/** Skips blank lines. Unlike `readline`, it stops at a line that never ends. */
export function readLines(
  stream: Readable,
  maxLength: number,
  onLine: (line: string) => void,
  onTooLong: () => void,
): void {
  let unfinished = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    for (const line of lines) if (line.trim()) onLine(line.trim());
    if (unfinished.length <= maxLength) return;
    stream.pause();
    onTooLong();
  });
}

/** A string, which is skipped, or a word that many languages write for a number that JSON lacks. */
const NON_FINITE = /"(?:[^"\\]|\\.)*"|(-?)\b(?:(nan)|inf(?:inity)?)\b/gi;
const NAN_KEY = '\0NaN';

function parseNonFinite(line: string): unknown {
  const json = line.replace(NON_FINITE, (text, sign, nan) => {
    if (sign === undefined) return text;
    return nan ? JSON.stringify(NAN_KEY) : `${sign}1e999`;
  });
  return JSON.parse(json, (_key, value) => (value === NAN_KEY ? Number.NaN : value));
}

/** Null unless the line is a JSON object. NaN and Infinity are read too, so that a message can say where they are. */
export function parseLine(line: string): Record<string, unknown> | null {
  for (const parse of [JSON.parse, parseNonFinite]) {
    try {
      const message = parse(line);
      return isRecord(message) ? message : null;
    } catch {
      // The next parser is slower, and accepts more.
    }
  }
  return null;
}
