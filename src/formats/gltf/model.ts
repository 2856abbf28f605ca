// A glTF file as a catalogue's model.
import { formatNames, formatNumber } from '../../core/analysis/format';
import { sum } from '../../core/analysis/statistics';
import { InputError, quote } from '../../core/input-error';
import type { ModelMesh } from '../../core/runner/model/catalogue';
import { isOutOfScale, scaleWarning } from '../../core/runner/model/course-warnings';
import { boundsOf, sizeOf, unionBounds } from '../../core/runner/model/geometry';
import type { ReadInFolder } from '../folder';
import { type GltfFile, isExternal, openGltf, parseGltf, pathOfUri } from './file';
import { type Conversion, hasArea, toMesh } from './meshes';
import { sceneNodes, sceneParts, triangleCount } from './scene';

const MAX_MODEL_TRIANGLES = 200_000;
const MAX_PARTS = 256;
/** Metres from the model's origin. */
const MAX_VERTEX_DISTANCE = 10_000;

type Note = (text: string) => void;

/** Textures are read only so that they are copied with the model. */
async function readTextures({ json, name }: GltfFile, read: ReadInFolder, note: Note): Promise<void> {
  const lost: string[] = [];
  for (const uri of new Set((json.images ?? []).map((image) => image.uri).filter(isExternal))) {
    const inner = pathOfUri(uri);
    if (inner === null) lost.push(`${quote(uri)} lies outside its folder`);
    else if (!(await read(inner))) lost.push(`${quote(uri)} is missing`);
  }
  if (lost.length === 0) return;
  note(
    `${name}: of its textures, ${formatNames(lost)}. It is drawn in plain colours, and its collider is not affected.`,
  );
}

/** A mesh for each visible primitive of the default scene. `note` is told of each kind of trouble once. */
export async function readModel(
  path: string,
  scale: number | undefined,
  read: ReadInFolder,
  note: Note,
): Promise<ModelMesh[]> {
  const bytes = await read(path);
  if (!bytes) throw new InputError(`Cannot read the model ${path}: there is no such file beside the catalogue.`);
  const file = parseGltf(bytes, path);
  const readBeside: ReadInFolder = (inner) => read(path.replace(/[^/]*$/, '') + inner);
  const parts = sceneParts(sceneNodes(await openGltf(file, readBeside), path), path);
  await readTextures(file, readBeside, note);
  if (file.json.animations?.length) note(`${path} is animated. Its default pose is used.`);

  const triangles = sum(parts.map(({ primitive }) => triangleCount(primitive)));
  if (triangles > MAX_MODEL_TRIANGLES || parts.length > MAX_PARTS) {
    throw new InputError(
      `${path}: found ${formatNumber(triangles)} triangles in ${parts.length} parts, expected at most ${formatNumber(MAX_MODEL_TRIANGLES)} in ${MAX_PARTS}. Simplify or join them.`,
    );
  }
  const metres = scale ?? 1;
  const conversion: Conversion = {
    fileName: path,
    // A model faces +z in both systems, but its right is −x in glTF and +x in Outrider.
    toOurs: ([x, y, z]) => [-metres * x, metres * y, metres * z],
    maxDistance: MAX_VERTEX_DISTANCE,
  };
  const meshes = parts.map((part) => toMesh([part], conversion)).filter(hasArea);
  if (meshes.length === 0) {
    throw new InputError(
      `${path} is empty: found no visible triangle over 1 mm in its scene, expected a mesh. If it is tiny, set "scale".`,
    );
  }
  if (meshes.length < parts.length) {
    note(`${path}: ${parts.length - meshes.length} of its ${parts.length} parts have no triangles, and were left out.`);
  }
  const size = sizeOf(unionBounds(meshes.map(({ vertices }) => boundsOf(vertices))));
  if (scale === undefined && isOutOfScale(size)) note(scaleWarning(path, size));
  return meshes;
}
