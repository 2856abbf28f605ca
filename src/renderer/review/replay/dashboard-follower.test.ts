import { afterEach, expect, test, vi } from 'vitest';
import { createStore } from 'zustand';
import { followPlayhead } from './dashboard-follower';

afterEach(() => vi.useRealTimers());

/** Main answers each call 100 ms later. */
async function setUp(answer = ({ tick }) => `exact ${tick}`) {
  vi.useFakeTimers();
  const store = createStore(() => ({ tick: 0, isPlaying: false, error: null }));
  const index = { spans: [0, 1000, 2000].map((firstTick) => ({ firstTick })) };
  const [calls, shown] = [[], []];
  const call = async (name, input) => {
    if (name === 'listCheckpoints') return input.ticks.map((tick) => ({ tick, dashboard: `checkpoint ${tick}` }));
    if (name === 'fillVerdicts') return null;
    calls.push(`${name} ${input.tick}${input.intervals ? ' with intervals' : ''}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
    return answer(input);
  };
  const follower = followPlayhead({ key: 'k', store, index }, { call }, ({ dashboard }) => shown.push(dashboard));
  await vi.advanceTimersByTimeAsync(100);
  return { store, calls, shown, follower };
}

test('a scrub shows checkpoints at once, asks only for where it ends, and adds intervals at rest', async () => {
  const { store, calls, shown, follower } = await setUp();
  for (const tick of [1200, 1700, 2300]) store.setState({ tick });
  expect(shown).toEqual(['checkpoint 0', 'exact 0', 'checkpoint 1000', 'checkpoint 2000']);
  void follower.records({});
  await vi.runAllTimersAsync();
  expect(calls).toEqual(['dashboardAt 0', 'dashboardAt 2300', 'recordsAt 2300', 'dashboardAt 2300 with intervals']);
  expect(shown.at(-1)).toBe('exact 2300');
});

test('a step back keeps the near figures until the exact ones come', async () => {
  const { store, shown } = await setUp();
  store.setState({ tick: 1900 });
  await vi.runAllTimersAsync();
  shown.length = 0;
  store.setState({ tick: 1899 });
  await vi.advanceTimersByTimeAsync(150);
  expect(shown).toEqual(['exact 1899']);
});

test('a failure is told, and not tried over and over', async () => {
  const { store, calls } = await setUp(() => Promise.reject(new Error('The log is gone.')));
  store.setState({ tick: 500 });
  await vi.runAllTimersAsync();
  expect(store.getState().error).toBe('The log is gone.');
  expect(calls).toEqual(['dashboardAt 0', 'dashboardAt 500']);
});
