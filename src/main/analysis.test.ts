import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeEach, describe, expect, it } from 'vitest';
import { ORACLE_VERSION } from '../core/runner/oracle/verdict';
import { courseOf, headerOf } from '../core/testing/record';
import { reduceAndAnalyse } from './analysis';
import { recordSession } from './headless';
import { runInWorkers } from './job-pool';
import { reduceLog } from './storage/log-reader';
import { scratchFolder } from './testing/scratch';

const course = courseOf({ obstacles: [50, 100, 150].map((z) => ({ position: [8, 1, z], size: [2, 2, 2] })) });
const plan = { course, duration: 0.1, set: { 'ground.enabled': false } };
const pendingIn = async (reduced) => (await reduced).results.summary().oracle.track.pending;

describe('analysis.jsonl', { timeout: 60_000 }, () => {
  let [log, file, text] = ['', '', ''];

  beforeEach(async () => {
    const folder = scratchFolder();
    await recordSession(headerOf(plan), folder);
    [log, file] = ['session.jsonl', 'analysis.jsonl'].map((name) => path.join(folder, name));
    text = readFileSync(file, 'utf8');
  }, 60_000);

  it('holds a run’s verdicts and witnesses, which are not worked out twice', async () => {
    const lines = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(lines.map(({ stretch }) => stretch)).toEqual(['s49', 's99', 's149']);
    expect(lines[0]).toMatchObject({
      player: { runSpeed: 20 },
      corridor: { verdict: 'passable', witness: { keys: expect.any(Array) } },
    });
    expect(await pendingIn(reduceAndAnalyse(log))).toBe(0);
    expect(readFileSync(file, 'utf8')).toBe(text);
  });

  it('is the same when workers share the stretches', async () => {
    rmSync(file);
    await reduceAndAnalyse(log, { runJobs: (job, inputs) => runInWorkers(job, inputs, 2) });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });

  it.each([
    ['an outdated verdict', (whole) => whole.replace(`"oracleVersion":${ORACLE_VERSION}`, '"oracleVersion":0'), 1],
    ['another session’s verdicts', (whole) => whole.replaceAll('test-1', 'test-2'), 3],
  ])('is made whole after %s', async (_, spoil, pending) => {
    writeFileSync(file, spoil(text));
    expect(await pendingIn(reduceLog(log))).toBe(pending);
    await reduceAndAnalyse(log);
    expect(await pendingIn(reduceLog(log))).toBe(0);
  });

  it('keeps every whole line when cut at any byte, and is made whole', async () => {
    const lines = text.trim().split('\n');
    await fc.assert(
      fc.asyncProperty(fc.nat(text.length), async (cut) => {
        const kept = text.slice(0, cut);
        writeFileSync(file, kept);
        expect(await pendingIn(reduceLog(log))).toBe(lines.filter((line) => !kept.includes(line)).length);
        await reduceAndAnalyse(log);
        expect(await pendingIn(reduceLog(log))).toBe(0);
      }),
      { seed: 1, numRuns: 16, examples: [-1, 0, 1].map((by) => [lines[0].length + by]) },
    );
  });

  it('may be filled in twice at once', async () => {
    rmSync(file);
    await Promise.all([reduceAndAnalyse(log), reduceAndAnalyse(log)]);
    expect(new Set(readFileSync(file, 'utf8').split('\n'))).toEqual(new Set(text.split('\n')));
  });

  it('is done without where it cannot be written', async () => {
    // Permissions do not stop root, so a folder stands in the file's way.
    const copy = path.join(scratchFolder(), 'session.jsonl');
    copyFileSync(log, copy);
    mkdirSync(path.join(path.dirname(copy), 'analysis.jsonl'));
    expect(await pendingIn(reduceAndAnalyse(copy))).toBe(0);
  });

  it('is refused by name if a newer Outrider wrote it', async () => {
    writeFileSync(file, text.replace('"version":1', '"version":2'));
    await expect(reduceLog(log)).rejects.toThrow(/analysis\.jsonl, line 1 is outrider-analysis version 2/);
  });
});
