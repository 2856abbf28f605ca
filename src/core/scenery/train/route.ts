// Looks up the areas that the route settings name.
import { InputError, quote } from '../../input-error';
import { unknownName } from '../read-tables';
import { type AreaRow, type SceneryTables, sidesOf } from '../scenery-tables';
import type { TrainConfig } from './settings';

interface Route {
  areas: AreaRow[];
  start: AreaRow;
  /** Covers both sides. */
  fill: AreaRow;
}

function coversBothSides(area: AreaRow): boolean {
  return sidesOf(area.side).length === 2;
}

/** Throws an InputError for a name that the tables lack. */
export function routeOf({ route }: TrainConfig, tables: SceneryTables): Route {
  function areaNamed(key: string, name: string): AreaRow {
    const area = tables.areas.find((row) => row.name === name);
    if (area) return area;
    throw new InputError(`Setting route.${key}: ${unknownName('area', name, tables.areas)}`);
  }
  const areas = route.areas.length > 0 ? route.areas.map((name) => areaNamed('areas', name)) : tables.areas;
  const start = route.startArea ? areaNamed('startArea', route.startArea) : areas[0];
  const fill = route.fillArea
    ? areaNamed('fillArea', route.fillArea)
    : [start, ...areas, ...tables.areas].filter(coversBothSides)[0];
  if (!coversBothSides(fill)) {
    throw new InputError(
      `Setting route.fillArea: found ${quote(fill.name)}, which is only on the ${fill.side}, expected an area for both sides.`,
    );
  }
  return { areas, start, fill };
}
