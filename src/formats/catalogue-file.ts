// Reads a user's prefab catalogue and its models.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { formatNumber } from '../core/analysis/format';
import { checkFormat, InputError, parseOrExplain, quote } from '../core/input-error';
import { respell } from '../core/respell';
import {
  CATALOGUE_FORMAT,
  CATALOGUE_VERSION,
  type Catalogue,
  COLLIDERS,
  colorSchema,
  type Prefab,
  partSchema,
  prefabSchema,
  type Theme,
  themeSchema,
} from '../core/runner/model/catalogue';
import { CATALOGUE_LIMITS } from '../core/runner/model/catalogue-limits';
import { builtInCatalogue } from '../core/runner/model/content';
import { PRIMITIVE_COLOR, RESERVED_SHAPE_NAMES } from '../core/runner/model/shapes';
import { outsideFolder, pathWithin, type ReadInFolder } from './folder';
import { parseUserFile } from './user-file';

const offset = z.number().min(-10_000).max(10_000);
const length = z.number().min(0.001).max(10_000);

const partFileSchema = partSchema.extend({
  name: z.string().min(1).optional(),
  position: z.tuple([offset, offset, offset]).default([0, 0, 0]),
  size: z.tuple([length, length, length]),
  color: colorSchema.default(PRIMITIVE_COLOR),
});

const prefabFileSchema = prefabSchema.extend({
  parts: z.array(partFileSchema).min(1).max(CATALOGUE_LIMITS.parts).optional(),
  model: z.string().optional().describe("A glTF or GLB file within the catalogue's folder, in place of parts."),
  collider: z.enum(COLLIDERS).optional().describe('For a model. The default is hull.'),
  scale: z.number().positive().optional().describe('For a model: metres to one of its units.'),
});

/** A catalogue as users write it. */
export const catalogueFileSchema = z.strictObject({
  $schema: z.string().optional(),
  format: z.literal(CATALOGUE_FORMAT),
  version: z.literal(CATALOGUE_VERSION),
  description: z.string().optional(),
  themes: z
    .array(
      themeSchema.extend({
        colors: themeSchema.shape.colors.partial().default({}),
        prefabs: z.array(prefabFileSchema).min(1),
      }),
    )
    .min(1),
});

type CatalogueFile = z.infer<typeof catalogueFileSchema>;

export interface OpenedCatalogue {
  catalogue: Catalogue;
  /** Warnings, such as a missing texture. */
  notes: string[];
  /** The bytes of each of `catalogue.files`. */
  modelFiles: Uint8Array[];
}

function checkNames({ themes }: CatalogueFile, fileName: string): void {
  const prefabs = themes.flatMap((theme) => theme.prefabs);
  if (prefabs.length > CATALOGUE_LIMITS.prefabs) {
    throw new InputError(`${fileName}: found ${prefabs.length} prefabs, expected at most ${CATALOGUE_LIMITS.prefabs}.`);
  }
  const lists = {
    theme: themes.map(({ name }) => name),
    shape: [...RESERVED_SHAPE_NAMES, ...prefabs.map(({ name }) => name)],
  };
  for (const [what, names] of Object.entries(lists)) {
    const twice = names.find((name, i) => names.indexOf(name) < i);
    if (twice)
      throw new InputError(`${fileName}: found a second ${what} named ${quote(twice)}, expected each name once.`);
  }
}

async function readPrefab(
  { parts, model, collider, scale, ...placing }: z.infer<typeof prefabFileSchema>,
  read: ReadInFolder,
  note: (text: string) => void,
): Promise<Prefab> {
  if (model === undefined) {
    if (!parts) throw new InputError('Found neither parts nor a model, expected one of them.');
    if (collider || scale) throw new InputError('Found a collider or scale, expected those only with a model.');
    return { ...placing, parts: parts.map((part) => ({ ...part, name: part.name ?? part.shape })) };
  }
  if (parts) throw new InputError('Found both parts and a model, expected one of them.');
  const path = pathWithin(model);
  if (path === null) throw outsideFolder('The catalogue', model);
  // Loaded on demand: most sessions have no model.
  const [{ catchDamage }, { readModel }, { withCollider }] = await Promise.all([
    import('./gltf/file'),
    import('./gltf/model'),
    import('./colliders'),
  ]);
  return catchDamage(path, async () => ({
    ...placing,
    ...withCollider(await readModel(path, scale, read, note), collider ?? 'hull', path, note),
  }));
}

export async function readCatalogue(
  bytes: Uint8Array,
  fileName: string,
  readInFolder: ReadInFolder,
): Promise<OpenedCatalogue> {
  const json = respell(parseUserFile(bytes, fileName), catalogueFileSchema, fileName);
  checkFormat(json, CATALOGUE_FORMAT, CATALOGUE_VERSION, fileName);
  const file = parseOrExplain(catalogueFileSchema, json, fileName);
  checkNames(file, fileName);

  const notes = new Set<string>();
  const bytesByPath = new Map<string, Uint8Array>();
  const read: ReadInFolder = async (path) => {
    const found = bytesByPath.get(path) ?? (await readInFolder(path));
    if (found) bytesByPath.set(path, found);
    return found;
  };
  const usualColors = builtInCatalogue().themes[0].colors;
  const themes: Theme[] = [];
  let triangles = 0;
  for (const { name, colors, prefabs: given } of file.themes) {
    const prefabs: Prefab[] = [];
    for (const entry of given) {
      const prefab = await readPrefab(entry, read, (text) => notes.add(text)).catch((error) => {
        throw error instanceof InputError
          ? new InputError(`${fileName}, prefab ${quote(entry.name)}: ${error.message}`)
          : error;
      });
      prefabs.push(prefab);
      for (const { indices } of prefab.model?.meshes ?? []) triangles += indices.length / 3;
      if (triangles > CATALOGUE_LIMITS.triangles) {
        throw new InputError(
          `${fileName}: found over ${formatNumber(CATALOGUE_LIMITS.triangles)} triangles in its models, expected at most that many.`,
        );
      }
    }
    themes.push({ name, colors: { ...usualColors, ...colors }, prefabs });
  }
  const files = [...bytesByPath].map(([path, content]) => ({ path, sha256: bytesToHex(sha256(content)) }));
  return {
    catalogue: { format: file.format, version: file.version, themes, file: fileName.replace(/^.*[\\/]/, ''), files },
    notes: [...notes],
    modelFiles: [...bytesByPath.values()],
  };
}
