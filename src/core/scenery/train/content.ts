// A train session's content, and the events that it adds to the scenery's.
import { z } from 'zod';
import { type EventKinds, type EventOf, eventSchema } from '../../session/events';
import type { SessionHeader } from '../../session/header';
import type { SimulationContext } from '../../session/scenario';
import { SCENERY_EVENTS } from '../events';
import { sideChoiceSchema, tablesSchema } from '../scenery-tables';
import type { TrainConfig } from './settings';

export const trainContentSchema = z.object({ scenery: tablesSchema });

export const TRAIN_EVENTS = {
  /** The user asked for an area. */
  'choose-area': { role: 'input', schema: eventSchema('choose-area', { area: z.string(), side: sideChoiceSchema }) },
  ...SCENERY_EVENTS,
} satisfies EventKinds;

/** In metres and m/s. */
export const TRAIN_POSE_COLUMNS = ['travel', 'speed'] as const;

export type TrainEvent = EventOf<typeof TRAIN_EVENTS>;
export type TrainContent = z.infer<typeof trainContentSchema>;
export type TrainHeader = SessionHeader<TrainConfig, TrainContent>;
export type TrainContext = SimulationContext<TrainConfig, TrainContent, TrainEvent>;
