import { expect, test } from 'vitest';
import { KEY } from '../model/events';
import { arenaFor } from '../oracle/arena';
import { questionOf } from '../testing/obstacle-courses';
import { createPlayground } from './playground';
import { isThrough, playFrom, playShifted, replay } from './route';

const cue = (key, isPress, at, delay = 0) => ({ key, isPress, axis: 2, sign: 1, at, delay });
const ticksOf = ({ changes }) => changes.map(({ tick }) => tick);

test('cues repeat a route that stands still, and an error in one change does not move the place of the next', async () => {
  const arena = arenaFor(await questionOf([{ kind: 'pit', z: 100, size: 6 }]), 'track');
  const ground = await createPlayground(arena, () => {});
  const cues = [cue(KEY.run, false, -15), cue(KEY.run, true, -15, 80), cue(KEY.jump, true, -2)];
  const route = playFrom(ground, [0, 0, -19.5], cues);
  expect(isThrough(route)).toBe(true);
  expect(ticksOf(replay(ground, route))).toEqual(ticksOf(route));

  const late = playShifted(ground, route, [0, 7, 0]);
  const takeOffZ = (one) => one.states[one.changes[2].tick].position[2];
  expect(ticksOf(late)[1]).toBe(ticksOf(route)[1] + 7);
  expect(takeOffZ(late)).toBeCloseTo(takeOffZ(route), 1);
  ground.dispose();
});
