import { afterEach, expect, test, vi } from 'vitest';
import { step, togglePlay } from './actions';
import { createPlayer } from './player';

afterEach(() => vi.unstubAllGlobals());

/** `arrive` answers the oldest lookup of a distance. */
function setUp() {
  vi.stubGlobal('requestAnimationFrame', () => 1);
  const lookups = [];
  const replay = {
    lastTick: 1000,
    tickAt: () => new Promise((resolve) => lookups.push(resolve)),
    seek: async (tick) => ({ tick }),
  };
  const player = createPlayer('key', { header: { scenario: 'runner', display: null } }, replay);
  async function arrive(tick) {
    lookups.shift()(tick);
    await new Promise((resolve) => setTimeout(resolve));
    return player.store.getState();
  }
  return { player, arrive };
}

test('keys pressed while a distance is looked up act from there', async () => {
  const { player, arrive } = setUp();
  player.seekDistance(200);
  step(player, 1);
  step(player, 1);
  const shown = player.shown();
  togglePlay(player);
  expect(await arrive(500)).toMatchObject({ tick: 502, isPlaying: true });
  expect(await shown).toEqual({ tick: 502 });
});

test('a late answer does not undo a later seek', async () => {
  const { player, arrive } = setUp();
  player.seekDistance(200);
  player.seek(7);
  expect(await arrive(500)).toMatchObject({ tick: 7 });
});
