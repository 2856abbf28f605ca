// Line 1 of session.jsonl: all that is needed to repeat the session or to draw it.
import { z } from 'zod';
import { participantSchema } from './participant';
import type { Config } from './settings';

export const SESSION_FORMAT = 'outrider-session';
export const SESSION_VERSION = 1;
export const MAX_SEED = 0xffff_ffff;

export const seedSchema = z.int().min(0).max(MAX_SEED);

/** The session ends at whichever comes first; null is no limit. Metres and seconds. */
export const limitsSchema = z.object({
  distance: z.number().positive().nullable(),
  duration: z.number().positive().nullable(),
});

const hardwareSchema = z.object({
  cpu: z.string(),
  cores: z.int(),
  memoryGiB: z.number(),
  os: z.string(),
  runtime: z.string(),
});

export const displaySchema = z.object({
  /** The WebGL renderer's name; null without WebGL. */
  renderer: z.string().nullable(),
  software: z.boolean(),
  refreshHz: z.number().positive(),
  /** The game view's drawing buffer at the start, in pixels. */
  width: z.int(),
  height: z.int(),
  quality: z.string(),
  browser: z.string(),
});

export const headerSchema = z.object({
  format: z.literal(SESSION_FORMAT),
  version: z.literal(SESSION_VERSION),
  sessionId: z.string().min(1),
  scenario: z.string(),
  appVersion: z.string(),
  simulationVersion: z.int(),
  engines: z.record(z.string(), z.string()),
  startedAt: z.iso.datetime(),
  preset: z.string(),
  seed: seedSchema,
  limits: limitsSchema,
  /** Only in a session that a participant played. */
  participant: participantSchema.optional(),
  config: z.looseObject({ scenario: z.string() }),
  /** What the scenario is made of: for the runner, the prefab shapes and the tile source. */
  content: z.unknown(),
  hardware: hardwareSchema,
  /** Null for a headless session, which has tick cost but no frames. */
  display: displaySchema.nullable(),
});

export type Limits = z.infer<typeof limitsSchema>;
export type Hardware = z.infer<typeof hardwareSchema>;
export type Display = z.infer<typeof displaySchema>;

export type SessionHeader<C extends Config = Config, Content = unknown> = Omit<
  z.infer<typeof headerSchema>,
  'config' | 'content'
> & { config: C; content: Content };

/** What to run. */
export type SessionPlan<C extends Config = Config, Content = unknown> = Pick<
  SessionHeader<C, Content>,
  'preset' | 'seed' | 'limits' | 'config' | 'content' | 'participant'
>;

/** Where and when it runs. */
export type SessionOrigin = Pick<SessionHeader, 'sessionId' | 'appVersion' | 'startedAt' | 'hardware' | 'display'>;
