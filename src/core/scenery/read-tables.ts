// Reads and validates a scenery file.
import runnerFile from '../../../resources/scenery/runner.json';
import trainFile from '../../../resources/scenery/train.json';
import { formatNumber } from '../analysis/format';
import { sum } from '../analysis/statistics';
import { checkFormat, InputError, parseOrExplain, quote, suggestion } from '../input-error';
import { layoutOf } from './layout';
import { fits, materialWeight } from './placement/lane-rules';
import {
  type AreaRow,
  type BuiltInName,
  SCENERY_FORMAT,
  SCENERY_VERSION,
  type SceneryTables,
  sceneryFileSchema,
  tablesSchema,
} from './scenery-tables';

const MAX_POOL_SIZE = 500_000;

/** Yields a message for each fault. Only the first is shown. */
type Check = (tables: SceneryTables) => Iterable<string>;

export function unknownName(kind: string, name: string, rows: readonly { name: string }[]): string | null {
  const names = rows.map((row) => row.name);
  if (names.includes(name)) return null;
  return `found the unknown ${kind} ${quote(name)}, expected one from the ${kind}s table.${suggestion(name, names)}`;
}

function* duplicates(kind: string, keys: readonly (string | number)[]): Iterable<string> {
  const twice = keys.find((key, i) => keys.indexOf(key) !== i);
  if (twice !== undefined) yield `found the ${kind} ${quote(twice)} twice, expected each once.`;
}

function* checkRows({ lanes, items, materials, areas }: SceneryTables): Iterable<string> {
  const names = (rows: readonly { name: string }[]): string[] => rows.map((row) => row.name);
  const numbers = lanes.map((lane) => lane.number);
  yield* duplicates('lane', numbers);
  yield* duplicates('item', names(items));
  yield* duplicates('material', names(materials));
  yield* duplicates('area', names(areas));
  if (!numbers.includes(0)) yield 'found no lane 0, expected one to lie under the traveller.';
  for (const { number, side = 'both', width, margin, length, ahead = 0 } of lanes) {
    if (number === 0 && side !== 'both')
      yield `lane 0: found the side "${side}", expected none: it lies in the middle.`;
    if (2 * margin > width) yield `lane ${number}: found a margin of ${margin} m, expected at most half its width.`;
    if (ahead > length) yield `lane ${number}: found ${ahead} m ahead, expected at most its length, ${length} m.`;
  }
  for (const { name, delay, meshes } of items) {
    if (delay[0] > delay[1]) yield `item ${quote(name)}: found the delay ${quote(delay)}, expected the minimum first.`;
    yield* duplicates(`mesh of ${quote(name)} named`, names(meshes));
  }
  if (areas.every(({ side = 'both' }) => side !== 'both'))
    yield 'found no area for both sides, expected one to start in.';
  const pool = sum(items.flatMap((item) => item.meshes.map((mesh) => mesh.copies ?? item.copies)));
  if (pool > MAX_POOL_SIZE)
    yield `found ${formatNumber(pool)} objects, expected at most ${formatNumber(MAX_POOL_SIZE)}.`;
}

function* checkLaneNumbers({ lanes, items, materials, areas }: SceneryTables): Iterable<string> {
  const known = lanes.map((lane) => lane.number);
  const users = {
    item: items,
    material: materials,
    area: areas.flatMap(({ name, overrides }) => overrides.map((override) => ({ name, ...override }))),
  };
  for (const [kind, rows] of Object.entries(users)) {
    for (const { name, lanes: wanted = [] } of rows) {
      const unknown = wanted.find((number) => !known.includes(number));
      if (unknown === undefined) continue;
      yield `${kind} ${quote(name)}: found the unknown lane ${unknown}, expected one of ${known.join(', ')}.`;
    }
  }
}

function* checkFits(tables: SceneryTables): Iterable<string> {
  const { lanes, meshes } = layoutOf(tables);
  for (const mesh of meshes) {
    const item = tables.items[mesh.item];
    const wanted = lanes.filter((lane) => item.lanes.includes(lane.number));
    if (wanted.some((lane) => fits(mesh, lane))) continue;
    const room = Math.max(...wanted.map((lane) => lane.width - 2 * lane.margin));
    yield `item ${quote(item.name)} fits no lane that it wants (${item.lanes.join(', ')}): its mesh ${quote(mesh.name)} is ${formatNumber(mesh.across[1] - mesh.across[0], 2)} m wide, and the widest of them has ${formatNumber(room, 2)} m between its margins.`;
  }
}

function* checkArea(tables: SceneryTables, area: AreaRow): Iterable<string | null> {
  for (const { lanes, items = {}, materials = {} } of area.overrides) {
    for (const name of Object.keys(materials)) yield unknownName('material', name, tables.materials);
    for (const name of Object.keys(items)) {
      yield unknownName('item', name, tables.items);
      const wanted = tables.items.find((item) => item.name === name)?.lanes ?? [];
      if (!lanes || lanes.some((number) => wanted.includes(number))) continue;
      yield `found the item ${quote(name)} in lanes ${lanes.join(', ')}, expected a lane that it wants: ${wanted.join(', ')}.`;
    }
  }
  for (const { number } of tables.lanes) {
    if (tables.materials.some((material) => materialWeight(material, area, number) > 0)) continue;
    yield `found no material for lane ${number}, expected one with a probability above 0.`;
  }
}

function* checkAreas(tables: SceneryTables): Iterable<string> {
  for (const area of tables.areas) {
    for (const fault of checkArea(tables, area)) if (fault) yield `area ${quote(area.name)}: ${fault}`;
  }
}

/** Each check assumes that the earlier ones passed. */
const CHECKS: Check[] = [checkRows, checkLaneNumbers, checkFits, checkAreas];

export function checkTables(tables: SceneryTables): void {
  for (const check of CHECKS) {
    for (const fault of check(tables)) throw new InputError(`${tables.name}: ${fault}`);
  }
}

/** Duplicates within `added` are kept, so that validation reports them. */
function merge<Row>(base: readonly Row[] = [], added: readonly Row[] = [], key: keyof Row): Row[] {
  const replaced = base.flatMap((row) => {
    const successors = added.filter((other) => other[key] === row[key]);
    return successors.length > 0 ? successors : [row];
  });
  return [...replaced, ...added.filter((row) => !replaced.includes(row))];
}

export function parseTables(json: unknown, fileName: string): SceneryTables {
  checkFormat(json, SCENERY_FORMAT, SCENERY_VERSION, fileName);
  const file = parseOrExplain(sceneryFileSchema, json, fileName);
  const base = file.extends && builtInTables(file.extends);
  const merged = {
    name: fileName,
    lanes: merge(base?.lanes, file.lanes, 'number'),
    items: merge(base?.items, file.items, 'name'),
    materials: merge(base?.materials, file.materials, 'name'),
    areas: merge(base?.areas, file.areas, 'name'),
  };
  const tables = parseOrExplain(tablesSchema, merged, fileName);
  checkTables(tables);
  return tables;
}

export const BUILT_IN = 'Built-in scenery';
const FILES = { train: trainFile, runner: runnerFile };
const builtIn: Partial<Record<BuiltInName, SceneryTables>> = {};

/** The result is cached and shared, so do not change it. */
export function builtInTables(name: BuiltInName): SceneryTables {
  builtIn[name] ??= parseTables(FILES[name], BUILT_IN);
  return builtIn[name];
}
