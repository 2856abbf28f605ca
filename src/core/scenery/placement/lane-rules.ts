// Which meshes fit a lane, and the weights of items and materials there after an area's overrides.
import type { Lane, SceneryMesh } from '../layout';
import type { AreaRow, ItemRow, MaterialRow } from '../scenery-tables';

/** Metres, so that a mesh exactly as wide as the room fits whatever the rounding. */
const FIT_TOLERANCE = 1e-9;

/** The lane's width, less its margins and the mesh's width. */
export function spareWidth({ across }: SceneryMesh, { width, margin }: Lane): number {
  return width - 2 * margin - (across[1] - across[0]);
}

export function fits(mesh: SceneryMesh, lane: Lane): boolean {
  return spareWidth(mesh, lane) >= -FIT_TOLERANCE;
}

function overridesOf({ overrides }: AreaRow, laneNumber: number): AreaRow['overrides'] {
  return overrides.filter(({ lanes }) => lanes?.includes(laneNumber) ?? true);
}

export function itemInArea(item: ItemRow, area: AreaRow, laneNumber: number): Pick<ItemRow, 'probability' | 'spacing'> {
  let { probability, spacing } = item;
  for (const { items = {} } of overridesOf(area, laneNumber)) {
    if (!Object.hasOwn(items, item.name)) continue;
    const change = items[item.name];
    probability = typeof change === 'number' ? change : (change.probability ?? probability);
    if (typeof change !== 'number') spacing = change.spacing ?? spacing;
  }
  return { probability, spacing };
}

export function materialWeight({ name, lanes, probability }: MaterialRow, area: AreaRow, laneNumber: number): number {
  const override = overridesOf(area, laneNumber).findLast(({ materials = {} }) => Object.hasOwn(materials, name));
  return override?.materials?.[name] ?? ((lanes?.includes(laneNumber) ?? true) ? probability : 0);
}
