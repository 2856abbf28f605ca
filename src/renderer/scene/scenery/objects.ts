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
  ShaderMaterial,
  Sphere,
} from 'three';
import { odometerAt } from '../../../core/scenery/events';
import { type Lane, layoutOf, type SceneryMesh } from '../../../core/scenery/layout';
import { BATCH_METRES } from '../../../core/scenery/placement/scroller';
import type { LaneObject } from '../../../core/scenery/playback';
import type { SceneryTables } from '../../../core/scenery/scenery-tables';
import { CASTS_SHADOWS, DRAW_ORDER, SHADE_GLSL } from '../stage/materials';
import { modelGeometry } from './models';
import { hazeGlsl, profileOf, type SceneryFrame, type SceneryLayer, type SceneryStyle } from './surroundings';

/** Per-instance attributes. */
const INSTANCE_GLSL = /* glsl */ `
  // The pivot, then the scale. A negative scale, used on the left, means a 180° turn.
  attribute vec4 placement;
  // An RGB multiplier, then 1 if the object is highlighted.
  attribute vec4 tint;
  vec3 turned(vec3 vector) { return vector * vec3(sign(placement.w), 1.0, sign(placement.w)); }
`;

const WINDOWS_GLSL = /* glsl */ `
  varying vec4 shade;
  varying vec3 glass;
  varying vec2 wall;
  void main() {
    const vec2 PANE = vec2(0.3, 0.24);
    vec2 pixel = fwidth(wall) + 1e-4;
    vec2 inside = clamp((PANE - abs(fract(wall) - 0.5)) / pixel + 0.5, 0.0, 1.0);
    // Windows too small to draw blur into their mean, which does not shimmer.
    inside = mix(inside, 2.0 * PANE, clamp(3.0 * pixel - 0.8, 0.0, 1.0));
    gl_FragColor = vec4(mix(shade.rgb, glass, inside.x * inside.y), 1.0);
  }
`;

function objectMaterial(style: SceneryStyle, hasWindows: boolean): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...style.atmosphere },
    fragmentShader: hasWindows ? WINDOWS_GLSL : SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${INSTANCE_GLSL}
      attribute vec4 paint;
      attribute vec2 facade;
      varying vec4 shade;
      varying vec3 glass;
      varying vec2 wall;
      void main() {
        vec3 point = placement.xyz + turned(position) * abs(placement.w);
        vec3 facing = turned(normal);
        // Adds fill light, or everything seen from the shaded window would look flat.
        vec3 light = lightOn(facing) + 0.17 * max(dot(facing, vec3(0.85, 0.1, 0.5)), 0.0);
        light *= 0.86 + 0.14 * clamp(position.y / 5.0, 0.0, 1.0);
        vec3 color = mix(paint.rgb * tint.rgb * mix(light, vec3(1.0), paint.a), vec3(1.0, 0.18, 0.43) * light, tint.a);
        float haze = hazeAt(point);
        haze *= 1.0 - paint.a * (1.0 - haze);
        shade = vec4(mix(color, fog, haze), 1.0);
        glass = mix(mix(vec3(0.1, 0.14, 0.2), sky, 0.25) * light, fog, haze);
        wall = facade;
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
  });
}

/** Projects an instance along the light onto the level that it stands on. */
function objectShadowMaterial(style: SceneryStyle): ShaderMaterial {
  return new ShaderMaterial({
    ...CASTS_SHADOWS,
    uniforms: { ...style.atmosphere },
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${INSTANCE_GLSL}
      varying vec4 shade;
      void main() {
        vec3 offset = turned(position) * abs(placement.w);
        vec3 point = placement.xyz + offset - LIGHT * offset.y / LIGHT.y;
        shade = vec4(0.25 * sky, 0.28 * (1.0 - hazeAt(point)));
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
  });
}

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

export function createObjects(tables: SceneryTables, style: SceneryStyle): SceneryLayer {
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
