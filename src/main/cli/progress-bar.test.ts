import { expect, test } from 'vitest';
import { createProgressBar } from './progress-bar';

/** What is written during ten seconds of steady progress. */
function writtenTo(isTTY) {
  const written = [];
  let nowMs = 0;
  const bar = createProgressBar({ isTTY, columns: 80, write: (text) => written.push(text) }, () => nowMs);
  for (; nowMs < 10_000; nowMs += 1000) bar.update({ label: 'Running', fraction: nowMs / 10_000 });
  bar.clear();
  return written;
}

test('on a terminal it redraws one line, and erases it', () => {
  const written = writtenTo(true);
  expect(written[5]).toBe('\r████████████░░░░░░░░░░░░  50%  Running, 5.0 s left\x1b[K');
  expect(written.at(-1)).toBe('\r\x1b[K');
});

test('in a file it writes a plain line every few seconds', () => {
  expect(writtenTo(false)).toEqual(['████████████░░░░░░░░░░░░  50%  Running, 5.0 s left\n']);
});

test('the time left in a stage is told from that stage alone', () => {
  const written = [];
  let nowMs = 0;
  const bar = createProgressBar({ isTTY: true, columns: 80, write: (text) => written.push(text) }, () => nowMs);
  for (const [atMs, label, fraction] of [
    [0, 'Running', 0],
    [60_000, 'Running', 1],
    [60_000, 'Judging', 0],
    [62_000, 'Judging', 0.5],
  ]) {
    nowMs = atMs;
    bar.update({ label, fraction });
  }
  expect(written.at(-1)).toContain('Judging, 2.0 s left');
});
