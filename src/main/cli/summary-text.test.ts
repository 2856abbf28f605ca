import { expect, test } from 'vitest';
import { courseOf, headerOf, TRACK } from '../../core/testing/record';
import { recordSession } from '../headless';
import { scratchFolder } from '../testing/scratch';
import { summaryText } from './summary-text';

test('recall comes with what it leaves out', async () => {
  // The session ends before any agent has reached the wall.
  const course = courseOf({
    ground: [{ x: TRACK, z: [0, 800] }],
    obstacles: [{ position: [0, 2, 700], size: [4, 4, 1] }],
  });
  const header = headerOf({ course, duration: 0.1, set: { 'ground.enabled': false, 'scenery.enabled': false } });
  const caveats = summaryText(await recordSession(header, scratchFolder())).match(/.*Recall leaves out.*/g);
  expect(caveats).toEqual([expect.stringContaining('Corridor: Recall leaves out 1 of the 1 impassable')]);
});
