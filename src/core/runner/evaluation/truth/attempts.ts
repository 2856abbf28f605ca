// How often a person tried each stretch, and how often they failed.
import { sum } from '../../../analysis/statistics';
import { lowerBound } from '../../../math/lower-bound';
import { withSetting } from '../../../session/config';
import { canonicalJson, hashJson } from '../../../session/digest';
import type { ChunkEvent, LogEvent, SessionEvent } from '../../../session/events';
import type { RunnerHeader } from '../../model/content';
import type { RunnerEvent } from '../../model/events';
import { abilitySettings, type PlayerSettings } from '../../model/settings';
import { removedInTime, type StretchResult } from './stretch-result';

export interface Attempts {
  attempts: number;
  /** Those that ended in a fall, a fatal touch or a skip. */
  failures: number;
}

/** A time in which the player was not moved, and its settings did not change. Places are along the track. */
interface Life {
  player: PlayerSettings;
  startTick: number;
  /** Null until a pose shows it. */
  from: number | null;
  /** It began at the start or at a respawn, so it is an attempt at a stretch that it began inside. */
  isFresh: boolean;
  /** The farthest place stood on, or else where it failed. */
  to: number;
  hasFailed: boolean;
}

export interface AttemptLog {
  apply(event: LogEvent): void;
  /** Only of the stretches that a person tried as they were generated, with the settings that they were judged for. */
  at(stretches: readonly StretchResult[]): Map<StretchResult, Attempts>;
}

const abilitiesOf = (player: PlayerSettings): string => canonicalJson(abilitySettings(player));

/** Equal for stretches of any sessions or levels that have the same content in the same place, for the same player. */
export function stretchFingerprint({ stretch, config }: StretchResult): string {
  const objects = stretch.objects.map(({ id, ...obstacle }) => canonicalJson(obstacle)).sort();
  // The ground's area and moments do not depend on how tiles have cut it up.
  const ground = [0, 1, 2].map((moment) =>
    sum(
      stretch.ground.map(({ x, z }) => {
        const arm = [2, x[0] + x[1], z[0] + z[1] - 2 * stretch.zStart][moment] / 2;
        return arm * (x[1] - x[0]) * (z[1] - z[0]);
      }),
    ),
  );
  const facts = [stretch.zStart, stretch.zEnd, objects, ground.map((value) => Math.round(100 * value) || 0)];
  return hashJson([...facts, abilitiesOf(config.player)]).slice(0, 20);
}

export function createAttemptLog(header: RunnerHeader): AttemptLog {
  let { config } = header;
  const lives: Life[] = [];
  let life: Life | null = null;

  function begin(startTick: number, from: number | null, isFresh: boolean): void {
    const { player } = config;
    life = player.driver === 'keyboard' ? { player, startTick, from, isFresh, to: -Infinity, hasFailed: false } : null;
    if (life) lives.push(life);
  }

  function addPoses({ firstTick, poses: { playerZ, grounded } }: ChunkEvent): void {
    if (!life) return;
    // A second's events come before its poses, so the first rows may be of an earlier life.
    for (let row = Math.max(0, life.startTick + 1 - firstTick); row < playerZ.length; row++) {
      life.from ??= playerZ[row];
      if (grounded[row]) life.to = Math.max(life.to, playerZ[row]);
    }
  }

  function apply(event: RunnerEvent | SessionEvent): void {
    if (event.type === 'chunk') addPoses(event);
    else if (event.type === 'fall' || event.type === 'stall') {
      const [where, next] =
        event.type === 'fall' ? [event.hit?.position ?? event.from, event.respawnAt] : [event.from, event.to];
      if (life) Object.assign(life, { to: where[2], hasFailed: true });
      if (next) begin(event.tick, next[2], event.type === 'fall');
      else life = null;
    } else if (event.type === 'setting' && event.key.startsWith('player.')) {
      config = withSetting(config, event.key, event.value);
      begin(event.tick, null, false);
    } else if (event.type === 'end' && event.reason === 'course-end' && life && life.to > -Infinity) life.to = Infinity;
  }

  function at(stretches: readonly StretchResult[]): Map<StretchResult, Attempts> {
    const counts = new Map<StretchResult, Attempts>();
    for (const { player, from, isFresh, to, hasFailed } of lives) {
      if (from === null) continue;
      const abilities = abilitiesOf(player);
      const count = (finding: StretchResult, failed: number): void => {
        if (removedInTime(finding).length > 0 || abilitiesOf(finding.config.player) !== abilities) return;
        const { attempts = 0, failures = 0 } = counts.get(finding) ?? {};
        counts.set(finding, { attempts: attempts + 1, failures: failures + failed });
      };
      let index = lowerBound(stretches, ({ stretch }) => (isFresh ? stretch.zEnd : stretch.zStart) >= from);
      for (; stretches[index]?.stretch.zEnd < to; index++) count(stretches[index], 0);
      const last = stretches[index];
      if (hasFailed && last && to >= last.stretch.zStart - last.stretch.runUp) count(last, 1);
    }
    return counts;
  }

  begin(0, -Infinity, true);
  return { apply: (event) => apply(event as RunnerEvent | SessionEvent), at };
}
