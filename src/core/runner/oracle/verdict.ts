// What the oracle answers.
import { z } from 'zod';
import { vec3Schema } from '../model/geometry';

/** Raised whenever a stretch could get another verdict, so that stored verdicts are computed again. */
export const ORACLE_VERSION = 2;

export const SCOPES = ['corridor', 'track'] as const;
export type Scope = (typeof SCOPES)[number];

export function byScope<Value>(make: (scope: Scope) => Value): Record<Scope, Value> {
  return { corridor: make('corridor'), track: make('track') };
}

export const VERDICTS = ['passable', 'impassable', 'undecided'] as const;
export type Verdict = (typeof VERDICTS)[number];
export type VerdictOrPending = Verdict | 'pending';

export const witnessSchema = z.object({
  /** The feet, at rest. */
  start: vec3Schema,
  /** Keys held, and for how many ticks. */
  keys: z.array(z.tuple([z.int(), z.int().positive()])),
  /** The feet after each tick, as x, y, z in turn: enough to draw it without the physics. */
  path: z.array(z.number()),
});

export const rulingSchema = z.object({
  verdict: z.enum(VERDICTS),
  /** Only for `passable`. */
  witness: witnessSchema.nullable(),
  /** The search's work, in physics steps. */
  steps: z.int(),
  /** For `impassable`, a z beyond which the player cannot stand. For `undecided`, where the best attempt last stood. */
  stoppedAt: z.number().nullable().default(null),
  /** Only for `undecided`: why, in a sentence. */
  reason: z.string().nullable().default(null),
});

export type Witness = z.infer<typeof witnessSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type Rulings = Record<Scope, Ruling>;
