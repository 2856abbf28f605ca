// The cheap attempts that settle most stretches: straight down a free lane, or with the session's own autopilot.
import { clamp, roundToMilli } from '../../math/portable';
import { secondsToTicks } from '../../session/time';
import { createAutopilot } from '../engine/player/autopilot';
import { hazardOf, jumpArc } from '../engine/player/hazards';
import { KEY } from '../model/events';
import type { Interval, Vec3 } from '../model/geometry';
import { without } from '../model/intervals';
import type { Arena } from './arena';
import type { Driver } from './trial';

/** A driver that gains less than `LEAST_GAIN` metres in this long gives up. */
const PATIENCE_TICKS = secondsToTicks(1);
const LEAST_GAIN = 0.01;
/** Metres of clearance that make one free lane as good as any wider. */
const AMPLE_CLEARANCE = 0.3;

export interface Plan {
  start: Vec3;
  drive: Driver;
}

function whileGaining(drive: Driver): Driver {
  let best = { z: -Infinity, tick: 0 };
  return (tick, trial) => {
    const [, , z] = trial.player.position;
    if (z > best.z + LEAST_GAIN) best = { z, tick };
    return tick - best.tick > PATIENCE_TICKS ? null : drive(tick, trial);
  };
}

/** Null if no straight line is clear of everything at body height, on unbroken ground. */
export function straightRun({ xRange, startZ, goalZ, solids, ground, player }: Arena): Plan | null {
  const floors = ground
    .filter(({ z }) => z[0] <= startZ[1] && z[1] >= goalZ[0])
    .map(({ x }): Interval => [Math.max(x[0], xRange[0]), Math.min(x[1], xRange[1])]);
  const hazards = solids.flatMap((solid) => hazardOf(solid, player) ?? []);
  const lanes = without(
    floors,
    hazards.map(({ left, right }): Interval => [left, right]),
  );
  const middle = (xRange[0] + xRange[1]) / 2;
  const [x] = lanes
    .filter(([low, high]) => low <= high)
    .map(([low, high]) => {
      const clearance = Math.min(AMPLE_CLEARANCE, (high - low) / 2);
      return clamp(middle, low + clearance, high - clearance);
    })
    .sort((a, b) => Math.abs(a - middle) - Math.abs(b - middle));
  return x === undefined ? null : { start: [roundToMilli(x), 0, startZ[1]], drive: whileGaining(() => KEY.run) };
}

/** The autopilot from `count` evenly spaced lanes. It is shown only the ground that it may use. */
export function autopilotRuns({ xRange, startZ, ground, player }: Arena, count: number): Plan[] {
  const slabs = ground
    .map(({ x, z }) => ({ x: [Math.max(x[0], xRange[0]), Math.min(x[1], xRange[1])] as Interval, z }))
    .filter(({ x }) => x[0] < x[1]);
  const z = roundToMilli(Math.max(startZ[0], startZ[1] - (jumpArc(player, 0).at(-1)?.z ?? 0)));
  return Array.from({ length: count }, (_, lane) => {
    const x = roundToMilli(xRange[0] + ((lane + 0.5) * (xRange[1] - xRange[0])) / count);
    let autopilot: ReturnType<typeof createAutopilot> | undefined;
    const drive: Driver = (_tick, trial) => {
      autopilot ??= createAutopilot({ slabs, objectsBetween: trial.world.objectsBetween }, player, x);
      return autopilot(trial.player, player);
    };
    return { start: [x, 0, z], drive: whileGaining(drive) };
  });
}
