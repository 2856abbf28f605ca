// The scenario interface. The session loop, storage, playback and reports know a scenario only through these types.

import type { z } from 'zod';
import type { Measure } from '../analysis/measure';
import type { Sha256 } from './digest';
import type { EventKinds, LogEvent, Unstamped } from './events';
import type { SessionHeader } from './header';
import type { Offload } from './jobs';
import type { Timeline } from './replay/timeline';
import type { ScenarioResults } from './results';
import type { Config, SettingGroups } from './settings';
import type { Clock } from './time';

/** What moves on every tick, by column name. It is logged to three decimals. */
export type Pose = Readonly<Record<string, number>>;

/** What the host supplies to a session. */
export interface Services {
  clock: Clock;
  offload: Offload;
  /** Faster than the portable one. */
  createSha256?(): Sha256;
  /** Needed only where the content is a user's generator. The scenario decides what a call and its answer hold. */
  callGenerator?(call: unknown): Promise<unknown>;
}

export interface SimulationContext<C extends Config = Config, Content = unknown, E extends LogEvent = LogEvent>
  extends Services {
  readonly header: SessionHeader<C, Content>;
  /** The settings in force, live changes included. */
  readonly config: C;
  readonly tick: number;
  emit(event: Unstamped<E>): void;
}

/** Time spent inside ticks since the start, in milliseconds. The rest counts as physics. */
export interface WorkMs {
  scans: number;
  scenery: number;
}

export interface Simulation {
  readonly pose: Pose;
  /** Metres travelled; it never falls. */
  readonly distance: number;
  /** Set once the scenario's own rules end the session. */
  readonly endReason: string | null;
  readonly work: WorkMs;
  /** Null when the next tick can run. Otherwise it settles when the late worker's result is in. */
  waiting(): Promise<void> | null;
  step(inputs: readonly LogEvent[]): void;
  dispose(): void;
}

/** What there is to draw, built from events alone, so that a live session and a replay look the same. */
export interface Playback {
  apply(event: LogEvent): void;
  /** Plain JSON, for a keyframe. A replay restores one many times, so later events must leave it as it is. */
  snapshot(): unknown;
  restore(snapshot: unknown): void;
}

export interface Scenario<C extends Config = Config, Content = unknown> {
  name: string;
  /** Raised whenever the same config, seed and inputs would give another digest. */
  simulationVersion: number;
  /** Which of the log's two digests identifies a session: that of its simulation events, or of its scenery events. */
  digestOf: 'simulation' | 'scenery';
  engines: Record<string, string>;
  settings: SettingGroups;
  /** For a scenario whose content can declare settings: the scenario's and the content's together. */
  settingsWith?(content: Content): SettingGroups;
  contentSchema: z.ZodType<Content>;
  defaultContent(): Content;
  /** Its own events, beside those of every session. */
  events: EventKinds;
  poseColumns: readonly string[];
  timeline: Timeline;
  /** What a sweep estimates from its summaries. */
  measures: readonly Measure[];
  /** Throws an InputError for settings that cannot work together; returns warnings about those that work badly. */
  review(config: C, content: Content): string[];
  /** Builds the world and emits the events of tick 0. */
  start(context: SimulationContext<C, Content>): Promise<Simulation>;
  createPlayback(header: SessionHeader<C, Content>): Playback;
  createResults(header: SessionHeader<C, Content>): ScenarioResults;
}

/** A scenario's settings, with those that its content declares. */
export function settingsWith(scenario: Scenario, content: unknown): SettingGroups {
  return scenario.settingsWith?.(content) ?? scenario.settings;
}
