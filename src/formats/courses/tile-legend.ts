// What each character of tile text stands for.
import { z } from 'zod';
import { InputError, parseOrExplain, quote } from '../../core/input-error';
import { parseUserFile } from '../user-file';

export type TileKind = 'empty' | 'solid' | 'hazard' | 'one-way' | 'hidden' | 'moving' | 'start' | 'goal';

export type Legend = ReadonlyMap<string, TileKind>;

function legendOf(characters: Partial<Record<TileKind, string>>): Legend {
  return new Map(
    Object.entries(characters).flatMap(([kind, list]) => [...list].map((one) => [one, kind as TileKind] as const)),
  );
}

const MARKERS = legendOf({ start: 'M', goal: 'F' });

/** The Mario files of the Video Game Level Corpus and of the Mario AI Framework. */
export const DEFAULT_LEGEND: Legend = new Map([
  ...MARKERS,
  ...legendOf({
    empty: '-o|',
    solid: 'X#SCULD?@Q!<>[]tTBb*',
    'one-way': '%',
    hidden: '12',
    moving: 'EgGkKrRyY',
  }),
]);

const legendFileSchema = z.object({ tiles: z.record(z.string(), z.array(z.string())) });

function kindOf(tags: readonly string[]): TileKind {
  const has = (...wanted: string[]): boolean => tags.some((tag) => wanted.includes(tag.trim().toLowerCase()));
  if (has('start', 'spawn')) return 'start';
  if (has('goal', 'exit')) return 'goal';
  if (has('moving', 'enemy')) return 'moving';
  // The corpus calls a cannon a hazard for what it fires. It is safe to stand on.
  if (has('damaging') || (has('hazard') && !has('cannon'))) return 'hazard';
  if (has('solid')) return has('passable') ? 'one-way' : 'solid';
  return 'empty';
}

/** Reads the corpus's form, `{ "tiles": { "X": ["solid", "ground"] } }`. M and F stay markers unless it redefines them. */
export function readLegend(bytes: Uint8Array, fileName: string): Legend {
  const entries = Object.entries(parseOrExplain(legendFileSchema, parseUserFile(bytes, fileName), fileName).tiles);
  const long = entries.find(([character]) => [...character].length !== 1);
  if (long) throw new InputError(`${fileName}: found the tile ${quote(long[0])}, expected one character.`);
  const legend = new Map(entries.map(([character, tags]) => [character, kindOf(tags)]));
  if (![...legend.values()].some((kind) => kind === 'solid' || kind === 'one-way')) {
    throw new InputError(`${fileName}: found no tile with the tag "solid", expected something to stand on.`);
  }
  return new Map([...MARKERS, ...legend]);
}
