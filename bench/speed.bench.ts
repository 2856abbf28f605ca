import path from 'node:path';
import type { Precision } from '../src/core/runner/engine/stepper';
import { createWorld } from '../src/core/runner/engine/world';
import type { RunnerHeader } from '../src/core/runner/model/content';
import type { RunnerEvent } from '../src/core/runner/model/events';
import { buildShapeLibrary } from '../src/core/runner/model/shapes';
import type { SessionEvent } from '../src/core/session/events';
import { recordSession } from '../src/main/headless';
import { openLog } from '../src/main/storage/log-reader';
import { logIn } from '../src/main/storage/session-folder';
import { type Benchmark, fastestMs } from './benchmark';
import { benchHeader } from './sessions';

const BARE = { 'oracle.enabled': false, 'scenery.enabled': false };

/**
 * Milliseconds of Rapier steps alone, as many as the log has ticks, among the colliders that it had. The body is
 * carried along the logged path. Making and removing the colliders is not counted.
 */
async function bareLoopMs(folder: string, minPrecision: Precision): Promise<number> {
  const { header, batches } = await openLog(logIn(folder));
  const { config, content } = header as RunnerHeader;
  const world = await createWorld(config.player, buildShapeLibrary(content.catalogue), 0);
  const { physics } = world;
  world.setGround([{ x: config.terrain.xRange, z: [0, Number.MAX_SAFE_INTEGER] }]);
  let totalMs = 0;
  for await (const batch of batches()) {
    for (const event of batch.map((line) => line.event as RunnerEvent | SessionEvent)) {
      if (event.type === 'tile') event.objects.forEach(world.addObject);
      if (event.type === 'removal' || event.type === 'despawn') event.objects.forEach(world.removeObject);
      if (event.type !== 'chunk') continue;
      const { playerX, playerY, playerZ, speed } = event.poses;
      physics.position = [playerX[0], playerY[0], playerZ[0]];
      physics.keepOriginNear(playerZ[0]);
      const startMs = performance.now();
      for (const forward of speed) {
        physics.velocity = [0, 0, forward];
        physics.step(minPrecision);
      }
      totalMs += performance.now() - startMs;
    }
  }
  world.dispose();
  return totalMs;
}

export const benchmark: Benchmark = {
  title: 'The speed of an unattended session',
  async run({ quick, scratch }) {
    const distance = quick ? 1000 : 20_000;
    const digests = new Set<string | null>();
    let folder = '';
    let runs = 0;
    const session = (preset: string, metres: number) => async () => {
      folder = path.join(scratch, String(runs++));
      const { progress } = await recordSession(benchHeader(preset, BARE, { distance: metres }), folder);
      if (metres === distance) digests.add(progress.digest);
    };
    // Start-up, that is loading and compiling the WebAssembly, is left out.
    await session('default', 500)();
    let [paperMs, defaultMs, bareMs, fastMs] = [Infinity, Infinity, Infinity, Infinity];
    for (let round = 0; round < 3; round++) {
      paperMs = Math.min(paperMs, ...(await fastestMs(1, session('paper', distance))));
      defaultMs = Math.min(defaultMs, ...(await fastestMs(1, session('default', distance))));
      bareMs = Math.min(bareMs, await bareLoopMs(folder, 'full'));
      fastMs = Math.min(fastMs, await bareLoopMs(folder, 'fast'));
    }
    if (digests.size !== 1)
      throw new Error('The two presets gave different digests, so their times cannot be compared.');
    const basis = (a: number, b: number): string =>
      `${distance} m, no oracle or scenery: ${Math.round(a)} ms ÷ ${Math.round(b)} ms`;
    return [
      {
        what: 'paper ÷ default, with the same digest',
        value: paperMs / defaultMs,
        unit: '×',
        atLeast: 25,
        basis: basis(paperMs, defaultMs),
      },
      {
        what: 'default ÷ a bare loop of as many Rapier steps, all at full precision',
        value: defaultMs / bareMs,
        unit: '×',
        atMost: 3,
        basis: basis(defaultMs, bareMs),
      },
      {
        what: 'default ÷ that loop with fast steps on open ground, as in the session',
        value: defaultMs / fastMs,
        unit: '×',
        atMost: 3,
        basis: basis(defaultMs, fastMs),
      },
    ];
  },
};
