// A tick's cost against the size of the pool, and what scenery adds to a runner session.
import { formatNumber } from '../src/core/analysis/format';
import { IDENTITY_CURVE } from '../src/core/scenery/parallax';
import { startScroller } from '../src/core/scenery/placement/scroller';
import { applyToScenery, emptyScenery } from '../src/core/scenery/playback';
import type { SceneryTables } from '../src/core/scenery/scenery-tables';
import { scaledTables } from '../src/core/scenery/testing/sample-tables';
import { toLine } from '../src/core/session/log';
import { TICK_SECONDS } from '../src/core/session/time';
import { recordSession } from '../src/core/testing/record';
import { type Benchmark, fastestMs, type Measurement } from './benchmark';

const SPEED = 123;

interface Ride {
  /** Runs some more ticks, the playback's part included. */
  run(): void;
  moving(): number;
}

/** In the forest, the densest area. The baseline also gives every moving object a position of its own, on every tick. */
function startRide(tables: SceneryTables, ticks: number, movesEveryItem: boolean): Ride {
  const state = emptyScenery(tables);
  let tick = 0;
  const { advance, conveyors, pool } = startScroller({
    tables,
    seed: 1,
    parallax: { distanceEffect: 0.4, falloff: 0.2, curve: IDENTITY_CURVE },
    fillArea: tables.areas.filter(({ name }) => name === 'forest')[0],
    fillSpeed: SPEED,
    travel: 0,
    emit: (event) => applyToScenery(state, tables, { ...event, tick }),
  });
  const positions = new Float64Array(pool.objects.length);
  function moveEveryItem(): void {
    for (const [i, { moving }] of conveyors.entries()) {
      const step = SPEED * TICK_SECONDS * state.pace.factors[i];
      for (const { id } of moving) positions[id] -= step;
    }
  }
  return {
    run() {
      for (const last = tick + ticks; tick < last; ) {
        advance(++tick, tick * SPEED * TICK_SECONDS);
        if (movesEveryItem) moveEveryItem();
      }
    },
    moving: () => conveyors.reduce((total, { moving }) => total + moving.length, 0),
  };
}

async function poolScaling(quick: boolean): Promise<Measurement[]> {
  const ticks = quick ? 1000 : 20_000;
  const rides = [false, true].flatMap((isBaseline) =>
    [1, 10].map((scale) => startRide(scaledTables(scale), ticks, isBaseline)),
  );
  const times = await fastestMs(quick ? 3 : 9, ...rides.map((ride) => ride.run));
  const cost = (i: number): string =>
    `${formatNumber((1000 * times[i]) / ticks, 1)} µs with ${formatNumber(rides[i].moving())} moving`;
  const scaling = (what: string, i: number): Measurement => ({
    what: `Tick with 45,400 objects ÷ 4,540, ${what}`,
    value: times[i + 1] / times[i],
    unit: '×',
    basis: `${cost(i + 1)}; ${cost(i)}`,
  });
  return [{ ...scaling('one odometer a lane', 0), atMost: 2 }, scaling('moving every item', 2)];
}

async function filling(): Promise<Measurement> {
  const [value] = await fastestMs(3, () => startRide(scaledTables(1), 0, false));
  return { what: 'Making the pool and filling the lanes', value, unit: 'ms', atMost: 1000, basis: 'the forest' };
}

async function runnerOverhead(quick: boolean): Promise<Measurement[]> {
  const distance = quick ? 100 : 5000;
  const bytes: number[] = [];
  const sessions = [true, false].map((enabled, i) => async (): Promise<void> => {
    const { header, events } = await recordSession({ distance, set: { 'scenery.enabled': enabled } });
    bytes[i] = [header, ...events].reduce((total, entry) => total + toLine(entry).length, 0);
  });
  const [on, off] = await fastestMs(quick ? 2 : 3, ...sessions);
  const basis = `${formatNumber(distance)} m of the default preset`;
  return [
    { what: 'Runner session with scenery ÷ without, time', value: on / off, unit: '×', basis },
    { what: 'Runner session with scenery ÷ without, log size', value: bytes[0] / bytes[1], unit: '×', basis },
  ];
}

export const benchmark: Benchmark = {
  title: 'Scenery',
  run: async ({ quick }) => [...(await poolScaling(quick)), await filling(), ...(await runnerOverhead(quick))],
};
