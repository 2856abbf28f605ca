// The scenery's events, both in the train and beside the runner.
//
// `travel` is the distance that the train or player has covered. Each lane has an odometer, and an object's position is
// an odometer reading: its pivot lies (position − odometer) metres ahead of the traveller.
import { z } from 'zod';
import { type EventKinds, type EventOf, eventSchema } from '../session/events';
import { SIDES } from './scenery-tables';

/** `ago` is the number of ticks before the event's own. Moves of the initial fill date from before tick 0. */
export type Move =
  | [kind: 'pick', ago: number, lane: number, object: number]
  /** `across` is the pivot's distance outward from the lane's centre line. */
  | [kind: 'enter', ago: number, lane: number, object: number, position: number, across: number]
  | [kind: 'exit', ago: number, lane: number, object: number]
  /** The lane picked nothing because copies ran out. Logged once, until it picks again. */
  | [kind: 'dry', ago: number, lane: number]
  | [kind: 'ground', ago: number, lane: number, material: number];

const MOVE_LENGTHS = { pick: 4, enter: 6, exit: 4, dry: 3, ground: 4 };

// One tuple rather than a union of five, which would be several times slower to read.
const moveSchema = z
  .tuple([z.enum(['pick', 'enter', 'exit', 'dry', 'ground']), z.int().nonnegative(), z.int()], z.number())
  .refine((move) => move.length === MOVE_LENGTHS[move[0]], 'expected as many values as its kind has');

/** What happened in the lanes since the last such event, in order. */
const movesEvent = eventSchema('scenery', {
  travel: z.number(),
  moves: z.array(moveSchema as z.ZodType as z.ZodType<Move>),
});

/** From now on, a lane's odometer reads `odometer` + `factor` × the travel since. Lanes run from left to right. */
const paceEvent = eventSchema('scenery-pace', {
  travel: z.number(),
  odometers: z.array(z.number()),
  factors: z.array(z.number()),
});

const areaEvent = eventSchema('scenery-area', {
  travel: z.number(),
  area: z.string(),
  sides: z.array(z.enum(SIDES)),
  /** How long the blend takes. */
  seconds: z.number().nonnegative(),
  trigger: z.enum(['fill', 'start', 'distance', 'time', 'button', 'theme']),
});

export const SCENERY_EVENTS = {
  scenery: { role: 'scenery', schema: movesEvent },
  'scenery-pace': { role: 'scenery', schema: paceEvent },
  'scenery-area': { role: 'scenery', schema: areaEvent },
} satisfies EventKinds;

export type SceneryEvent = EventOf<typeof SCENERY_EVENTS>;
export type MovesEvent = z.infer<typeof movesEvent>;
export type PaceEvent = z.infer<typeof paceEvent>;
export type AreaEvent = z.infer<typeof areaEvent>;
export type Pace = Pick<PaceEvent, 'travel' | 'odometers' | 'factors'>;

export function odometerAt(pace: Pace, laneIndex: number, travel: number): number {
  return pace.odometers[laneIndex] + pace.factors[laneIndex] * (travel - pace.travel);
}
