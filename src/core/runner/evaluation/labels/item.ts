// A stretch to be labelled: its layout, and the flags and verdicts that blind labelling hides.

import { z } from 'zod';
import { VISIBILITIES } from '../../detectors/detector';
import { PAPER_DETECTORS } from '../../model/events';
import { groundRectSchema, intervalSchema, worldObjectSchema } from '../../model/geometry';
import { scorerNameSchema } from '../../model/plug-in-info';
import type { PlayerSettings } from '../../model/settings';
import { PLAYER_SETTINGS } from '../../model/settings/player';
import type { Stretch } from '../../model/stretches';
import { corridorEdges } from '../../oracle/question';
import { SCOPES, VERDICTS } from '../../oracle/verdict';
import { wasScanned } from '../truth/flags';
import { type Coverage, isPaperRow } from '../truth/scoreboard';
import { type StretchResult, verdictOf } from '../truth/stretch-result';

const sceneSchema = z.object({ ground: z.array(groundRectSchema), objects: z.array(worldObjectSchema) });

const stretchSchema: z.ZodType<Stretch> = z.object({
  id: z.string().min(1),
  zStart: z.number(),
  zEnd: z.number(),
  trackX: intervalSchema,
  runUp: z.number().positive(),
  runOut: z.number().positive(),
  startY: z.number().optional(),
  endsAtCut: z.boolean().optional(),
  ...sceneSchema.shape,
  hasGap: z.boolean(),
  ahead: sceneSchema.optional(),
});

/** A setting that is newer than a label set takes its default. */
const playerShape = Object.fromEntries(
  Object.entries(PLAYER_SETTINGS.player).map(([key, setting]) => [
    key,
    (setting.schema as z.ZodType).default(setting.default),
  ]),
);

/** All that is needed to draw it and to play it. */
const layoutSchema = z.object({
  session: z.string().min(1),
  stretch: stretchSchema,
  /** The stretches before it, if a leap from them could matter. */
  approach: z.array(stretchSchema).optional(),
  theme: z.string(),
  player: z.object(playerShape) as unknown as z.ZodType<PlayerSettings>,
  corridorX: intervalSchema,
});

export const detectorNameSchema = scorerNameSchema.refine((name) => !isPaperRow(name));

export const itemSchema = layoutSchema.extend({
  flaggedBy: z.array(z.enum(PAPER_DETECTORS)),
  sight: z.record(z.enum(PAPER_DETECTORS), z.enum(VISIBILITIES)),
  flags: z.record(detectorNameSchema, z.partialRecord(z.enum(SCOPES), z.boolean())).default({}),
  /** How many blockage records it has. */
  records: z.int().nonnegative(),
  oracle: z.record(z.enum(SCOPES), z.enum([...VERDICTS, 'pending'])),
});

export type StretchLayout = z.infer<typeof layoutSchema>;
export type LabelItem = z.infer<typeof itemSchema>;

export const STRATA = ['flagged', 'unflagged'] as const;
export type Stratum = (typeof STRATA)[number];

/** Stretches that can be labelled, and the population that they represent. */
export interface SamplingPool extends Coverage {
  items: LabelItem[];
  /** How many stretches of each stratum they were drawn from. */
  population: Record<Stratum, number>;
  seed: number;
}

/** By the paper's five alone. Null for a stretch that no agent had reached when the session ended. */
export function stratumOf(item: LabelItem): Stratum | null {
  if (item.flaggedBy.length > 0) return 'flagged';
  return wasScanned(item) ? 'unflagged' : null;
}

export function countStrata(items: readonly LabelItem[]): Record<Stratum, number> {
  const [flagged, unflagged] = STRATA.map((stratum) => items.filter((item) => stratumOf(item) === stratum).length);
  return { flagged, unflagged };
}

export function layoutOf({ session, stretch, approach, theme, player, corridorX }: LabelItem): StretchLayout {
  return { session, stretch, ...(approach && { approach }), theme, player, corridorX };
}

export function itemOf(session: string, finding: StretchResult, approach: Stretch[] = []): LabelItem {
  const { stretch, theme, config, flaggedBy, sight, flags, records } = finding;
  return {
    session,
    stretch,
    ...(approach.length > 0 && { approach }),
    theme,
    player: config.player,
    corridorX: corridorEdges(config.scanner),
    flaggedBy,
    sight,
    flags,
    records: records.length,
    oracle: { corridor: verdictOf(finding, 'corridor'), track: verdictOf(finding, 'track') },
  };
}
