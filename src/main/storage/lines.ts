import { open } from 'node:fs/promises';
import { InputError } from '../../core/input-error';
import { onFile } from './files';

const BLOCK_BYTES = 1 << 18;
/** Well below the longest string that V8 can hold. */
const MAX_LINE_BYTES = 256 << 20;
export const LINE_FEED = 0x0a;

export interface Line {
  /** Without its line ending. */
  text: string;
  /** Counted from 1. */
  number: number;
  /** In bytes from the start of the file. */
  offset: number;
  /** False for a last line that has no line ending. */
  isWhole: boolean;
}

/** Where a line starts: its offset in bytes, and its number. */
export interface LineStart {
  offset: number;
  line: number;
}

/** Streams a file's lines a block at a time, since awaiting each line would cost more than parsing it. */
export async function* readLines(file: string, from?: LineStart): AsyncGenerator<Line[]> {
  const handle = await onFile('read', file, () => open(file));
  let unfinished: Buffer[] = [];
  let { offset, line: number } = from ?? { offset: 0, line: 1 };
  // Null reads on from where the last read ended, as even a pipe allows.
  let position = from?.offset ?? null;

  function finishLine(end: Buffer, isWhole: boolean): Line {
    const bytes = unfinished.length === 0 ? end : Buffer.concat([...unfinished, end]);
    const line = { text: bytes.toString().trimEnd(), number: number++, offset, isWhole };
    offset += bytes.length + 1;
    unfinished = [];
    return line;
  }

  try {
    for (;;) {
      const buffer = Buffer.allocUnsafe(BLOCK_BYTES);
      const { bytesRead } = await onFile('read', file, () => handle.read(buffer, 0, BLOCK_BYTES, position));
      if (bytesRead === 0) break;
      if (position !== null) position += bytesRead;
      const block = buffer.subarray(0, bytesRead);
      const lines: Line[] = [];
      let start = 0;
      for (let end = block.indexOf(LINE_FEED); end >= 0; end = block.indexOf(LINE_FEED, start)) {
        lines.push(finishLine(block.subarray(start, end), true));
        start = end + 1;
      }
      if (start < bytesRead) unfinished.push(block.subarray(start));
      if (unfinished.length * BLOCK_BYTES > MAX_LINE_BYTES) {
        throw new InputError(`${file}, line ${number}: found over ${MAX_LINE_BYTES >> 20} MiB, expected JSON Lines.`);
      }
      if (lines.length > 0) yield lines;
    }
    if (unfinished.length > 0) yield [finishLine(Buffer.alloc(0), false)];
  } finally {
    await handle.close();
  }
}

/** A write that was cut short leaves a last line with no ending, which is not JSON either. */
export function isTorn({ text, isWhole }: Line): boolean {
  return !isWhole && tryJson(text) === undefined;
}

export function toJsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

/** Undefined if it is not JSON. */
export function tryJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
