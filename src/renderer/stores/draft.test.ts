import { afterEach, expect, test } from 'vitest';
import { isPlaying } from '../runner/keyboard';
import { changePlan, choosePreset, useDraft } from './draft';
import { clearRun, useRun } from './run';

afterEach(() => {
  clearRun();
  useDraft.setState(useDraft.getInitialState());
});

test('an ended session stays on show under another preset, but not under another scenario', () => {
  useRun.setState({ phase: 'ended', dashboard: 'of the runner' });
  choosePreset('dense');
  expect(useRun.getState().dashboard).toBe('of the runner');
  choosePreset('train');
  expect(useRun.getState()).toMatchObject({ phase: 'ready', dashboard: null });
});

test('content that arrives after the session has started is refused', () => {
  const { plan } = useDraft.getState();
  useRun.setState({ phase: 'starting' });
  expect(() => changePlan({ content: { ...plan.content } })).toThrow('started before the file had been read');
  expect(useDraft.getState().plan).toBe(plan);
});

test('nobody is steering the runner while the draft is a train', () => {
  choosePreset('train');
  expect(isPlaying()).toBe(false);
});
