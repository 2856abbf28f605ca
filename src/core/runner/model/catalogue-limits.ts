// Limits on any catalogue that is about to be run, whether it came from its own file or inside a plan.
import { formatNumber } from '../../analysis/format';
import { InputError, quote } from '../../input-error';
import type { Catalogue } from './catalogue';

export const CATALOGUE_LIMITS = {
  prefabs: 1000,
  parts: 256,
  /** They are all in a log's first line. */
  triangles: 500_000,
};

/** Metres. A file's parts and vertices are within 10 km, so the box around a model is at most this. */
const MAX_PREFAB_METRES = 20_000;

/** A sweep reviews the same catalogue once for each cell. */
const checked = new WeakSet<Catalogue>();

export function checkCatalogueLimits(catalogue: Catalogue): void {
  if (checked.has(catalogue)) return;
  const check = (found: number, max: number, what: string): void => {
    if (found <= max) return;
    throw new InputError(`The catalogue: found ${formatNumber(found)} ${what}, expected at most ${formatNumber(max)}.`);
  };
  const prefabs = catalogue.themes.flatMap((theme) => theme.prefabs);
  check(prefabs.length, CATALOGUE_LIMITS.prefabs, 'prefabs');
  let triangles = 0;
  for (const { name, parts, model } of prefabs) {
    check(parts.length, CATALOGUE_LIMITS.parts, `parts in ${quote(name)}`);
    const meshes = model ? [...model.meshes, ...model.hulls] : [];
    const lists = [
      ...parts.flatMap(({ position, size }) => [position, size]),
      ...meshes.map(({ vertices }) => vertices),
    ];
    const largest = lists.flat().reduce((max, metres) => Math.max(max, Math.abs(metres)), 0);
    check(largest, MAX_PREFAB_METRES, `m in ${quote(name)}`);
    for (const { indices } of model?.meshes ?? []) triangles += indices.length / 3;
  }
  check(triangles, CATALOGUE_LIMITS.triangles, 'triangles');
  checked.add(catalogue);
}
