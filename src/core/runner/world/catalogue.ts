// The prefab catalogue: themes, and the compound shapes that the spawner places in each.
import { z } from 'zod';
import { PRIMITIVES, sizeSchema, vec3Schema } from './geometry';

export const CATALOGUE_FORMAT = 'outrider-catalogue';
export const CATALOGUE_VERSION = 1;

const colorSchema = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #aabbcc');

const partSchema = z.strictObject({
  name: z.string().min(1),
  shape: z.enum(PRIMITIVES),
  /** Its centre, in the prefab's own space. */
  position: vec3Schema,
  size: sizeSchema,
  /** Degrees about x, then z, then y. */
  rotation: vec3Schema.optional(),
  /** Facets round a sphere, cylinder or cone. */
  sides: z.int().min(3).max(32).optional(),
  /** Width of the top of a box or cylinder, as a share of its base. */
  taper: z.number().min(0.05).max(4).optional(),
  color: colorSchema,
  /** Drawn as if lit from within. */
  glow: z.boolean().optional(),
});

const prefabSchema = z.strictObject({
  name: z.string().min(1),
  parts: z.array(partSchema).min(1),
  /** Metres that its base lies below the ground. */
  sink: z.number().nonnegative().optional(),
  /** Metres that its base floats above the ground. */
  hover: z.number().nonnegative().optional(),
  /** The spawner turns it by up to this many degrees either way. */
  yawRange: z.number().min(0).max(180).optional(),
});

const themeSchema = z.strictObject({
  name: z.string().min(1),
  colors: z.strictObject({
    sky: colorSchema,
    fog: colorSchema,
    sun: colorSchema,
    track: colorSchema,
    land: colorSchema,
  }),
  prefabs: z.array(prefabSchema).min(1),
});

export const catalogueSchema = z.strictObject({
  format: z.literal(CATALOGUE_FORMAT),
  version: z.literal(CATALOGUE_VERSION),
  themes: z.array(themeSchema).min(1),
});

export type Part = z.infer<typeof partSchema>;
export type Prefab = z.infer<typeof prefabSchema>;
export type Theme = z.infer<typeof themeSchema>;
export type Catalogue = z.infer<typeof catalogueSchema>;
