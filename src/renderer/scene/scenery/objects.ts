// Draws the lanes' objects: one instanced call for each mesh in view, with buffers allocated at the start.
import {
  DynamicDrawUsage,
  Frustum,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  MathUtils,
  Matrix4,
  Mesh,
  Sphere,
} from 'three';
import { odometerAt } from '../../../core/scenery/events';
import { type Lane, layoutOf, type SceneryMesh } from '../../../core/scenery/layout';
import { BATCH_METRES } from '../../../core/scenery/placement/scroller';
import type { LaneObject } from '../../../core/scenery/playback';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { DRAW_ORDER } from '../stage/materials';
import { modelGeometry } from './models';
import { objectMaterial, objectShadowMaterial } from './object-materials';
import { profileOf, type SceneryFrame, type SceneryStyle } from './surroundings';

/** Floats per instance: `placement`, then `tint`. */
const STRIDE = 8;
/** Objects shrink to nothing over this share of the way to either end of a lane, so that none pops into view. */
const SHRINK_SHARE = 0.2;
/** Metres. Taller objects stand too far off for their shadows to be worth drawing. */
const MAX_CASTER_HEIGHT = 30;

interface Batch {
  object: Group;
  geometry: InstancedBufferGeometry;
  copies: InstancedInterleavedBuffer;
}

function createBatch(mesh: SceneryMesh, passes: [Material, renderOrder: number][]): Batch {
  const geometry = new InstancedBufferGeometry();
  for (const [name, attribute] of Object.entries(modelGeometry(mesh.parts).attributes)) {
    geometry.setAttribute(name, attribute);
  }
  const copies = new InstancedInterleavedBuffer(new Float32Array(Math.max(1, mesh.copies) * STRIDE), STRIDE);
  copies.setUsage(DynamicDrawUsage);
  geometry.setAttribute('placement', new InterleavedBufferAttribute(copies, 4, 0));
  geometry.setAttribute('tint', new InterleavedBufferAttribute(copies, 4, 4));
  const meshes = passes.map(([material, renderOrder]) =>
    Object.assign(new Mesh(geometry, material), { frustumCulled: false, renderOrder }),
  );
  return { object: new Group().add(...meshes), geometry, copies };
}

/** A hash of the object and the trait, from −1 to 1. */
function traitOf(object: number, trait: number): number {
  const mixed = Math.imul(object * 4 + trait + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) / 0x8000_0000;
}

/** An object's scale: 0 at either end of its lane, 1 over most of it. `ahead` is in metres from the traveller. */
export function scaleAt(lane: Lane, ahead: number): number {
  const end = ahead > 0 ? lane.ahead - BATCH_METRES : lane.behind;
  return 1 - MathUtils.smoothstep(Math.abs(ahead), (1 - SHRINK_SHARE) * end, end);
}

interface SceneryObjects {
  object: Group;
  update(frame: SceneryFrame): void;
}

export function createObjects(tables: SceneryTables, style: SceneryStyle): SceneryObjects {
  const { lanes, meshes, meshOf } = layoutOf(tables);
  const [plain, windowed, shadow] = [
    objectMaterial(style, false),
    objectMaterial(style, true),
    objectShadowMaterial(style),
  ];
  const batches = meshes.map((mesh) => {
    // Near lanes first, so that what they hide is never shaded.
    const order = Math.min(...tables.items[mesh.item].lanes) / 100;
    const body: [Material, number] = [mesh.parts.some((part) => part.windows) ? windowed : plain, order];
    const isCaster = style.hasShadows && mesh.height <= MAX_CASTER_HEIGHT;
    return createBatch(mesh, isCaster ? [body, [shadow, DRAW_ORDER.shadows]] : [body]);
  });
  const profiles = { left: profileOf(lanes, 'left'), right: profileOf(lanes, 'right') };
  const [frustum, projection, bounds] = [new Frustum(), new Matrix4(), new Sphere()];

  function place([object, position, across]: LaneObject, lane: Lane, odometer: number, frame: SceneryFrame): void {
    const mesh = meshOf[object];
    const sign = lane.id < 0 ? -1 : 1;
    const distance = lane.distance + across;
    const x = sign * (distance + (lane.id === 0 ? 0 : frame.outward[lane.side]));
    const middle = position - odometer + (sign * (mesh.along[0] + mesh.along[1])) / 2;
    const z = frame.origin - frame.travel - middle;
    bounds.center.set(x, lane.height, z);
    // Large enough to include its shadow and the slope.
    bounds.radius = (mesh.along[1] - mesh.along[0] + lane.width) / 2 + mesh.height;
    const endScale = scaleAt(lane, middle);
    const isLostInHaze = bounds.distanceToPoint(frame.camera.position) > style.viewDistance;
    if (endScale === 0 || isLostInHaze || !frustum.intersectsSphere(bounds)) return;

    const { geometry, copies } = batches[mesh.index];
    if (geometry.instanceCount === copies.count) return;
    const { tintVariation = 0, sizeVariation = 0 } = tables.items[mesh.item];
    const scale = endScale * (1 - sizeVariation * Math.abs(traitOf(object, 0)));
    const [brightness, warmth] = [
      1 + 0.3 * tintVariation * traitOf(object, 1),
      0.2 * tintVariation * traitOf(object, 2),
    ];
    const groundAt = profiles[lane.side];
    const { array } = copies;
    let at = STRIDE * geometry.instanceCount++;
    array[at++] = x;
    array[at++] = Math.min(groundAt(distance + scale * mesh.across[0]), groundAt(distance + scale * mesh.across[1]));
    // It shrinks about its middle, not its pivot.
    array[at++] = z + (scale * sign * (mesh.along[0] + mesh.along[1])) / 2;
    array[at++] = sign * scale;
    array[at++] = brightness + warmth;
    array[at++] = brightness;
    array[at++] = brightness - warmth;
    array[at] = frame.highlighted.includes(object) ? 1 : 0;
  }

  return {
    object: batches.reduce((all, batch) => all.add(batch.object), new Group()),
    update(frame) {
      const { state, camera, travel } = frame;
      frustum.setFromProjectionMatrix(projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse));
      for (const { geometry } of batches) geometry.instanceCount = 0;
      for (const [i, lane] of lanes.entries()) {
        const odometer = odometerAt(state.pace, i, travel);
        for (const placed of state.lanes[i].objects) place(placed, lane, odometer, frame);
      }
      for (const { object, geometry, copies } of batches) {
        object.visible = geometry.instanceCount > 0;
        if (!object.visible) continue;
        copies.clearUpdateRanges();
        copies.addUpdateRange(0, STRIDE * geometry.instanceCount);
        copies.needsUpdate = true;
      }
    },
  };
}
