// The lanes' ground: strips that stay with the camera while their textures scroll, in two draw calls.
import { BufferGeometry, Float32BufferAttribute, Group, MathUtils, Mesh, Vector2 } from 'three';
import { progressAt } from '../../../core/scenery/area-mix';
import { odometerAt } from '../../../core/scenery/events';
import { type Lane, layoutOf } from '../../../core/scenery/layout';
import { type MaterialRow, type SceneryTables, SIDES } from '../../../core/scenery/scenery-tables';
import { DRAW_ORDER } from '../stage/materials';
import { groundMaterial, LANE_FLOATS } from './ground-material';
import { lanesOutward, profileOf, type SceneryFrame, type SceneryStyle } from './surroundings';
import { createGroundTexture, spansLane, takesLandColor } from './textures';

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

export interface Ground {
  object: Group;
  update(frame: SceneryFrame): void;
}

export function createGround(tables: SceneryTables, style: SceneryStyle): Ground {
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
