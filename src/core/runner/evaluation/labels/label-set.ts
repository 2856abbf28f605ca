// A sample of stretches from many sessions, in one file that needs no other.

import { z } from 'zod';
import { checkFormat, InputError, parseOrExplain, quote } from '../../../input-error';
import { hashJson } from '../../../session/digest';
import { seedSchema } from '../../../session/header';
import { type Catalogue, catalogueSchema } from '../../model/catalogue';
import { AGENTS } from '../../model/events';
import type { WorldObject } from '../../model/geometry';
import { buildShapeLibrary, shapeNamed } from '../../model/shapes';
import { joinStretches } from '../../oracle/question';
import { ORACLE_VERSION, SCOPES, type Scope } from '../../oracle/verdict';
import {
  countStrata,
  detectorNameSchema,
  itemSchema,
  type LabelItem,
  type SamplingPool,
  STRATA,
  type Stratum,
  stratumOf,
} from './item';
import { inSeededOrder, stretchKeys } from './queue';

const LABEL_SET_FORMAT = 'outrider-label-set';
const LABEL_SET_VERSION = 1;

const sessionSchema = z.object({
  id: z.string().min(1),
  /** The name of its folder. */
  name: z.string(),
  preset: z.string(),
  seed: seedSchema,
  /** An index into `catalogues`. */
  catalogue: z.int().nonnegative(),
});

export const labelSetSchema = z.object({
  format: z.literal(LABEL_SET_FORMAT),
  version: z.literal(LABEL_SET_VERSION),
  /** The question that everyone answers. */
  scope: z.enum(SCOPES),
  seed: seedSchema,
  population: z.record(z.enum(STRATA), z.int().nonnegative()),
  scannedKm: z.record(z.enum(AGENTS), z.number().nonnegative()),
  /** The content detectors that watched any of the sessions. Their flags are stored, so scoring them needs no code. */
  detectorKm: z.record(detectorNameSchema, z.number().nonnegative()).default({}),
  /** The sessions that the items came from. */
  sessions: z.array(sessionSchema),
  catalogues: z.array(catalogueSchema),
  /** That of its items' verdicts. */
  oracleVersion: z.int().default(1),
  items: z.array(itemSchema).min(1),
});

export type LabelSet = z.infer<typeof labelSetSchema>;

export const drawRequestSchema = z.strictObject({
  /** At most this many of each stratum. */
  flagged: z.int().nonnegative(),
  unflagged: z.int().nonnegative(),
  scope: z.enum(SCOPES),
  seed: seedSchema,
});

export type DrawRequest = z.infer<typeof drawRequestSchema>;

export const DEFAULT_DRAW: DrawRequest = { flagged: 100, unflagged: 100, scope: 'corridor', seed: 1 };

export interface SessionPool extends SamplingPool {
  id: string;
  name: string;
  preset: string;
  catalogue: Catalogue;
}

export interface Drawn {
  set: LabelSet;
  /** Stretches skipped because an earlier session had the same one. */
  duplicates: number;
}

export function parseLabelSet(json: unknown, name: string): LabelSet {
  checkFormat(json, LABEL_SET_FORMAT, LABEL_SET_VERSION, name);
  const set = parseOrExplain(labelSetSchema, json, name);
  const libraries = set.catalogues.map((catalogue) => buildShapeLibrary(catalogue));
  for (const [i, { session, stretch, approach = [] }] of set.items.entries()) {
    const shapes = libraries[set.sessions.find(({ id }) => id === session)?.catalogue ?? -1];
    const subject = `${name} at items[${i}]`;
    if (!shapes) throw new InputError(`${subject}: found session ${quote(session)}, expected one with a catalogue.`);
    for (const { shape } of joinStretches([...approach, stretch]).objects) shapeNamed(shapes, shape, subject);
  }
  const drawn = countStrata(set.items);
  if (stretchKeys(set.items).size < set.items.length || STRATA.some((each) => drawn[each] > set.population[each])) {
    throw new InputError(`${name}: found more items than it was drawn from, expected each stretch once.`);
  }
  return set;
}

/** A set keeps the verdicts that it was drawn with. Empty if today's oracle judged all of it. */
export function oracleCaveats({ oracleVersion, items, scope }: LabelSet): string[] {
  const unjudged = items.filter(({ oracle }) => oracle[scope] === 'pending').length;
  return [
    unjudged > 0 && `The oracle did not judge ${unjudged} of this set’s ${items.length} stretches.`,
    oracleVersion !== ORACLE_VERSION &&
      `This set holds the stretches and verdicts of oracle version ${oracleVersion}. Version ${ORACLE_VERSION} may find others in its sessions.`,
  ].flatMap((text) => text || []);
}

/** Equal for stretches that pose the same question, as those of one seed do in a sweep of the detectors' settings. */
function questionOf({ stretch, approach = [], player, corridorX }: LabelItem, scope: Scope): unknown[] {
  const unnamed = (objects: WorldObject[] = []): object[] => objects.map(({ id, name, ...geometry }) => geometry);
  const ahead = [stretch.ahead, ...approach].map((scene) => [scene?.ground ?? [], unnamed(scene?.objects)]);
  return [
    { ...stretch, objects: unnamed(stretch.objects), ahead },
    { ...player, driver: null, respawns: null },
    scope === 'corridor' && corridorX,
  ];
}

/** Takes one session at a time and keeps only the sample so far, so a sweep of any size can be drawn from. */
export function createDraw(request: DrawRequest): { add(pool: SessionPool): void; finish(): Drawn } {
  const { scope, seed } = request;
  const seen = new Set<string>();
  const sample: Record<Stratum, LabelItem[]> = { flagged: [], unflagged: [] };
  const [population, scannedKm] = [
    { flagged: 0, unflagged: 0 },
    { aerial: 0, ground: 0 },
  ];
  const detectorKm = new Map<string, number>();
  const sessions = new Map<string, Omit<z.infer<typeof sessionSchema>, 'catalogue'> & { catalogue: string }>();
  const catalogues = new Map<string, Catalogue>();
  let duplicates = 0;

  function add({ id, name, preset, seed: sessionSeed, items, ...pool }: SessionPool): void {
    const catalogue = hashJson(pool.catalogue);
    catalogues.set(catalogue, pool.catalogue);
    if (!sessions.has(id)) sessions.set(id, { id, name, preset, seed: sessionSeed, catalogue });
    const scanned = items.filter(stratumOf);
    const fresh = scanned.filter((item) => {
      const question = hashJson([catalogue, questionOf(item, scope)]);
      return !seen.has(question) && seen.add(question);
    });
    duplicates += scanned.length - fresh.length;
    // Track that repeats another session's is not counted again either.
    const freshShare = scanned.length > 0 ? fresh.length / scanned.length : 1;
    for (const agent of AGENTS) scannedKm[agent] += pool.scannedKm[agent] * freshShare;
    for (const [detector, km] of Object.entries(pool.detectorKm)) {
      detectorKm.set(detector, (detectorKm.get(detector) ?? 0) + km * freshShare);
    }
    for (const stratum of STRATA) {
      const members = fresh.filter((item) => stratumOf(item) === stratum);
      population[stratum] += members.length;
      sample[stratum] = inSeededOrder([...sample[stratum], ...members], seed, 'draw').slice(0, request[stratum]);
    }
  }

  function finish(): Drawn {
    const items = inSeededOrder([...sample.flagged, ...sample.unflagged], seed, 'file');
    if (items.length === 0) {
      throw new InputError(
        `Found ${population.flagged} flagged and ${population.unflagged} unflagged stretches, and was asked for ${request.flagged} and ${request.unflagged}: the set would be empty.`,
      );
    }
    const sources = [...sessions.values()].filter(({ id }) => items.some(({ session }) => session === id));
    const used = [...new Set(sources.map(({ catalogue }) => catalogue))];
    const set: LabelSet = {
      format: LABEL_SET_FORMAT,
      version: LABEL_SET_VERSION,
      scope,
      seed,
      population,
      scannedKm,
      detectorKm: Object.fromEntries(detectorKm),
      sessions: sources.map((source) => ({ ...source, catalogue: used.indexOf(source.catalogue) })),
      catalogues: used.map((key) => catalogues.get(key) as Catalogue),
      oracleVersion: ORACLE_VERSION,
      items,
    };
    return { set, duplicates };
  }

  return { add, finish };
}
