// Settings and limits that cannot do what a user who sets them expects.
import { formatValue } from '../../../analysis/format';
import type { RunnerContent } from '../content';
import { courseExtent } from '../course';
import type { RunnerConfig } from '.';

/** These still act when the rest of their group does not. */
const ALWAYS_USED = ['spawner.keepBehind', 'aerial.enabled', 'aerial.offset', 'ground.enabled', 'ground.lookAhead'];
/** Metres. The player starts and finishes about 2 m inside a course's ends. */
const END_MARGIN = 4;

/** Why a setting has no effect, as a clause; null if it may have one. */
export function whyUnused(key: string, config: RunnerConfig, { source }: RunnerContent): string | null {
  if (ALWAYS_USED.includes(key)) return null;
  const [group] = key.split('.');
  if (source.kind === 'course' && (group === 'spawner' || group === 'faults' || key === 'terrain.xRange')) {
    return 'the course is fixed';
  }
  if (source.kind !== 'spawner' && (group === 'platforming' || key === 'terrain.generator')) {
    return `the ${source.kind} replaces the built-in generators`;
  }
  const builtIn = config.terrain.generator;
  if (source.kind === 'spawner' && (group === 'spawner' || group === 'platforming') && group !== builtIn) {
    return `terrain.generator is ${builtIn}`;
  }
  if (source.kind === 'generator' && group === 'spawner') return 'the generator replaces the spawner';
  if (source.kind !== 'generator' && group === 'generator') return 'no generator is in use';
  if ((group === 'aerial' || group === 'ground') && !config[group].enabled) return `the ${group} agent is off`;
  if (group === 'faults' && key !== 'faults.rate' && config.faults.rate === 0) return 'faults.rate is 0';
  if (key === 'difficulty.timingError' && !config.difficulty.enabled) return 'difficulty.enabled is false';
  if (group === 'difficulty' && !config.oracle.enabled) return 'the oracle is off';
  return null;
}

/** A warning if a run must end before its course does. */
export function courseCutShort(
  { distance, duration }: Record<'distance' | 'duration', number | null>,
  { player }: RunnerConfig,
  { source }: RunnerContent,
): string | null {
  if (source.kind !== 'course') return null;
  const [start, end] = courseExtent(source.course, 'z');
  const rest = `before the end of the ${formatValue(end - start, 'm', 0)} course, so the rest may go unmeasured`;
  const needed = end - start - END_MARGIN;
  if (distance !== null && distance < needed) return `The distance of ${distance} m stops runs ${rest}.`;
  if (duration !== null && duration * player.runSpeed < needed)
    return `The duration of ${duration} s stops runs ${rest}.`;
  return null;
}
