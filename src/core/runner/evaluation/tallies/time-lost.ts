// Time that the player lost. The simulation logs it with each stall and skip, but never moves a human player,
// so the time that a person was stuck without skipping is worked out here, from the poses.
import type { ChunkEvent, SessionEvent } from '../../../session/events';
import { secondsToTicks, ticksToSeconds } from '../../../session/time';
import { MIN_GAIN, STALL_TICKS } from '../../engine/player/stall-limits';
import type { RunnerHeader } from '../../model/content';
import { KEY, type RunnerEvent, type StallEvent } from '../../model/events';
import type { Vec3 } from '../../model/geometry';

/** Holding the run key this long without gaining ground shows that a person is stuck, and not resting. */
const MIN_PUSH_TICKS = secondsToTicks(1);
/** A contact comes up to this long before the last ground that is gained against the obstacle. */
const CONTACT_LEAD_TICKS = secondsToTicks(0.5);

/** A time without gaining ground. `tick` and `position` are those of its start. */
export interface StuckPeriod {
  kind: 'stuck';
  tick: number;
  position: Vec3;
  secondsLost: number;
}

export interface TimeLost {
  /** The last may be unfinished. It is dropped if the person then skips, since the skip logs that time. */
  stuckPeriods(): StuckPeriod[];
  /** The part of a stall's time that has not been counted already. Call it before `apply` is given the event. */
  ofStall(event: StallEvent): number;
  apply(event: RunnerEvent | SessionEvent): void;
}

export function createTimeLost({ config: { player } }: RunnerHeader): TimeLost {
  const ended: StuckPeriod[] = [];
  /** Events come before the poses of their second, so they wait for those. */
  const waiting: (RunnerEvent | SessionEvent)[] = [];
  let isPerson = player.driver === 'keyboard';
  let farthest: Vec3 = [0, 0, -Infinity];
  let [startTick, lastTick, pushTicks, countedUntil] = [0, 0, 0, 0];
  let incidentTick = -Infinity;

  function current(): StuckPeriod[] {
    const wasHindered = pushTicks >= MIN_PUSH_TICKS || incidentTick >= startTick - CONTACT_LEAD_TICKS;
    if (!isPerson || !wasHindered || lastTick - startTick < STALL_TICKS) return [];
    return [{ kind: 'stuck', tick: startTick, position: farthest, secondsLost: ticksToSeconds(lastTick - startTick) }];
  }

  function restart(): void {
    [startTick, pushTicks] = [lastTick, 0];
  }

  function endPeriod(): void {
    for (const period of current()) {
      ended.push(period);
      countedUntil = Math.max(countedUntil, lastTick);
    }
    restart();
  }

  function take(event: RunnerEvent | SessionEvent): void {
    if (event.type === 'contact' || event.type === 'fall') incidentTick = event.tick;
    else if (event.type === 'stall') restart();
    else if (event.type === 'setting' && isPerson !== (event.value === 'keyboard')) {
      endPeriod();
      isPerson = !isPerson;
    }
  }

  function addPoses({ firstTick, poses: { playerX, playerY, playerZ, keys } }: ChunkEvent): void {
    for (let row = 0; row < playerZ.length; row++) {
      lastTick = firstTick + row;
      while (waiting.length > 0 && waiting[0].tick <= lastTick) take(waiting.shift() as RunnerEvent);
      if (keys[row] & KEY.run) pushTicks++;
      // As in the referee, moving forward below the track is not progress.
      if (playerY[row] <= -player.radius || playerZ[row] < farthest[2] + MIN_GAIN) continue;
      if (isPerson) endPeriod();
      farthest = [playerX[row], playerY[row], playerZ[row]];
    }
  }

  return {
    stuckPeriods: () => [...ended, ...current()],
    ofStall: ({ tick, secondsLost }) => Math.min(secondsLost, ticksToSeconds(tick - countedUntil)),
    apply(event) {
      const { type } = event;
      if (type === 'chunk') addPoses(event);
      if (type === 'stall') countedUntil = event.tick;
      const changesDriver = type === 'setting' && event.key === 'player.driver';
      if (type === 'contact' || type === 'fall' || type === 'stall' || changesDriver) waiting.push(event);
    },
  };
}
