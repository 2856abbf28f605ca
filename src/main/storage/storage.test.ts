import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { InputError } from '../../core/input-error';
import { said } from '../../core/runner/evaluation/labels/testing/made-up';
import type { SessionHeader } from '../../core/session/header';
import { toLine } from '../../core/session/log';
import { recordSession } from '../../core/testing/record';
import { scratchFolder } from '../testing/scratch';
import { writeAtomically } from './files';
import { readLines } from './lines';
import { openLog, reduceLog } from './log-reader';
import { createLog } from './log-writer';
import { readNotes, writeNotes } from './notes';
import { makeNewFolder } from './session-folder';

let header: SessionHeader;
let text: string;

beforeAll(async () => {
  const session = await recordSession({ duration: 4 });
  header = session.header;
  text = [header, ...session.events].map(toLine).join('');
});

function fileOf(contents, folder = scratchFolder()) {
  const file = path.join(folder, 'session.jsonl');
  writeFileSync(file, contents);
  return file;
}

async function all(batches) {
  const items = [];
  for await (const batch of batches) items.push(...batch);
  return items;
}

test('lines and their byte offsets are right wherever the blocks fall', async () => {
  const folder = scratchFolder();
  const line = fc
    .tuple(fc.constantFrom('a', 'é', '語', '🌲'), fc.nat(150_000))
    .map(([unit, count]) => unit.repeat(count));
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 5 }), fc.constantFrom('\n', '\r\n'), async (lines, ending) => {
      const upTo = (count) => lines.slice(0, count).reduce((joined, next) => joined + next + ending, '');
      const read = await all(readLines(fileOf(upTo(lines.length), folder)));
      expect(read).toEqual(
        lines.map((text, index) => ({
          text,
          number: index + 1,
          offset: Buffer.byteLength(upTo(index)),
          isWhole: true,
        })),
      );
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a log cut at any byte after its header opens as interrupted, with every whole line', async () => {
  const folder = scratchFolder();
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: text.indexOf('\n'), max: text.length - 2 }), async (length) => {
      const log = fileOf(text.slice(0, length), folder);
      const wholeEvents = text
        .slice(0, length + 1)
        .split('\n')
        .slice(1, -1);
      const read = await all((await openLog(log)).batches());
      expect(read.map(({ event }) => event)).toEqual(wholeEvents.map((line) => JSON.parse(line)));
      expect((await reduceLog(log)).results.summary().status).toBe('interrupted');
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a log that has lost only its last line ending is complete', async () => {
  expect((await reduceLog(fileOf(text.trimEnd()))).results.summary().status).toBe('complete');
});

test('a broken line that is not the torn last one is damage', async () => {
  const lines = text.split('\n');
  await expect(reduceLog(fileOf(lines.with(3, '{"type":').join('\n')))).rejects.toThrow('line 4 is damaged');
  await expect(reduceLog(fileOf(`${text}{"type":`))).rejects.toThrow(`line ${lines.length} is damaged`);
});

test('labels that an editor saved with a byte-order mark do not keep the session from opening', async () => {
  const log = fileOf(text);
  writeFileSync(
    path.join(path.dirname(log), 'labels.jsonl'),
    `\uFEFF${JSON.stringify(said('Ann', 's1', 'blocked'))}\r\n`,
  );
  expect((await reduceLog(log)).results.summary().status).toBe('complete');
});

test('of two writers that race for a folder, one gets it', async () => {
  const folder = scratchFolder();
  const outcomes = await Promise.allSettled([createLog(folder, header), createLog(folder, header)]);
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(readFileSync(path.join(folder, 'session.jsonl'), 'utf8')).toBe(toLine(header));
});

test('new folders of one name are numbered', async () => {
  const parent = scratchFolder();
  await Promise.all([1, 2, 3].map(() => makeNewFolder(parent, 'run')));
  expect(readdirSync(parent).sort()).toEqual(['run', 'run-2', 'run-3']);
});

test.each([
  ['ENOSPC', 'the disk is full. Free some space, then try again'],
  ['EROFS', 'the folder is read-only'],
])('a write that meets %s says why, and leaves the old file and no other', async (code, reason) => {
  const file = fileOf('old');
  const failing = writeAtomically(file, async (temporary) => {
    await writeFile(temporary, 'half');
    throw Object.assign(new Error(), { code });
  });
  await expect(failing).rejects.toThrow(new InputError(`Cannot write ${file}: ${reason}.`));
  expect([readFileSync(file, 'utf8'), readdirSync(path.dirname(file))]).toEqual(['old', ['session.jsonl']]);
});

test('notes from a newer Outrider are neither read nor replaced', async () => {
  const log = fileOf(text);
  const [file, newer] = [path.join(path.dirname(log), 'notes.json'), '{"format":"outrider-notes","version":2}'];
  writeFileSync(file, newer);
  await expect(readNotes(log)).rejects.toThrow('from a newer Outrider');
  await expect(writeNotes(log, { name: 'x', notes: '' })).rejects.toThrow('from a newer Outrider');
  expect(readFileSync(file, 'utf8')).toBe(newer);
});
