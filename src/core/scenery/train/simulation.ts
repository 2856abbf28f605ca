// One tick of the train: inputs, the route, speed, and the scenery that follows from them.
import { clamp } from '../../math/portable';
import type { LogEvent, SettingEvent } from '../../session/events';
import type { Simulation } from '../../session/scenario';
import { secondsToTicks, TICK_SECONDS } from '../../session/time';
import { progressAt } from '../area-mix';
import type { AreaEvent } from '../events';
import { startScroller } from '../placement/scroller';
import { type AreaRow, type SideChoice, sidesOf } from '../scenery-tables';
import type { TrainContext, TrainEvent } from './content';
import { routeOf } from './route';

/** The share of the gap to the target speed that closes per second. */
const EASING = 1.5;
/** In m/s. Easing never quite reaches the target, so the speed snaps to it from this close. */
const SNAP_SPEED = 0.05;

export const NEVER_LEFT = 'never-left';

function easeSpeed(speed: number, target: number, acceleration: number): number {
  if (Math.abs(target - speed) <= Math.min(SNAP_SPEED, acceleration * TICK_SECONDS)) return target;
  return speed + clamp(EASING * (target - speed), -acceleration, acceleration) * TICK_SECONDS;
}

export function startTrain(context: TrainContext): Simulation {
  const { clock, header } = context;
  const { seed, config, content, limits, display } = header;
  const tables = content.scenery;
  const route = routeOf(config, tables);
  /** The cruising speed blends from `from` to the area's speed, or to `train.speed` if `to` is undefined. */
  let cruise = { from: 0, to: route.fill.speed, tick: 0, seconds: 0 };
  let speed = config.train.running ? cruiseSpeed() : 0;
  let travel = 0;
  let latest = { routeIndex: route.areas.indexOf(route.start), travel, tick: 0 };
  const work = { scans: 0, scenery: 0 };
  const scroller = startScroller({
    tables,
    seed,
    parallax: config.scenery,
    fillArea: route.fill,
    fillSpeed: cruiseSpeed(),
    travel,
    emit: context.emit,
  });

  function cruiseSpeed(): number {
    const to = cruise.to ?? context.config.train.speed;
    return to + (cruise.from - to) * (1 - progressAt(cruise, context.tick));
  }

  function changeArea(area: AreaRow, choice: SideChoice, trigger: AreaEvent['trigger']): void {
    const { tick } = context;
    const sides = sidesOf(area.side).filter((side) => sidesOf(choice).includes(side));
    if (sides.length === 0) return;
    scroller.changeArea(tick, area, sides, trigger);
    cruise = { from: cruiseSpeed(), to: area.speed, tick, seconds: area.transitionTime };
    latest = { routeIndex: route.areas.includes(area) ? route.areas.indexOf(area) : latest.routeIndex, travel, tick };
  }

  function followRoute(): void {
    const { trigger, distance, duration } = context.config.route;
    const isDue =
      (trigger === 'distance' && travel - latest.travel >= distance) ||
      (trigger === 'time' && context.tick - latest.tick >= secondsToTicks(duration));
    if (isDue) changeArea(route.areas[(latest.routeIndex + 1) % route.areas.length], 'both', trigger);
  }

  function takeInput(input: TrainEvent | SettingEvent): void {
    if (input.type === 'choose-area') {
      const area = tables.areas.find(({ name }) => name === input.area);
      if (area) changeArea(area, input.side, 'button');
    } else if (input.type === 'setting') {
      if (input.key === 'train.speed') cruise = { ...cruise, to: undefined, seconds: 0 };
      if (input.key.startsWith('scenery.')) scroller.setParallax(context.tick, context.config.scenery);
    }
  }

  if (route.start !== route.fill) changeArea(route.start, 'both', 'start');

  return {
    get pose() {
      return { travel, speed };
    },
    get distance() {
      return travel;
    },
    // A stopped train with no window and no duration would wait for ever.
    endReason: !config.train.running && display === null && limits.duration === null ? NEVER_LEFT : null,
    work,
    waiting: () => null,
    step(inputs: readonly LogEvent[]) {
      const startMs = clock.now();
      for (const input of inputs) takeInput(input as TrainEvent | SettingEvent);
      followRoute();
      const { running, acceleration } = context.config.train;
      speed = easeSpeed(speed, running ? cruiseSpeed() : 0, acceleration);
      travel += speed * TICK_SECONDS;
      scroller.advance(context.tick, travel);
      work.scenery += clock.now() - startMs;
    },
    dispose() {},
  };
}
