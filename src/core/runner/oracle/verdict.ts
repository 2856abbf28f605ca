// What the oracle is asked, and what it answers.
import { z } from 'zod';
import { type Interval, vec3Schema } from '../model/geometry';
import type { PlayerSettings, RunnerConfig } from '../model/settings';
import type { Shape, ShapeLibrary } from '../model/shapes';
import type { Stretch } from '../model/stretches';

/** Raised whenever a stretch could get another verdict, so that stored verdicts are computed again. */
export const ORACLE_VERSION = 1;

export const SCOPES = ['corridor', 'track'] as const;
export type Scope = (typeof SCOPES)[number];

export const VERDICTS = ['passable', 'impassable', 'undecided'] as const;
export type Verdict = (typeof VERDICTS)[number];

const witnessSchema = z.object({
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
  /** Physics steps spent on it. */
  steps: z.int(),
});

export type Witness = z.infer<typeof witnessSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type Rulings = Record<Scope, Ruling>;

/** Plain data, so that it can be sent to a worker. */
export interface Question {
  stretch: Stretch;
  player: PlayerSettings;
  /** The scanned corridor's left and right edges. */
  corridorX: Interval;
  /** The shapes of the stretch's objects. */
  shapes: ShapeLibrary;
}

export function corridorEdges({ centerX, width }: RunnerConfig['scanner']): Interval {
  return [centerX - width / 2, centerX + width / 2];
}

export function questionAbout(stretch: Stretch, { player, scanner }: RunnerConfig, library: ShapeLibrary): Question {
  return {
    stretch,
    player,
    corridorX: corridorEdges(scanner),
    shapes: new Map(stretch.objects.map(({ shape }) => [shape, library.get(shape) as Shape])),
  };
}

/** The same question once some objects are gone. */
export function withoutObjects(question: Question, ids: readonly string[]): Question {
  const { stretch } = question;
  return { ...question, stretch: { ...stretch, objects: stretch.objects.filter(({ id }) => !ids.includes(id)) } };
}

/** Where the body's centre may be. The low end exceeds the high if the body does not fit. */
export function centerRange({ stretch, player, corridorX }: Question, scope: Scope): Interval {
  return scope === 'track' ? stretch.trackX : [corridorX[0] + player.radius, corridorX[1] - player.radius];
}

export type Standing = Verdict | 'pending';
