import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { DISPLAY } from '../../core/runner/report/testing/logs';
import { toLine } from '../../core/session/log';
import { headerOf, recordSession } from '../../core/testing/record';
import { libraryHandlers } from '../handlers/library';
import { createRecordingHandlers } from '../handlers/recording';
import { recordSession as recordHeadless } from '../headless';
import { createLibrary } from '../library/library';
import { scratchFolder } from '../testing/scratch';
import { reduceLog } from './log-reader';
import { isRecording, markRecording } from './recording-marker';

const statusOf = async (log) => (await reduceLog(log)).results.progress.status;

test('a session is recording, and cannot be deleted from anywhere, for as long as its page holds it', async () => {
  const folder = scratchFolder();
  const page = new AbortController();
  const [own, other] = [page, new AbortController()].map(({ signal }) => ({
    library: createLibrary(folder),
    signal,
  }));
  const handlers = createRecordingHandlers();
  const { header, events } = await recordSession({ duration: 2 });
  const { key } = await handlers.createSession({ plan: header, display: DISPLAY }, own);
  const held = handlers.holdSession({ key }, own);
  await handlers.appendLog({ key, batch: 0, lines: events.slice(0, -1).map(toLine).join('') }, own);
  const { log } = await other.library.find(key);

  const report = JSON.stringify((await reduceLog(log)).results.report().lead);
  expect(report).toContain('Still recording');
  expect(report).not.toContain('Interrupted');
  await expect(libraryHandlers.deleteSession({ key }, other)).rejects.toThrow('still being recorded');

  page.abort();
  await held;
  expect(await statusOf(log)).toBe('interrupted');

  // The connection comes back.
  const heldAgain = handlers.holdSession({ key }, { ...own, signal: other.signal });
  await vi.waitFor(async () => expect(await statusOf(log)).toBe('recording'));
  await handlers.closeSession({ key }, own);
  await heldAgain;
  await libraryHandlers.deleteSession({ key }, other);
  expect(existsSync(log)).toBe(false);
});

test('a headless run is marked while it runs, and not afterwards', async () => {
  const log = path.join(scratchFolder(), 'session.jsonl');
  const marker = path.join(path.dirname(log), '.recording');
  const seen: boolean[] = [];
  await recordHeadless(headerOf({ duration: 1, set: { 'oracle.enabled': false } }), path.dirname(log), {
    onProgress: () => seen.push(existsSync(marker)),
  });
  expect([seen[0], existsSync(marker)]).toEqual([true, false]);
});

test('a marker counts for nothing in a copy of the folder, or once its process has ended', async () => {
  const [folder, copy] = [scratchFolder(), scratchFolder()];
  const [log, marker] = ['session.jsonl', '.recording'].map((name) => path.join(folder, name));
  writeFileSync(log, '');
  const unmark = await markRecording(log);
  cpSync(folder, copy, { recursive: true });
  expect([await isRecording(log), await isRecording(path.join(copy, 'session.jsonl'))]).toEqual([true, false]);
  const { pid } = spawnSync(process.execPath, ['--version']);
  writeFileSync(marker, JSON.stringify({ ...JSON.parse(readFileSync(marker, 'utf8')), pid }));
  expect(await isRecording(log)).toBe(false);
  await unmark();
});
