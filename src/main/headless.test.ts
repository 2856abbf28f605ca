import { expect, test } from 'vitest';
import { headerOf } from '../core/testing/record';
import { recordSession } from './headless';
import { scratchFolder } from './testing/scratch';

test('a session too long to keep its results gets the same ones from its log', { timeout: 60_000 }, async () => {
  async function record(maxKeptLog) {
    const labels = new Set();
    const onProgress = ({ label }) => labels.add(label);
    const results = await recordSession(headerOf({ distance: 200 }), scratchFolder(), { maxKeptLog, onProgress });
    const untimed = JSON.stringify(results.summary(), (key, value) => (/micros|tickCost/i.test(key) ? 0 : value));
    return { summary: JSON.parse(untimed), readsLog: labels.has('Reading the log') };
  }
  const [kept, dropped] = [await record(undefined), await record(5000)];
  expect([kept.readsLog, dropped.readsLog]).toEqual([false, true]);
  expect(dropped.summary).toEqual(kept.summary);
  expect(dropped.summary.oracle.stretches).toBeGreaterThan(0);
  expect(dropped.summary.oracle.track.pending).toBe(0);
});
