import { expect, test } from 'vitest';
import { mashKeys, randomArena } from '../testing/random-arena';
import { abilitiesOf } from './abilities';
import { startingPlaces } from './arena';
import { bordersOf } from './borders';
import { createFlood } from './flood';
import { mapFreeSpace } from './free-space';
import { piecesIn } from './pieces';
import { createSearch } from './search';
import { spread } from './spread';
import { replayWitness } from './trial';

/** Multiplies the number of cases, for a longer hunt than the suite has time for. */
const EFFORT = Number(process.env.OUTRIDER_SOUNDNESS ?? 1);
const options = { timeout: 120_000 * EFFORT };
const seeds = (count, first) => Array.from({ length: count * EFFORT }, (_, i) => first + i);

test('no search gets through a random arena that the flood blocks, and every witness is real', options, async () => {
  const counts = { blocked: 0, passed: 0 };
  for (const seed of seeds(40, 1000)) {
    const arena = await randomArena(seed);
    const search = await createSearch(arena, startingPlaces(arena, arena.entrances[0]));
    const witness = await search.run(600);
    const result = createFlood(arena)(search.front, witness || EFFORT === 1 ? 'quick' : 'thorough');
    if (witness) {
      counts.passed++;
      expect(await replayWitness(arena, witness), `seed ${seed}`).toBe('through');
      expect(result.outcome, `seed ${seed}`).not.toBe('blocked');
    } else if (result.outcome === 'blocked') {
      counts.blocked++;
      expect(await search.run(4000), `seed ${seed}`).toBeNull();
      expect(await mashKeys(arena, 1500), `seed ${seed}`).toBe(false);
      expect(search.front, `seed ${seed}`).toBeLessThanOrEqual(result.z + 0.01);
    }
    search.dispose();
  }
  expect(Math.min(counts.blocked, counts.passed)).toBeGreaterThan(4);
});

/** Floods all of an arena, and returns whether it foresees a moment of the real player. */
function floodEverywhere(arena, player = arena.player) {
  const z = [arena.entrances[0].z[0] - 4, arena.goalZ[1]];
  const abilities = abilitiesOf(player, Math.max(0, ...arena.solids.map(({ bounds }) => bounds.max[1])));
  const spend = () => {};
  const layout = { pieces: piecesIn(arena, z, spend), x: arena.xRange, z, marks: [], cellSize: player.radius / 3 };
  const space = mapFreeSpace(layout, abilities, spend);
  const { flights } = spread(space, arena, bordersOf(z, arena, abilities), abilities, true, spend);
  return ({ position: [x, y, along], isGrounded }) => {
    const pockets = space
      .pocketsIn(Math.max(0, space.zs.findIndex((line) => line > along) - 1))
      .filter(({ left, right, low, high }) => left <= x && x <= right && low <= y && y <= high);
    const isForeseen = (pocket) =>
      flights.get(pocket)?.some(({ ceiling }) => ceiling >= y) && (pocket.footing || !isGrounded);
    // A hard blow can leave the body deep in a solid for a tick or two.
    return pockets.length === 0 || pockets.some(isForeseen);
  };
}

async function unforeseenMoments(arena, foresees) {
  const moments = [];
  await mashKeys(arena, 2500, (moment) => foresees(moment) || moments.push(moment));
  return moments;
}

test('the flood reaches every place to which random keys take the real player', options, async () => {
  for (const seed of seeds(24, 0)) {
    const arena = await randomArena(seed);
    expect(await unforeseenMoments(arena, floodEverywhere(arena)), `seed ${seed}`).toEqual([]);
  }
});

test('that check fails for a flood whose jump is a tenth too slow', async () => {
  const unforeseen = [];
  for (let seed = 0; seed < 24 && unforeseen.length === 0; seed++) {
    const arena = await randomArena(seed);
    const weaker = { ...arena.player, jumpSpeed: 0.9 * arena.player.jumpSpeed };
    unforeseen.push(...(await unforeseenMoments(arena, floodEverywhere(arena, weaker))));
  }
  expect(unforeseen).not.toEqual([]);
});
