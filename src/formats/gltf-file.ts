// Opens a glTF or GLB file with glTF-Transform, after checking its sizes and that it refers only to its own folder.
import { type Document, GLB_BUFFER, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import { sum } from '../core/analysis/statistics';
import { InputError, quote } from '../core/input-error';
import { outsideFolder, pathWithin, type ReadInFolder } from './folder';
import { decodeText } from './user-file';

/** Summed over a file's accessors, since the library allocates them all at once. */
const MAX_ELEMENTS = 20_000_000;
const MAX_NODES = 20_000;

const UNSUPPORTED: Record<string, string> = {
  KHR_draco_mesh_compression: 'Draco compression',
  EXT_meshopt_compression: 'meshopt compression',
  KHR_meshopt_compression: 'meshopt compression',
  EXT_mesh_gpu_instancing: 'GPU instancing',
};
/** Extensions that can be ignored without changing the geometry. */
const HARMLESS = /^(KHR_mesh_quantization|KHR_lights_\w+|\w+_(materials|texture)_\w+)$/;

const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942, headerBytes: 12 };

/** Written by hand because the library refuses a GLB that refers to an external texture. */
function splitGlb(bytes: Uint8Array): Map<number, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < GLB.headerBytes || view.getUint32(0, true) !== GLB.magic) return new Map([[GLB.json, bytes]]);
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB.headerBytes; at + 8 <= bytes.length && chunks.size < 2; at += 8 + view.getUint32(at, true)) {
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + 8, at + 8 + view.getUint32(at, true)));
  }
  return chunks;
}

function checkReadable(json: GLTF.IGLTF, path: string): void {
  if (!String(json.asset?.version).startsWith('2.')) {
    throw new InputError(`${path}: found glTF version ${quote(json.asset?.version)}, expected 2.0.`);
  }
  // Optional compression comes with uncompressed geometry. Instancing cannot be ignored, or objects would go missing.
  const needed = [
    ...(json.extensionsRequired ?? []),
    ...(json.extensionsUsed ?? []).filter((name) => /instancing/.test(name)),
  ];
  const unsupported = needed.find((name) => !HARMLESS.test(name));
  if (unsupported) {
    const what = UNSUPPORTED[unsupported] ?? 'an extension';
    throw new InputError(
      `${path} uses ${what} (${unsupported}), which Outrider cannot read. Export it again with that option off.`,
    );
  }
  const counts = (json.accessors ?? []).map(({ count, sparse }) => Math.abs(count) + Math.abs(sparse?.count ?? 0));
  const sizes = [
    [sum(counts), MAX_ELEMENTS, 'elements of vertex and animation data'],
    [json.nodes?.length ?? 0, MAX_NODES, 'nodes'],
  ] as const;
  for (const [found, max, what] of sizes) {
    if (!(found <= max)) throw new InputError(`${path}: found ${found} ${what}, expected at most ${max}.`);
  }
  // The library would follow a node that is its own ancestor for ever.
  const children = (json.nodes ?? []).flatMap((node) => node.children ?? []);
  const roots = (json.scenes ?? []).flatMap((scene) => scene.nodes ?? []);
  const parented = new Set(children);
  if (parented.size < children.length || roots.some((node) => parented.has(node))) {
    throw new InputError(`${path}: found a node with two parents, expected its nodes to form trees.`);
  }
}

/** Keeps only geometry and plain colours. */
function stripToGeometry(json: GLTF.IGLTF): GLTF.IGLTF {
  const { buffers, bufferViews, accessors, scenes, scene } = json;
  return {
    asset: { version: '2.0' },
    ...{ buffers, bufferViews, accessors, scenes, scene },
    nodes: json.nodes?.map(({ skin, camera, ...node }) => node),
    meshes: json.meshes?.map(({ name, primitives }) => ({
      name,
      primitives: primitives.map(({ targets, ...rest }) => rest),
    })),
    materials: json.materials?.map(({ pbrMetallicRoughness }) => ({
      pbrMetallicRoughness: { baseColorFactor: pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1] },
    })),
  };
}

function decodeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}

/** `note` receives warnings. */
export async function openGltf(path: string, read: ReadInFolder, note: (text: string) => void): Promise<Document> {
  const bytes = await read(path);
  if (!bytes) throw new InputError(`Cannot read the model ${path}: there is no such file beside the catalogue.`);
  const chunks = splitGlb(bytes);
  const json: GLTF.IGLTF = JSON.parse(decodeText(chunks.get(GLB.json) ?? new Uint8Array(), path));
  checkReadable(json, path);

  const folder = path.replace(/[^/]*$/, '');
  const isExternal = (uri: string | undefined): uri is string => uri !== undefined && !uri.startsWith('data:');
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  for (const { uri, byteLength } of json.buffers ?? []) {
    if (uri !== undefined && !isExternal(uri)) continue;
    const inner = uri === undefined ? '' : pathWithin(decodeUri(uri));
    if (inner === null) throw outsideFolder(`The model ${path}`, uri as string);
    const data = uri === undefined ? chunks.get(GLB.binary) : await read(folder + inner);
    if (!data)
      throw new InputError(`Cannot read the model ${path}: its geometry, ${inner || 'the binary chunk'}, is missing.`);
    if (data.length < byteLength) {
      throw new InputError(`${path} is cut short: found ${data.length} bytes of geometry, expected ${byteLength}.`);
    }
    resources[uri ?? GLB_BUFFER] = new Uint8Array(data);
  }
  // Textures are read only so that they are copied with the model.
  for (const uri of (json.images ?? []).map((image) => image.uri).filter(isExternal)) {
    const inner = pathWithin(decodeUri(uri));
    if (inner !== null && (await read(folder + inner))) continue;
    const why = inner === null ? 'lies outside its folder, and was not read' : 'is missing';
    note(
      `${path}: the texture ${quote(uri)} ${why}. The model is drawn in plain colours, and its collider is not affected.`,
    );
  }
  if (json.skins?.length || json.animations?.length) note(`${path} is animated or skinned. Its unposed mesh is used.`);
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .readJSON({ json: stripToGeometry(json), resources });
}
