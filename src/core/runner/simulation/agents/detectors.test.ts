import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import answers from '../../../../../fixtures/course-answers.json';
import { courseOf, recordSession, TRACK } from '../../../testing/record';

const exampleFile = (name) => JSON.parse(readFileSync(`resources/courses/${name}.json`, 'utf8'));
const detectorsOf = ({ ofType }) => [...new Set(ofType('blockage').flatMap((record) => record.detectors))].sort();

/** Moves a course along z and adds a run-up, so that the agents reach it during the run, not at the start. */
function movedOut({ ground, obstacles }, metres, runUp) {
  return courseOf({
    ground: ground.map(({ x, z }) => ({ x, z: [z[0] + metres - (z[0] === 0 ? runUp : 0), z[1] + metres] })),
    obstacles: obstacles.map(({ position: [x, y, z], ...rest }) => ({ ...rest, position: [x, y, z + metres] })),
  });
}

test.each(Object.entries(answers))(
  'the %s course is flagged by the known detectors, near and 500 km out',
  async (name, { flaggedBy }) => {
    for (const course of [courseOf(exampleFile(name)), movedOut(exampleFile(name), 500_000, 400)]) {
      const session = await recordSession({ course, set: { 'player.runSpeed': 60 } });
      expect(detectorsOf(session)).toEqual([...flaggedBy].sort());
      expect(session.ofType('blockage').filter((record) => record.pathEnd)).toHaveLength(
        Number(flaggedBy.includes('ground-navmesh')),
      );
    }
  },
);

test('the exhaustive scan casts 630 rays on a clear segment and 924 on a covered one', async () => {
  const course = courseOf({ obstacles: [{ position: [0, 0.1, 55], size: [5, 0.2, 10.5] }] });
  const set = { 'aerial.removal': 'none' };
  const raysOf = async (preset) =>
    (await recordSession({ preset, course, set, stopAt: 0 }))
      .ofType('scan')
      .filter(({ agent }) => agent === 'ground')
      .map(({ cost }) => cost);
  const [paper, culled] = [await raysOf('paper'), await raysOf('default')];
  expect([paper[0], paper[5]]).toEqual([630, 924].map((rays) => ({ rays, exhaustiveRays: rays, boxes: 1 })));
  expect([culled[0], culled[5]]).toEqual([
    { rays: 0, exhaustiveRays: 630, boxes: 1 },
    { rays: 924, exhaustiveRays: 924, boxes: 1 },
  ]);
});

test('a record says what was found, where, and how long before the player arrives', async () => {
  const session = await recordSession({ course: movedOut(exampleFile('boulder'), 400, 400) });
  const [byGround, byAir] = session.ofType('blockage');
  expect(byGround).toMatchObject({ id: 1, agent: 'ground', scanner: { rayHeight: 2 }, culprits: [{ removed: false }] });
  expect(byGround.warningSeconds).toBeCloseTo(300 / 20, 1);
  expect(byAir).toMatchObject({
    id: 2,
    detectors: ['aerial-rays', 'aerial-overlap'],
    tile: 5,
    segment: 50,
    segmentStart: 500,
    // The boulder spans 503.4 to 506.6, so seven rows cross it, the first at 503.5.
    firstFailingRow: 7,
    cost: { rays: 7 * 44, exhaustiveRays: 7 * 44 + 14 * 30 },
    playerSpeed: expect.closeTo(20, 1),
    culprits: [
      {
        object: 't5-0',
        prefab: 'boulder',
        part: 'box',
        center: [0, 1.5, 505],
        size: [3, 3, 3.2],
        layer: 'Obstacles',
        removed: true,
      },
    ],
  });
  // The aerial agent trails its target by speed × smoothTime.
  expect(byAir.warningSeconds).toBeCloseTo((200 - 20 * 0.6) / 20, 1);
  expect(session.ofType('removal')).toEqual([
    { type: 'removal', tick: byAir.tick, blockage: 2, policy: 'all-culprits', objects: ['t5-0'] },
  ]);
  expect(new Set(session.column('playerX'))).toEqual(new Set([0]));
});

test('removal can be switched off while the session runs', async () => {
  const inputs = { 5: [{ type: 'setting', key: 'aerial.removal', value: 'none' }] };
  const { ofType } = await recordSession({ course: movedOut(exampleFile('boulder'), 400, 400), inputs });
  expect(ofType('blockage')).toHaveLength(2);
  expect(ofType('removal')).toEqual([]);
});

test('2 km of the default preset has some blocked segments and mostly clear ones', async () => {
  const scans = (await recordSession({ distance: 2000 })).ofType('scan');
  for (const agent of ['aerial', 'ground']) {
    const own = scans.filter((scan) => scan.agent === agent);
    const share = own.filter((scan) => scan.detectors.length > 0).length / own.length;
    expect(share).toBeGreaterThan(0.01);
    expect(share).toBeLessThan(0.15);
  }
});

test('each agent scans every segment once, in order, at any speed and past any pit', async () => {
  const ground = [
    [-35, 400],
    [1900, 2003],
  ].map((z) => ({ x: TRACK, z }));
  for (const plan of [{ preset: 'dense', distance: 1500 }, { course: courseOf({ ground }) }]) {
    const { ofType } = await recordSession({ ...plan, set: { 'player.runSpeed': 200, 'spawner.bands': 1 } });
    for (const agent of ['aerial', 'ground']) {
      const segments = ofType('scan')
        .filter((scan) => scan.agent === agent)
        .map((scan) => scan.segment);
      expect(segments).toEqual(segments.map((_, i) => i + (plan.course ? -4 : 0)));
      expect(segments.at(-1)).toBeGreaterThanOrEqual(plan.course ? 200 : 150);
    }
  }
});

test('at 200 m/s no segment is skipped, whatever the seed and the content', { timeout: 60_000 }, async () => {
  const worlds = fc.record({ seed: fc.nat(), preset: fc.constantFrom('default', 'faults') });
  await fc.assert(
    fc.asyncProperty(worlds, async (world) => {
      const { ofType } = await recordSession({ ...world, distance: 500, set: { 'player.runSpeed': 200 } });
      for (const agent of ['aerial', 'ground']) {
        const segments = ofType('scan').flatMap((scan) => (scan.agent === agent ? [scan.segment] : []));
        expect(segments).toEqual(segments.map((_, i) => i));
        expect(segments.at(-1)).toBeGreaterThanOrEqual(50);
      }
    }),
    { seed: 8, numRuns: 6 },
  );
});

const anyWorld = fc.record({
  seed: fc.nat(),
  set: fc.record({
    'spawner.density': fc.integer({ min: 20, max: 100 }),
    'spawner.clearHalfWidth': fc.constantFrom(0, 2),
    'spawner.bands': fc.integer({ min: 1, max: 3 }),
    'terrain.themeLength': fc.constant(96),
    'aerial.removal': fc.constantFrom('all-culprits', 'none'),
    'player.runSpeed': fc.constant(100),
    'scenery.enabled': fc.constant(false),
  }),
});

/** The log without costs and timings. */
const findingsOf = ({ events }) =>
  events.filter(({ type }) => type !== 'keyframe').map(({ cost, timing, ...event }) => event);

test('culled and exhaustive scans find the same in any world', async () => {
  const scanner = fc.record({
    rowGap: fc.constantFrom(0.5, 0.7),
    xStep: fc.constantFrom(0.05, 0.3),
    centerX: fc.constantFrom(0, 2.4),
  });
  await fc.assert(
    fc.asyncProperty(anyWorld, scanner, async ({ seed, set }, scanner) => {
      const run = (strategy) =>
        recordSession({
          seed,
          distance: 200,
          set: { ...set, 'navigation.cellSize': 0.5, scanner: { ...scanner, strategy } },
        });
      const [culled, exhaustive] = [await run('culled'), await run('exhaustive')];
      expect(JSON.stringify(findingsOf(culled))).toBe(JSON.stringify(findingsOf(exhaustive)));
      expect(culled.ofType('scan').map(({ cost }) => cost.exhaustiveRays)).toEqual(
        exhaustive.ofType('scan').map(({ cost }) => cost.rays),
      );
    }),
    { seed: 1, numRuns: 8 },
  );
});

test('incremental and window re-bakes find the same in any world', async () => {
  let deadEnds = 0;
  await fc.assert(
    fc.asyncProperty(anyWorld, async ({ seed, set }) => {
      // A narrow track makes dead ends common, and bakes quick.
      const narrow = { ...set, 'terrain.xRange': [-3, 3], 'navigation.ahead': 380 };
      const run = (rebake) => recordSession({ seed, distance: 300, set: { ...narrow, 'navigation.rebake': rebake } });
      const [incremental, window] = [await run('incremental'), await run('window')];
      expect(JSON.stringify(findingsOf(incremental))).toBe(JSON.stringify(findingsOf(window)));
      const chunksBaked = ({ ofType }) => ofType('bake').reduce((sum, { cost }) => sum + cost.chunks, 0);
      expect(chunksBaked(incremental)).toBeLessThan(chunksBaked(window) / 2);
      deadEnds += window.ofType('blockage').filter((record) => record.pathEnd).length;
    }),
    { seed: 1, numRuns: 7 },
  );
  expect(deadEnds).toBeGreaterThan(2);
});
