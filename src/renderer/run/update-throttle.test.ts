import { expect, test } from 'vitest';
import { createUpdateThrottle } from './update-throttle';

/** A minute of frames. */
function play(fps, costs) {
  const turns = createUpdateThrottle();
  const taken = { readout: 0, full: 0, ms: 0 };
  for (let frame = 0; frame < 60 * fps; frame++) {
    turns((frame * 1000) / fps, (turn) => {
      taken[turn]++;
      taken.ms += costs[turn];
      return costs[turn];
    });
  }
  return taken;
}

test.each([27, 60, 144])('at %d FPS turns keep within 0.4 ms a frame and 2.5%% of the time', (fps) => {
  const { ms } = play(fps, { readout: 1, full: 8 });
  const allowed = Math.min(0.4 * 60 * fps, 0.025 * 60_000);
  expect(ms).toBeLessThanOrEqual(allowed + 8);
  expect(ms).toBeGreaterThan(0.8 * allowed);
});

test('however slow they are, the dashboards move once a second and the readout more often', () => {
  expect(play(10, { readout: 50, full: 500 })).toMatchObject({ full: 60, readout: 120 });
});
