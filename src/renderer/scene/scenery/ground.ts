// The lanes' ground: strips that stay with the camera while their textures scroll, in two draw calls.
import {
  BufferGeometry,
  CustomBlending,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  type IUniform,
  MathUtils,
  Mesh,
  ShaderMaterial,
  Vector2,
} from 'three';
import { progressAt } from '../../../core/scenery/area-mix';
import { odometerAt } from '../../../core/scenery/events';
import { type Lane, layoutOf } from '../../../core/scenery/layout';
import { type MaterialRow, type SceneryTables, SIDES } from '../../../core/scenery/scenery-tables';
import { DRAW_ORDER, RECEIVES_SHADOWS, SHADE_GLSL } from '../stage/materials';
import { hazeGlsl, lanesOutward, profileOf, type SceneryLayer, type SceneryStyle } from './surroundings';
import { createGroundTexture, spansLane, takesLandColor } from './textures';

/** Four `vec4`s per lane: its two materials' UV mappings; their texture layers and the fade; gloss and land tint. */
const LANE_FLOATS = 16;

const SHARED_GLSL = /* glsl */ `
  uniform mediump sampler2DArray layers;
  varying vec4 uvs, light;
  varying vec3 haze;
  flat varying vec3 blend;
`;

const TEXTURED_GLSL = /* glsl */ `
  ${SHARED_GLSL}
  // A mipmap bias: ground is seen at a grazing angle, where the default level would blur it.
  const float SHARPER = -1.5;
  void main() {
    vec4 texel = texture(layers, vec3(uvs.zw, blend.y), SHARPER);
    if (blend.z < 1.0) texel = mix(texture(layers, vec3(uvs.xy, blend.x), SHARPER), texel, blend.z);
    gl_FragColor = vec4(texel.rgb * light.rgb + haze, 1.0);
    #ifdef FRINGE
      gl_FragColor.a = clamp(2.0 * light.a - texel.a, 0.0, 1.0);
    #endif
  }
`;

/** A fringe overlaps the next lane's edge and fades out raggedly, which hides the seam. */
function groundMaterial(
  style: SceneryStyle,
  uniforms: Record<'layers' | 'lanes' | 'outward', IUniform>,
  laneCount: number,
  isFringe: boolean,
): ShaderMaterial {
  return new ShaderMaterial({
    ...(style.hasShadows && RECEIVES_SHADOWS),
    // Blends without `transparent`, which would make three.js draw it after all opaque objects.
    ...(isFringe && {
      blending: CustomBlending,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
    side: DoubleSide,
    defines: { FRINGE: isFringe, PLAIN: style.ground === 'plain' },
    uniforms: { ...style.atmosphere, ...uniforms },
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${SHARED_GLSL}
      varying vec4 shade;
      uniform vec4 lanes[${4 * laneCount}];
      uniform vec2 outward;
      // The lane's index, then the fringe's opacity here.
      attribute vec2 strip;
      void main() {
        int at = 4 * int(strip.x + 0.5);
        vec4 from = lanes[at], to = lanes[at + 1], finish = lanes[at + 3];
        vec3 point = position + vec3(position.x < 0.0 ? -outward.x : outward.y, 0.0, cameraPosition.z);
        uvs = vec4(position.xz * from.xy + from.zw, position.xz * to.xy + to.zw);
        blend = lanes[at + 2].xyz;
        float hazed = hazeAt(point);
        float grazing = 1.0 - abs(normalize(point - cameraPosition).y);
        float sheen = 0.5 * finish.x * grazing * grazing;
        vec3 tint = mix(vec3(1.0), land, finish.y) * lightOn(vec3(0.0, 1.0, 0.0));
        light = vec4(tint * (1.0 - sheen) * (1.0 - hazed), strip.y);
        haze = mix(sheen * mix(sky, fog, 0.4), fog, hazed);
        #ifdef PLAIN
          // A texture's last level is a single texel: its mean.
          vec4 mean = mix(textureLod(layers, vec3(0, 0, blend.x), 16.0), textureLod(layers, vec3(0, 0, blend.y), 16.0), blend.z);
          shade = vec4(mean.rgb * light.rgb + haze, strip.y);
        #endif
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
    fragmentShader: style.ground === 'plain' ? SHADE_GLSL : TEXTURED_GLSL,
  });
}

/** Where the strips are subdivided, as shares of the view distance, since haze is computed per vertex. */
const CUTS = [0.015, 0.04, 0.09, 0.17, 0.3, 0.5, 0.75, 1.2];
const DEFAULT_TEXTURE_METRES = 20;
/** A fringe is this many times as wide as the margin that it lies over. */
const FRINGE_MARGINS = 1.5;

/** A strip of ground, with its edges ordered from the track outward. */
interface Band {
  lane: Lane;
  sign: number;
  edges: [distance: number, height: number, fringeLeft: number][];
}

function bandsOf(lanes: readonly Lane[], viewDistance: number): { strips: Band[]; fringes: Band[] } {
  const [strips, fringes]: Band[][] = [[], []];
  for (const side of SIDES) {
    const sign = side === 'left' ? -1 : 1;
    const heightAt = profileOf(lanes, side);
    const edge = (distance: number, left = 1): Band['edges'][number] => [distance, heightAt(distance), left];
    const outward = lanesOutward(lanes, side);
    for (const [i, lane] of outward.entries()) {
      const [inner, outer] = [lane.distance - lane.width / 2, lane.distance + lane.width / 2];
      const next = outward.at(i + 1);
      const toHorizon = next ? [] : CUTS.map((cut) => cut * viewDistance).filter((distance) => distance > outer);
      // Lane 0 is a single strip, so that it stretches when the two sides move apart.
      const distances = lane.id === 0 ? (side === 'left' ? [outer] : [inner, outer]) : [inner, lane.distance, outer];
      strips.push({ lane, sign, edges: [...distances, ...toHorizon].map((distance) => edge(distance)) });
      if (!next) continue;
      const width = Math.min(next.width / 2, FRINGE_MARGINS * Math.max(next.margin, next.width / 20));
      fringes.push({ lane, sign, edges: [edge(outer), edge(outer + width, 0)] });
    }
  }
  return { strips, fringes };
}

function bandGeometry(bands: readonly Band[], lanes: readonly Lane[], viewDistance: number): BufferGeometry {
  const rows = [...CUTS.map((cut) => -cut).reverse(), 0, ...CUTS].map((cut) => cut * viewDistance);
  const [positions, strips, indices]: number[][] = [[], [], []];
  for (const { lane, sign, edges } of bands) {
    for (const [column, [distance, height, fringeLeft]] of edges.entries()) {
      for (const [row, z] of rows.entries()) {
        const [here, inward] = [positions.length / 3, positions.length / 3 - rows.length];
        positions.push(sign * distance, height, z);
        strips.push(lanes.indexOf(lane), fringeLeft);
        if (column > 0 && row > 0) indices.push(here, here - 1, inward - 1, here, inward - 1, inward);
      }
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('strip', new Float32BufferAttribute(strips, 2))
    .setIndex(indices);
}

/** The UV scale and offset for a vertex's x and z. `reading` is the lane's odometer at the camera. */
function mappingOf(material: MaterialRow, lane: Lane, reading: number): number[] {
  const size = material.texture?.size ?? DEFAULT_TEXTURE_METRES;
  // Only the fraction is kept, so that the GPU's floats stay precise at any distance.
  const along = MathUtils.euclideanModulo(reading / size, 1);
  if (!spansLane(material)) return [1 / size, -1 / size, 0, along];
  return [1 / lane.width, -1 / size, 0.5 - (Math.sign(lane.id) * lane.distance) / lane.width, along];
}

export function createGround(tables: SceneryTables, style: SceneryStyle): SceneryLayer {
  const { lanes } = layoutOf(tables);
  const values = new Float32Array(LANE_FLOATS * lanes.length);
  const outward = new Vector2();
  const texture = createGroundTexture(tables.materials, style.ground === 'fine');
  const uniforms = { layers: { value: texture }, lanes: { value: values }, outward: { value: outward } };
  const { strips, fringes } = bandsOf(lanes, style.viewDistance);
  // Ground that receives shadows is drawn before them. Otherwise it is drawn last, to shade fewer pixels.
  const order = style.hasShadows ? DRAW_ORDER.floor : DRAW_ORDER.land;
  const meshes = [strips, fringes].map((bands, i) => {
    const material = groundMaterial(style, uniforms, lanes.length, bands === fringes);
    material.addEventListener('dispose', () => texture.dispose());
    const mesh = new Mesh(bandGeometry(bands, lanes, style.viewDistance), material);
    return Object.assign(mesh, { frustumCulled: false, renderOrder: order + i / 2 });
  });
  return {
    object: new Group().add(...meshes),
    update({ state, travel, tick, camera, origin, outward: { left, right } }) {
      outward.set(left, right);
      for (const [i, lane] of lanes.entries()) {
        const ground = state.lanes[i].ground ?? { from: 0, to: 0, tick: 0 };
        const [from, to] = [tables.materials[ground.from], tables.materials[ground.to]];
        const fade = from === to ? 1 : progressAt({ tick: ground.tick, seconds: to.transitionTime }, tick);
        const reading = odometerAt(state.pace, i, travel) + origin - camera.position.z - travel;
        const gloss = 1 - MathUtils.lerp(from.roughness, to.roughness, fade);
        const landShare = MathUtils.lerp(Number(takesLandColor(from)), Number(takesLandColor(to)), fade);
        const mappings = [...mappingOf(from, lane, reading), ...mappingOf(to, lane, reading)];
        values.set([...mappings, ground.from, ground.to, fade, 0, gloss, landShare], LANE_FLOATS * i);
      }
    },
  };
}
