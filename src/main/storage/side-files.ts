// Reading and appending to the files of JSON Lines beside a session's log.
import { access, constants, open, readFile, stat } from 'node:fs/promises';
import { checkFormat, InputError } from '../../core/input-error';
import type { SideFile } from '../../core/session/results';
import { exists, onFile } from './files';
import { LINE_FEED, readLines, toJsonLines, tryJson } from './lines';
import { readRecords } from './records';
import { besideLog } from './session-folder';

/** Such a file can be long, and its damaged lines are skipped. */
async function readSkippingDamage({ format, version, schema, take }: SideFile, file: string): Promise<void> {
  for await (const lines of readLines(file)) {
    for (const { text, number } of lines) {
      // Trimming takes away the byte-order mark that an editor may have added.
      const json = tryJson(text.trimStart());
      if (Object(json).format !== format) continue;
      checkFormat(json, format, version, `${file}, line ${number}`);
      const parsed = schema.safeParse(json);
      if (parsed.success) take(parsed.data);
    }
  }
}

async function readOriginal(side: SideFile, file: string): Promise<void> {
  const { lines, problems } = readRecords(await onFile('read', file, () => readFile(file)), file, side);
  if (problems.length > 0) throw new InputError(problems[0]);
  for (const { line } of lines) side.take(line);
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
    if (!(await (side.isDerived ? isReadableFile(file) : exists(file)))) continue;
    await (side.isDerived || side.skipsDamage ? readSkippingDamage : readOriginal)(side, file);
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
