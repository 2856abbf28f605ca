// Finds the line of a JavaScript plug-in that a message should name.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import querystring from 'node:querystring';
import { inspect } from 'node:util';
import { placeText, withPlace } from './protocol';

/** The innermost frame that is neither Node's nor Outrider's. `file` is a path or a URL. */
export function placeInUserCode(frames: readonly { file: string; line: number | string }[]): string | undefined {
  const ours = path.dirname(import.meta.url);
  const frame = frames.find(({ file }) => file && !/\b(node|wasm):/.test(file) && !file.includes(ours));
  return frame && placeText(querystring.unescape(frame.file), frame.line);
}

export function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return inspect(thrown);
  const frames = [...(thrown.stack ?? '').matchAll(/^ +at (.*):(\d+):\d+\)?$/gm)];
  const place = placeInUserCode(frames.map(([, file, line]) => ({ file, line })));
  return withPlace(`${thrown.name}: ${thrown.message}`, place);
}

/** The error that `import` throws has no line, but `node --check` prints it. */
export function placeOfSyntaxError(files: readonly string[]): string | undefined {
  for (const file of files.filter((name) => /\.[cm]?js$/.test(name))) {
    const line = /:(\d+)$/m.exec(spawnSync(process.execPath, ['--check', file], { encoding: 'utf8' }).stderr)?.[1];
    if (line) return placeText(file, line);
  }
  return undefined;
}

export function placeOfFunction(defined: unknown, files: readonly string[]): string | undefined {
  for (const file of files) {
    const [before, after] = readFileSync(file, 'utf8').split(String(defined));
    if (after !== undefined) return placeText(file, before.split('\n').length);
  }
  return undefined;
}
