import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createLogSender, MAX_BACKLOG } from './log-sender';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Main's side. Each call meets the next of `fates`, and succeeds once they run out. */
function unreliableLog(fates) {
  const batches = [];
  const sender = createLogSender(async (batch, lines) => {
    const fate = fates.shift();
    if (fate === 'request-lost') throw new Error('No room.');
    if (batch === batches.length) batches.push(lines);
    if (fate === 'reply-lost') throw new Error('No reply.');
  });
  return { sender, written: () => batches.join('') };
}

test('every line is written once and in order, whichever requests and replies are lost', async () => {
  const fates = fc.array(fc.constantFrom('ok', 'request-lost', 'reply-lost'), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fates, fc.array(fc.nat(1500), { minLength: 1 }), async (drawn, gaps) => {
      const remaining = [...drawn];
      const { sender, written } = unreliableLog(remaining);
      for (const [line, gapMs] of gaps.entries()) {
        sender.add(`${line}\n`);
        sender.flush().catch(() => {});
        await vi.advanceTimersByTimeAsync(gapMs);
      }
      remaining.length = 0;
      await vi.runAllTimersAsync();
      await sender.flush();
      expect(written()).toBe(gaps.map((_, line) => `${line}\n`).join(''));
    }),
    { seed: 1 },
  );
});

test('a lasting failure is reported, and a later flush still loses nothing', async () => {
  const { sender, written } = unreliableLog(Array(5).fill('request-lost'));
  sender.add('a\n');
  await Promise.all([expect(sender.flush()).rejects.toThrow('No room.'), vi.runAllTimersAsync()]);
  sender.add('b\n');
  await sender.flush();
  expect(written()).toBe('a\nb\n');
});

test('it is backed up for as long as too much is unwritten', async () => {
  const { sender } = unreliableLog([]);
  sender.add('x'.repeat(MAX_BACKLOG));
  expect(sender.isBackedUp()).toBe(false);
  sender.add('\n');
  const flushed = sender.flush();
  expect(sender.isBackedUp()).toBe(true);
  await flushed;
  expect(sender.isBackedUp()).toBe(false);
});
