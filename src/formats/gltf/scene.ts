// A glTF file's default scene as a viewer first shows it: which meshes are visible, and where their vertices are.
import { type Accessor, type Document, MathUtils, type mat4, type Node, Primitive } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { formatNumber } from '../../core/analysis/format';
import { InputError } from '../../core/input-error';
import { MAX_NODES } from './file';

const MAX_NODE_DEPTH = 100;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
const IDENTITY: mat4 = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export interface SceneNode {
  node: Node;
  parent: SceneNode | null;
  /** To the scene's space. */
  matrix: mat4;
  isVisible: boolean;
}

/** One primitive of one instance of a node's mesh. */
export interface ScenePart {
  name: string;
  owner: SceneNode;
  primitive: Primitive;
  /** One for each joint if it is skinned, and otherwise only one. */
  matrices: mat4[];
  isSkinned: boolean;
}

/** Both are in column-major order. */
function multiply(a: mat4, b: mat4): mat4 {
  return a.map((_, i) => {
    const [row, column] = [i % 4, i - (i % 4)];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  }) as mat4;
}

/** Negative if it mirrors. */
export function determinant(m: mat4): number {
  return m[0] * (m[5] * m[10] - m[6] * m[9]) - m[4] * (m[1] * m[10] - m[2] * m[9]) + m[8] * (m[1] * m[6] - m[2] * m[5]);
}

function localMatrix(node: Node): mat4 {
  return (node.getExtras().matrix as mat4 | undefined) ?? node.getMatrix();
}

/** Every node of the default scene, hidden ones included, with parents before their children. */
export function sceneNodes(document: Document, fileName: string): SceneNode[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes().at(0);
  const found: SceneNode[] = [];
  function visit(node: Node, parent: SceneNode | null, depth: number): void {
    if (depth > MAX_NODE_DEPTH) throw new InputError(`${fileName}: found nodes nested over ${MAX_NODE_DEPTH} deep.`);
    const isShown = node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() ?? true;
    const matrix = multiply(parent?.matrix ?? IDENTITY, localMatrix(node));
    const placed = { node, parent, matrix, isVisible: isShown && (parent?.isVisible ?? true) };
    found.push(placed);
    for (const child of node.listChildren()) visit(child, placed, depth + 1);
  }
  for (const node of scene?.listChildren() ?? root.listNodes().filter((one) => !one.getParentNode())) {
    visit(node, null, 1);
  }
  return found;
}

function instanceMatrices({ node, matrix }: SceneNode, fileName: string): mat4[] {
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = batch?.listAttributes().at(0)?.getCount();
  if (!batch || count === undefined) return [matrix];
  checkPartCount(count, fileName);
  return Array.from({ length: count }, (_, i) => {
    const read = <Value extends number[]>(semantic: string, usual: Value): Value =>
      batch.getAttribute(semantic)?.getElement(i, usual) ?? usual;
    const own = [...IDENTITY] as mat4;
    MathUtils.compose(read('TRANSLATION', [0, 0, 0]), read('ROTATION', [0, 0, 0, 1]), read('SCALE', [1, 1, 1]), own);
    return multiply(matrix, own);
  });
}

function checkPartCount(count: number, fileName: string): void {
  if (count <= MAX_NODES) return;
  throw new InputError(
    `${fileName}: found over ${formatNumber(MAX_NODES)} parts and instances, expected at most that many.`,
  );
}

/** The visible parts. One that is scaled to a point is not visible. */
export function sceneParts(nodes: readonly SceneNode[], fileName: string): ScenePart[] {
  const placedNodes = new Map(nodes.map((placed) => [placed.node, placed]));
  const parts: ScenePart[] = [];
  for (const owner of nodes) {
    const [mesh, skin] = [owner.node.getMesh(), owner.node.getSkin()];
    if (!mesh || !owner.isVisible) continue;
    const name = owner.node.getName() || mesh.getName() || 'part';
    // A skinned mesh is posed by its joints alone, and not by its own node.
    const joints = skin?.listJoints().map((joint, i) => {
      const inverseBind = skin.getInverseBindMatrices()?.getElement(i, [...IDENTITY] as mat4) ?? IDENTITY;
      return multiply(placedNodes.get(joint)?.matrix ?? localMatrix(joint), inverseBind);
    });
    const instances = instanceMatrices(owner, fileName).filter((matrix) => matrix.slice(0, 11).some(Boolean));
    for (const primitive of mesh.listPrimitives()) {
      const isSkinned = joints !== undefined && primitive.getAttribute('JOINTS_0') !== null;
      for (const matrices of isSkinned ? [joints] : instances.map((matrix) => [matrix])) {
        parts.push({ name, owner, primitive, matrices, isSkinned });
      }
      checkPartCount(parts.length, fileName);
    }
  }
  return parts;
}

/** x, y and z of each vertex in the scene's space: morphed by its default weights, and then posed. */
export function posedVertices({ owner: { node }, primitive, matrices, isSkinned }: ScenePart): Float64Array {
  const positions = primitive.getAttribute('POSITION');
  const weights = node.getWeights().length > 0 ? node.getWeights() : (node.getMesh()?.getWeights() ?? []);
  const morphs = primitive
    .listTargets()
    .map((target, i) => ({ offsets: target.getAttribute('POSITION'), weight: weights[i] }))
    .filter(({ offsets, weight }) => offsets && weight);
  const influences: Accessor[][] = [];
  for (let set = 0; isSkinned && primitive.getAttribute(`JOINTS_${set}`); set++) {
    influences.push(
      [`JOINTS_${set}`, `WEIGHTS_${set}`].map((semantic) => primitive.getAttribute(semantic) as Accessor),
    );
  }

  const posed = new Float64Array(3 * (positions?.getCount() ?? 0));
  const [point, offset, joints, shares]: number[][] = [[], [], [], []];
  function addMoved(vertex: number, m: mat4, share: number): void {
    for (let row = 0; row < 3; row++) {
      posed[3 * vertex + row] +=
        share * (m[row] * point[0] + m[row + 4] * point[1] + m[row + 8] * point[2] + m[row + 12]);
    }
  }
  for (let vertex = 0; 3 * vertex < posed.length; vertex++) {
    positions?.getElement(vertex, point);
    for (const { offsets, weight } of morphs) {
      offsets?.getElement(vertex, offset);
      for (let axis = 0; axis < 3; axis++) point[axis] += weight * offset[axis];
    }
    let total = 0;
    for (const [jointList, shareList] of influences) {
      jointList.getElement(vertex, joints);
      shareList.getElement(vertex, shares).forEach((share, i) => {
        if (share > 0) addMoved(vertex, matrices[joints[i]], share);
        total += share;
      });
    }
    if (total === 0) addMoved(vertex, matrices[joints[0] ?? 0], 1);
    else for (let axis = 0; axis < 3; axis++) posed[3 * vertex + axis] /= total;
  }
  return posed;
}

export function triangleCount(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const corners = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN) return Math.max(0, corners - 2);
  return mode === TRIANGLES ? Math.floor(corners / 3) : 0;
}

/** The indices of a triangle's vertices. */
export function triangleCorners(primitive: Primitive): (triangle: number) => number[] {
  const [mode, listed] = [primitive.getMode(), primitive.getIndices()?.getArray()];
  function places(triangle: number): number[] {
    if (mode === TRIANGLE_FAN) return [0, triangle + 1, triangle + 2];
    if (mode === TRIANGLE_STRIP) return [triangle, triangle + 1 + (triangle % 2), triangle + 2 - (triangle % 2)];
    return [3 * triangle, 3 * triangle + 1, 3 * triangle + 2];
  }
  return listed ? (triangle) => places(triangle).map((place) => listed[place]) : places;
}
