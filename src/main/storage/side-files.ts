// Reading and appending to the files of JSON Lines beside a session's log.
import { access, constants, open, stat } from 'node:fs/promises';
import { checkFormat, InputError, parseOrExplain, quote } from '../../core/input-error';
import type { SideFile } from '../../core/session/results';
import { exists, onFile } from './files';
import { isTorn, LINE_FEED, readLines, toJsonLines } from './lines';
import { besideLog } from './session-folder';

function takeLine({ format, version, schema, isDerived, take }: SideFile, text: string, subject: string): void {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    if (isDerived) return;
    throw new InputError(`${subject} is damaged: found ${quote(text)}, expected one JSON value.`);
  }
  if (isDerived && json?.format !== format) return;
  checkFormat(json, format, version, subject);
  const parsed = schema.safeParse(json);
  if (parsed.success) take(parsed.data);
  else if (!isDerived) parseOrExplain(schema, json, subject);
}

/** A torn last line is left out. */
async function readSideFile(side: SideFile, file: string): Promise<void> {
  for await (const lines of readLines(file)) {
    for (const line of lines) {
      // Trimming takes away the byte-order mark that an editor may have added.
      const text = line.text.trimStart();
      if (text !== '' && !isTorn({ ...line, text })) takeLine(side, text, `${file}, line ${line.number}`);
    }
  }
}

function isReadableFile(file: string): Promise<boolean> {
  return access(file, constants.R_OK).then(
    async () => (await stat(file)).isFile(),
    () => false,
  );
}

/** Reads the side files that exist. A derived file that cannot be read counts as missing. */
export async function readSideFiles(sides: readonly SideFile[], log: string): Promise<void> {
  for (const side of sides) {
    const file = besideLog(log, side.name);
    if (await (side.isDerived ? isReadableFile(file) : exists(file))) await readSideFile(side, file);
  }
}

/** Changes whenever the file does. */
export function sideFileRevision({ name }: SideFile, log: string): Promise<string> {
  return stat(besideLog(log, name)).then(
    ({ size, mtimeMs }) => `${size}:${mtimeMs}`,
    () => 'none',
  );
}

/**
 * Appends to a file whose reader skips damaged lines. An incomplete last line is ended, not removed, and the new lines
 * go in one write, so two processes may append at once.
 */
export async function appendDerivedLines(file: string, lines: readonly unknown[]): Promise<void> {
  await onFile('write', file, async () => {
    const handle = await open(file, 'a+');
    try {
      const { size } = await handle.stat();
      const { buffer } = await handle.read(Buffer.alloc(1), 0, 1, Math.max(0, size - 1));
      const closing = size > 0 && buffer[0] !== LINE_FEED ? '\n' : '';
      await handle.write(closing + toJsonLines(lines));
    } finally {
      await handle.close();
    }
  });
}
