import { readCatalogue } from '../catalogue-file';
import { bytes, catalogueOf } from './models';

/** Reads a catalogue of one prefab, "thing", made of the first of `files`. */
export function openModel(files, prefab = {}) {
  const catalogue = catalogueOf({ name: 'thing', model: Object.keys(files)[0], ...prefab });
  return readCatalogue(bytes(catalogue), 'props.json', async (path) => files[path] ?? null);
}
