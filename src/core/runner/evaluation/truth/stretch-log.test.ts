import { describe, expect, it } from 'vitest';
import { courseOf, recordSession, TRACK } from '../../../testing/record';
import { groundTruthOf } from '../../report/results';
import { reduce } from '../../report/testing/logs';

const box = (x, z, size = [2, 3, 1]) => ({ position: [x, size[1] / 2, z], size });
const wall = (z) => box(1.61, z, [21.5, 3, 1]);

async function stretchesOf(obstacles, set = {}, { ground = [{ x: TRACK, z: [0, 200] }], ...rest } = {}) {
  const recorded = await recordSession({ course: courseOf({ obstacles, ground }), set, ...rest });
  return { ...recorded, found: groundTruthOf(reduce(recorded)).stretches() };
}

describe('the stretches of a session', () => {
  it('gives a navmesh record to the stretch after the path’s end, and the player’s trouble to where it happened', async () => {
    // The path ends at about 59.5 m, in a segment that the wall does not overlap.
    const ground = [
      { x: TRACK, z: [0, 120] },
      { x: TRACK, z: [150, 200] },
    ];
    const { found } = await stretchesOf(
      [box(9, 25), wall(60.5)],
      { 'aerial.removal': 'none', 'player.driver': 'straight' },
      { ground },
    );
    expect(found.map(({ stretch, flaggedBy }) => [stretch.id, flaggedBy.length])).toEqual([
      ['s24', 0],
      ['s60', 5],
      ['s120', 1],
    ]);
    expect(found.map(({ player }) => [player.contacts, player.falls, player.stalls])).toEqual([
      [0, 0, 0],
      [1, 0, 1],
      [0, 2, 1],
    ]);
    expect(found.flatMap(({ sight }) => Object.values(sight))).toEqual(new Array(15).fill('whole'));
  });

  it('sets apart a detector that came only after a removal, and one that is off', async () => {
    const late = await stretchesOf([wall(150.5)], { 'ground.lookAhead': 20, 'aerial.offset': 100 });
    expect(late.found[0]).toMatchObject({
      flaggedBy: ['aerial-rays', 'aerial-overlap'],
      sight: { 'aerial-rays': 'whole', 'ground-rays': 'after-removal', 'ground-navmesh': 'after-removal' },
      removed: [{ object: 't1-0', policy: 'all-culprits', inTime: true }],
    });
    const alone = await stretchesOf([wall(150.5)], { 'ground.enabled': false }, { stopAt: 10 });
    expect(alone.found[0].sight).toMatchObject({
      'aerial-overlap': 'whole',
      'ground-rays': 'unseen',
      'ground-navmesh': 'unseen',
    });
  });

  it('is the same whether it is read at the end or after every event', async () => {
    const recorded = await recordSession({ preset: 'faults', distance: 500, set: { 'ground.lookAhead': 150 } });
    const results = reduce({ header: recorded.header, events: [] });
    for (const event of recorded.events) {
      results.apply(event);
      groundTruthOf(results).stretches();
    }
    const atTheEnd = groundTruthOf(reduce(recorded)).stretches();
    expect(atTheEnd.filter(({ records }) => records.length > 0).length).toBeGreaterThan(0);
    expect(groundTruthOf(results).stretches()).toEqual(atTheEnd);
  });
});
