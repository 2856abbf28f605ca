// The prefab catalogue: themes, and the compound shapes that the spawner places in each.
import { z } from 'zod';
import { PRIMITIVES, sizeSchema, vec3Schema } from './geometry';

export const CATALOGUE_FORMAT = 'outrider-catalogue';
export const CATALOGUE_VERSION = 1;

export const colorSchema = z.string().regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #aabbcc');

export const partSchema = z.strictObject({
  name: z.string().min(1),
  shape: z.enum(PRIMITIVES),
  /** Its centre, in the prefab's own space. */
  position: vec3Schema,
  size: sizeSchema,
  /** Degrees about x, then z, then y. */
  rotation: vec3Schema.optional(),
  /** Facets around a sphere, cylinder or cone. */
  sides: z.int().min(3).max(32).optional(),
  /** Width of the top of a box or cylinder, as a share of its base. */
  taper: z.number().min(0.05).max(4).optional(),
  color: colorSchema,
  /** Drawn as if lit from within. */
  glow: z.boolean().optional(),
});

export const COLLIDERS = ['hull', 'box', 'mesh'] as const;

const meshSchema = z
  .strictObject({
    name: z.string(),
    color: colorSchema,
    vertices: z.array(z.number()),
    indices: z.array(z.int().nonnegative()).min(3),
  })
  .refine(
    ({ vertices, indices }) => indices.length % 3 === 0 && indices.every((index) => 3 * index + 2 < vertices.length),
    'expected whole triangles of its own vertices',
  );

/** A glTF model as plain triangles in Outrider's axes, so that a log needs no model file. */
const modelSchema = z.strictObject({
  file: z.string(),
  /** With `box`, the prefab's one part collides. With `hull`, `hulls` do. With `mesh`, `meshes` do. */
  collider: z.enum(COLLIDERS),
  /** What is drawn. */
  meshes: z.array(meshSchema).min(1),
  hulls: z.array(meshSchema),
});

export const prefabSchema = z.strictObject({
  name: z.string().min(1),
  parts: z.array(partSchema),
  model: modelSchema.optional(),
  /** Metres that its base lies below the ground. */
  sink: z.number().nonnegative().optional(),
  /** Metres that its base floats above the ground. */
  hover: z.number().nonnegative().optional(),
  /** The spawner turns it by up to this many degrees either way. */
  yawRange: z.number().min(0).max(180).optional(),
});

export const themeSchema = z.strictObject({
  name: z.string().min(1),
  colors: z.strictObject({
    sky: colorSchema,
    fog: colorSchema,
    sun: colorSchema,
    track: colorSchema,
    land: colorSchema,
  }),
  prefabs: z
    .array(prefabSchema.refine(({ parts, model }) => parts.length > 0 || model, 'expected parts or a model'))
    .min(1),
});

/** A relative path that cannot leave its folder on any operating system. */
const innerPathSchema = z
  .string()
  .refine(
    (path) => path.split('/').every((step) => /^[^\\:\0]+$/.test(step) && !/^[. ]+$/.test(step)),
    'expected a path within a folder',
  );

/** A catalogue with its defaults filled in, as a log stores it. */
export const catalogueSchema = z.strictObject({
  format: z.literal(CATALOGUE_FORMAT),
  version: z.literal(CATALOGUE_VERSION),
  themes: z.array(themeSchema).min(1),
  /** The name of the user's file; absent from the built-in catalogue. */
  file: z.string().optional(),
  /** The files that its models were read from, relative to it. */
  files: z.array(z.strictObject({ path: innerPathSchema, sha256: z.string() })).optional(),
  /** The shapes of a glTF level's obstacles, by name. The spawner never places them. */
  levelMeshes: z.array(meshSchema.safeExtend({ enclosure: z.enum(['convex', 'closed', 'open']) })).optional(),
});

export type Part = z.infer<typeof partSchema>;
export type ModelMesh = z.infer<typeof meshSchema>;
export type Prefab = z.infer<typeof prefabSchema>;
export type Theme = z.infer<typeof themeSchema>;
export type Catalogue = z.infer<typeof catalogueSchema>;
export type LevelMesh = NonNullable<Catalogue['levelMeshes']>[number];

/** `catalogue` with the level meshes of `other` in place of its own. */
export function withLevelMeshes(
  { levelMeshes: _, ...catalogue }: Catalogue,
  other?: Pick<Catalogue, 'levelMeshes'>,
): Catalogue {
  return other?.levelMeshes?.length ? { ...catalogue, levelMeshes: other.levelMeshes } : catalogue;
}
