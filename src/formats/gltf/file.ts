// Opens a glTF or GLB file with glTF-Transform, after checking that it stays in its folder and has sane sizes.
import { type Document, GLB_BUFFER, type GLTF, Logger, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRNodeVisibility,
} from '@gltf-transform/extensions';
import { formatNumber } from '../../core/analysis/format';
import { sum } from '../../core/analysis/statistics';
import { InputError, quote } from '../../core/input-error';
import { outsideFolder, pathWithin, type ReadInFolder } from '../folder';
import { decodeText, refuseLfsPointer } from '../user-file';

/** Over all the accessors that are read, which the library allocates before any is looked at. */
const MAX_ELEMENTS = 40_000_000;
const MAX_UNPACKED_BYTES = 1 << 30;
export const MAX_NODES = 100_000;

const EXTENSIONS = [EXTMeshGPUInstancing, EXTMeshoptCompression, KHRDracoMeshCompression, KHRNodeVisibility];
const [MESHOPT, DRACO] = [EXTMeshoptCompression.EXTENSION_NAME, KHRDracoMeshCompression.EXTENSION_NAME];
/** The ratified name. It has the same keys, and the decoder reads both. */
const KHR_MESHOPT = 'KHR_meshopt_compression';
/** These change nothing that Outrider reads, or need no code. */
const HARMLESS = /^(KHR_mesh_quantization|KHR_animation_pointer|GODOT_single_root|\w+_(lights|materials|texture)_\w+)$/;

const GLB = { magic: 0x46546c67, json: 0x4e4f534a, binary: 0x004e4942, headerBytes: 12 };

/** On a buffer view, the size of the unpacked data. On a buffer, whether it only stands in for that data. */
interface Meshopt {
  count: number;
  byteStride: number;
  fallback?: boolean;
}

export interface GltfFile {
  /** For messages. */
  name: string;
  json: GLTF.IGLTF;
  binary?: Uint8Array;
}

/** The library's own splitting refuses a GLB that names a texture beside it. */
function splitGlb(bytes: Uint8Array, name: string): Map<number, Uint8Array> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < GLB.headerBytes || view.getUint32(0, true) !== GLB.magic) return new Map([[GLB.json, bytes]]);
  const [version, length] = [view.getUint32(4, true), view.getUint32(8, true)];
  if (version !== 2) throw new InputError(`${name}: found glTF version ${version}, expected 2.0.`);
  if (bytes.length < length) {
    throw new InputError(`${name} is cut short: found ${bytes.length} bytes, expected ${length}.`);
  }
  const chunks = new Map<number, Uint8Array>();
  for (let at = GLB.headerBytes; at + 8 <= bytes.length && chunks.size < 2; at += 8 + view.getUint32(at, true)) {
    chunks.set(view.getUint32(at + 4, true), bytes.subarray(at + 8, at + 8 + view.getUint32(at, true)));
  }
  return chunks;
}

export function parseGltf(bytes: Uint8Array, name: string): GltfFile {
  refuseLfsPointer(bytes, name);
  const chunks = splitGlb(bytes, name);
  const json = JSON.parse(decodeText(chunks.get(GLB.json) ?? new Uint8Array(), name));
  return { name, json, binary: chunks.get(GLB.binary) };
}

/** Runs a reader. The library trusts its input, so a damaged file can fail anywhere in it. */
export async function catchDamage<Result>(name: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} is damaged, or is not a glTF or GLB file (${(error as Error).message}).`);
  }
}

function meshoptOf({ extensions }: GLTF.IBufferView | GLTF.IBuffer): Meshopt | undefined {
  return (extensions?.[MESHOPT] ?? extensions?.[KHR_MESHOPT]) as Meshopt | undefined;
}

function checkExtensions({ json, name }: GltfFile): void {
  if (!String(json.asset?.version).startsWith('2.')) {
    throw new InputError(`${name}: found glTF version ${quote(json.asset?.version)}, expected 2.0.`);
  }
  const known: string[] = [KHR_MESHOPT, ...EXTENSIONS.map((extension) => extension.EXTENSION_NAME)];
  const unknown = json.extensionsRequired?.find((one) => !known.includes(one) && !HARMLESS.test(one));
  if (unknown) {
    throw new InputError(
      `${name} needs the extension ${unknown}, which Outrider cannot read. Export it again with that option off.`,
    );
  }
}

function checkSizes({ json, name }: GltfFile): void {
  const counts = (json.accessors ?? []).map(({ count, sparse }) => Math.abs(count) + Math.abs(sparse?.count ?? 0));
  const packed = (json.bufferViews ?? []).flatMap((view) => meshoptOf(view) ?? []);
  const sizes = [
    [sum(counts), MAX_ELEMENTS, 'elements of vertex and animation data'],
    [sum(packed.map(({ count, byteStride }) => Math.abs(count * byteStride))), MAX_UNPACKED_BYTES, 'unpacked bytes'],
    [json.nodes?.length ?? 0, MAX_NODES, 'nodes'],
  ] as const;
  for (const [found, max, what] of sizes) {
    if (found <= max) continue;
    throw new InputError(`${name}: found ${formatNumber(found)} ${what}, expected at most ${formatNumber(max)}.`);
  }
}

/** The library would follow a node that is its own ancestor for ever, and would drop a mesh that does not exist. */
function checkNodes({ json: { nodes = [], scenes = [], meshes = [] }, name }: GltfFile): void {
  const children = nodes.flatMap((node) => node.children ?? []);
  const roots = scenes.flatMap((scene) => scene.nodes ?? []);
  const parented = new Set(children);
  if (parented.size < children.length || roots.some((node) => parented.has(node))) {
    throw new InputError(`${name}: found a node with two parents, expected its nodes to form trees.`);
  }
  const broken = nodes.findIndex(({ mesh }) => mesh !== undefined && !meshes[mesh]);
  if (broken >= 0) {
    throw new InputError(`${name} at nodes[${broken}]: found mesh ${nodes[broken].mesh}, which is not in the file.`);
  }
}

/** Keeps geometry, poses and plain colours. */
function stripToGeometry(json: GLTF.IGLTF): GLTF.IGLTF {
  const { accessors, scenes, scene, meshes, skins } = json;
  const used = [...(json.extensionsUsed ?? []), ...(json.extensionsRequired ?? [])];
  const withMeshopt = <Item extends GLTF.IBufferView | GLTF.IBuffer>(item: Item): Item => ({
    ...item,
    extensions: { [MESHOPT]: meshoptOf(item) },
  });
  return {
    asset: { version: '2.0' },
    extensionsUsed: used.map((name) => (name === KHR_MESHOPT ? MESHOPT : name)),
    ...{ accessors, scenes, scene, meshes, skins },
    buffers: json.buffers?.map(withMeshopt),
    bufferViews: json.bufferViews?.map(withMeshopt),
    // The library splits a matrix into scale and rotation, which fails if a scale is zero.
    nodes: json.nodes?.map(({ camera, matrix, ...node }) => ({ ...node, extras: { matrix } })),
    materials: json.materials?.map(({ pbrMetallicRoughness }) => ({
      pbrMetallicRoughness: { baseColorFactor: pbrMetallicRoughness?.baseColorFactor ?? [1, 1, 1, 1] },
    })),
  };
}

export function isExternal(uri: string | undefined): uri is string {
  return uri !== undefined && !uri.startsWith('data:');
}

/** The path that a URI names, or null if it leaves the file's folder. */
export function pathOfUri(uri: string): string | null {
  try {
    return pathWithin(decodeURIComponent(uri));
  } catch {
    return pathWithin(uri);
  }
}

async function readBuffers(
  { json, binary, name }: GltfFile,
  read: ReadInFolder,
): Promise<Record<string, Uint8Array<ArrayBuffer>>> {
  const resources: Record<string, Uint8Array<ArrayBuffer>> = {};
  for (const buffer of json.buffers ?? []) {
    const { uri, byteLength } = buffer;
    // Meshopt's fallback buffer is filled by the decoder.
    if ((uri !== undefined && !isExternal(uri)) || meshoptOf(buffer)?.fallback) continue;
    const inner = uri === undefined ? '' : pathOfUri(uri);
    if (inner === null) throw outsideFolder(name, uri as string);
    const data = uri === undefined ? binary : await read(inner);
    if (!data) throw new InputError(`Cannot read ${name}: its geometry, ${inner || 'the binary chunk'}, is missing.`);
    refuseLfsPointer(data, `${name}: its geometry, ${inner},`);
    if (data.length < byteLength) {
      throw new InputError(`${name} is cut short: found ${data.length} bytes of geometry, expected ${byteLength}.`);
    }
    resources[uri ?? GLB_BUFFER] = new Uint8Array(data);
  }
  return resources;
}

/** Each decoder is WebAssembly, and is loaded only for a file that uses it. */
async function decodersFor(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensions.includes(DRACO)) decoders['draco3d.decoder'] = await (await import('./draco')).dracoDecoder;
  if (extensions.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** `read` takes paths relative to the file. */
export async function openGltf(file: GltfFile, read: ReadInFolder): Promise<Document> {
  checkExtensions(file);
  checkSizes(file);
  checkNodes(file);
  const [json, resources] = [stripToGeometry(file.json), await readBuffers(file, read)];
  return new WebIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(EXTENSIONS)
    .registerDependencies(await decodersFor(json.extensionsUsed ?? []))
    .readJSON({ json, resources });
}
