// The four tables that describe a landscape. Lengths are in metres and times in seconds.
import { z } from 'zod';

export const SCENERY_FORMAT = 'outrider-scenery';
export const SCENERY_VERSION = 1;

/** 275 mph, in m/s. A lane's queue is full at this speed. */
export const TOP_SPEED = 123;

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];
export const sideChoiceSchema = z.enum(['both', ...SIDES]);
export type SideChoice = z.infer<typeof sideChoiceSchema>;

/** A `roof` is a prism whose ridge runs along the track; a `gable`'s ridge runs across it. */
const SHAPES = ['box', 'cylinder', 'cone', 'sphere', 'roof', 'gable'] as const;
export const PATTERNS = ['mottled', 'speckled', 'furrows', 'patchwork', 'paving', 'road', 'rails', 'waves'] as const;

const name = z.string().min(1).max(80);
const color = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #aabbcc');
const share = z.number().min(0).max(1);
const weight = z.number().min(0).max(1e6);
const gap = z.number().min(0).max(10_000);
const seconds = z.number().min(0).max(86_400);
const offset = z.number().min(-10_000).max(10_000);
const extent = z.number().min(0.01).max(10_000);
const laneNumber = z.int().min(0).max(31);
const laneNumbers = z.array(laneNumber).min(1);
const copies = z.int().min(0).max(100_000);

const laneSchema = z.strictObject({
  number: laneNumber,
  side: sideChoiceSchema.optional(),
  width: extent,
  length: z.number().min(20).max(100_000),
  /** How much of its length lies ahead of the traveller; half by default. */
  ahead: z.number().min(10).optional(),
  /** The height of its ground. */
  height: offset,
  /** Kept free at each edge. */
  margin: gap,
});

/** In a mesh's own space, x leads away from the track and y up. The origin is its pivot. */
const partSchema = z.strictObject({
  shape: z.enum(SHAPES),
  /** Its centre. */
  position: z.tuple([offset, offset, offset]),
  size: z.tuple([extent, extent, extent]),
  color,
  /** Degrees about x. */
  tilt: z.number().min(-180).max(180).optional(),
  sides: z.int().min(3).max(32).optional(),
  /** Width of the top of a box or cylinder, as a share of its base. */
  taper: z.number().min(0.05).max(1).optional(),
  /** Rows of windows on its walls: the width of a bay and the height of a storey. */
  windows: z.tuple([extent, extent]).optional(),
  glow: z.boolean().optional(),
});

const meshSchema = z.strictObject({ name, copies: copies.optional(), parts: z.array(partSchema).min(1).max(200) });

const itemSchema = z.strictObject({
  name,
  /** Copies of each mesh, unless the mesh sets its own. */
  copies,
  probability: weight,
  lanes: laneNumbers,
  spacing: gap,
  /** Up to this much is added to each spacing, at random. */
  extraSpacing: gap.optional(),
  /** The minimum and maximum time before a lane picks it again. */
  delay: z.tuple([seconds, seconds]),
  tintVariation: share.optional(),
  /** A copy is drawn smaller by up to this share, but still takes its full length of the lane. */
  sizeVariation: share.optional(),
  /** How far it may stray from its lane's centre line, as a share of the room there is; 1 by default. */
  scatter: share.optional(),
  meshes: z.array(meshSchema).min(1),
});

const textureSchema = z.strictObject({
  pattern: z.enum(PATTERNS).optional(),
  colors: z.tuple([color, color]).optional(),
  /** Overrides the pattern and its colours. */
  image: z
    .string()
    .max(2_000_000)
    .regex(/^data:image\/(png|jpeg);base64,[A-Za-z0-9+/]+=*$/, 'expected a base64 data: URL of a PNG or JPEG image')
    .optional(),
  /** The length after which it repeats. */
  size: extent.optional(),
});

const materialSchema = z.strictObject({
  name,
  texture: textureSchema.optional(),
  roughness: share,
  probability: weight,
  /** Where its own probability applies; every lane by default. */
  lanes: laneNumbers.optional(),
  duration: seconds.min(0.1),
  transitionTime: seconds,
});

const overrideSchema = z.strictObject({
  /** Every lane by default. */
  lanes: laneNumbers.optional(),
  /** A probability, or new values. */
  items: z
    .record(name, z.union([weight, z.strictObject({ probability: weight.optional(), spacing: gap.optional() })]))
    .optional(),
  /** Probabilities. */
  materials: z.record(name, weight).optional(),
});

const areaSchema = z.strictObject({
  name,
  side: sideChoiceSchema.optional(),
  transitionTime: seconds,
  speed: z.number().min(1).max(TOP_SPEED).optional(),
  maxQueue: z.int().min(1).max(100),
  colors: z.strictObject({ sky: color, fog: color, sun: color, land: color }).optional(),
  /** Later ones win. */
  overrides: z.array(overrideSchema),
});

const fourTables = z.strictObject({
  lanes: z.array(laneSchema).min(1),
  items: z.array(itemSchema).max(500),
  materials: z.array(materialSchema).min(1).max(128),
  areas: z.array(areaSchema).min(1).max(100),
});

/** The tables as a log's header stores them. */
export const tablesSchema = fourTables.extend({ name: z.string() });

const BUILT_IN_NAMES = ['train', 'runner'] as const;
export type BuiltInName = (typeof BUILT_IN_NAMES)[number];

export const sceneryFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(SCENERY_FORMAT),
  version: z.literal(SCENERY_VERSION),
  /** Built-in tables to add to. A row replaces the one with the same name or number. */
  extends: z.enum(BUILT_IN_NAMES).optional(),
  ...fourTables.partial().shape,
});

export type SceneryTables = z.infer<typeof tablesSchema>;
export type SceneryPart = z.infer<typeof partSchema>;
export type ItemRow = z.infer<typeof itemSchema>;
export type MaterialRow = z.infer<typeof materialSchema>;
export type AreaRow = z.infer<typeof areaSchema>;

export function sidesOf(choice: SideChoice = 'both'): readonly Side[] {
  return choice === 'both' ? SIDES : [choice];
}
