import { expect, test } from 'vitest';
import { scenarioNamed } from '../../../registry/scenarios';
import { verifySession } from '../../../session/verify';
import { courseOf, recordSession, services, TRACK } from '../../../testing/record';

const box = (name, x, z, width, height = 4, depth = 1) => ({
  name,
  position: [x, height / 2, z],
  size: [width, height, depth],
});

async function removedFrom(course, set = {}) {
  const session = await recordSession({
    course: courseOf(course),
    duration: 3,
    set: { 'aerial.removal': 'minimal', 'ground.enabled': false, ...set },
  });
  const names = new Map(session.ofType('tile').flatMap(({ objects }) => objects.map(({ id, name }) => [id, name])));
  return { session, names: session.ofType('removal').flatMap(({ objects }) => objects.map((id) => names.get(id))) };
}

test.each([
  ['nothing for a hurdle that can be jumped', [box('hurdle', 0, 105, 6, 0.8)], []],
  [
    'the wall, and not the crate that grazes the corridor',
    [box('wall', 0, 105, 6), box('crate', 1.9, 102, 2)],
    ['wall'],
  ],
  ['the one post whose removal leaves room', [box('left', -1.2, 105, 1), box('right', 0.5, 105, 1.4)], ['right']],
  [
    'both of two walls, in different segments',
    [box('first', 0, 105, 6), box('log', 0, 111, 6, 0.5), box('second', 0, 118, 6)],
    ['first', 'second'],
  ],
])('minimal removal removes %s', async (_, obstacles, expected) => {
  expect((await removedFrom({ obstacles })).names).toEqual(expected);
});

test('it removes nothing where no removal can open the corridor', async () => {
  const ground = [
    [0, 110],
    [130, 200],
  ].map((z) => ({ x: TRACK, z }));
  expect((await removedFrom({ ground, obstacles: [box('wall', 0, 105, 6)] })).names).toEqual([]);
});

test('it removes every culprit when the oracle cannot decide', async () => {
  // The search finds no jump over 1.9 m, but the flood fill cannot rule one out.
  const { names } = await removedFrom({ obstacles: [box('wall', 0, 105, 6, 1.9), box('post', 1.1, 105, 0.2)] });
  expect(names).toEqual(['wall', 'post']);
});

test('it takes effect after the delay, however late its worker is, and verifies', async () => {
  const course = { obstacles: [box('wall', 0, 105, 6)] };
  const { session } = await removedFrom(course, { 'aerial.removalDelay': 30 });
  expect(session.ofType('removal')).toMatchObject([{ tick: 30, blockage: 1, policy: 'minimal' }]);
  const late = (job, input) =>
    new Promise((resolve) => setTimeout(resolve, 50)).then(() => services.offload(job, input));
  expect(
    await verifySession(scenarioNamed(session.header.scenario), session.header, session.events, {
      ...services,
      offload: late,
    }),
  ).toMatchObject({
    outcome: 'match',
  });
});
