// The aerial agent: a quadcopter whose beam sweeps the corridor.
import { Group, Mesh, Vector3 } from 'three';
import type { Vec3 } from '../../../core/runner/model/geometry';
import type { Atmosphere } from '../stage/atmosphere';
import { facetedGeometry, piece } from '../stage/faceted-geometry';
import { DRAW_ORDER, litMaterial, overlayMaterial, shadowMaterial } from '../stage/materials';
import { TriangleBatch } from '../stage/vertex-batch';
import { toView } from '../stage/view-space';
import { createBeacon } from './beacon';
import { AGENT_COLORS, type Layer, TONES, WHITE } from './layer';

const SHELL = '#f5f7fa';
const DARK = '#26384a';
const ROTOR_RADIANS_PER_SECOND = 43;

const HUBS: Vec3[] = [
  [-1.05, 0.3, -1.05],
  [1.05, 0.3, -1.05],
  [1.05, 0.3, 1.05],
  [-1.05, 0.3, 1.05],
];

const BODY = [
  piece('sphere', [0, 0, 0], [1.1, 0.6, 1.6], SHELL),
  piece('sphere', [0, 0.17, 0.1], [0.7, 0.45, 1.05], TONES.aerial),
  piece('cylinder', [0, -0.34, 0], [0.5, 0.2, 0.5], DARK, { taper: 1.3 }),
  piece('sphere', [0, -0.45, 0], [0.32, 0.3, 0.32], TONES.aerial, { glow: true }),
  piece('box', [0, 0, -0.76], [0.36, 0.1, 0.1], TONES.aerial, { glow: true }),
  ...[-45, 45].map((yaw) => piece('box', [0, 0.03, 0], [0.16, 0.1, 2.95], DARK, { rotation: [0, yaw, 0] })),
  ...HUBS.flatMap(([x, , z]) => [
    piece('cylinder', [x, 0.1, z], [0.3, 0.34, 0.3], SHELL, { sides: 6 }),
    piece('cone', [x, -0.17, z], [0.24, 0.2, 0.24], TONES.aerial, { sides: 6, rotation: [180, 0, 0], glow: true }),
  ]),
];
const BLADES = [piece('box', [0, 0, 0], [1.4, 0.03, 0.13], DARK)];
const BLUR = [piece('cylinder', [0, -0.03, 0], [1.45, 0.01, 1.45], TONES.aerial, { sides: 14, glow: true })];

/** A fan of light from y = 1 down to a unit-wide line on the ground. */
function createBeam(atmosphere: Atmosphere): TriangleBatch {
  const beam = new TriangleBatch(overlayMaterial(atmosphere));
  beam.begin(0);
  beam.vertex(0, 1, 0, WHITE, 0.75);
  beam.vertex(-0.5, 0, 0, AGENT_COLORS.aerial, 0.35);
  beam.vertex(0.5, 0, 0, AGENT_COLORS.aerial, 0.35);
  beam.level([-0.5, 0.5], 0.004, [-0.12, 0.12], AGENT_COLORS.aerial);
  beam.end();
  beam.object.renderOrder = DRAW_ORDER.overlays;
  beam.object.matrixAutoUpdate = false;
  return beam;
}

export function createDrone(atmosphere: Atmosphere): Layer {
  const lit = litMaterial(atmosphere, {});
  const body = new Mesh(facetedGeometry(BODY), lit);
  const shadow = new Mesh(body.geometry, shadowMaterial(atmosphere, {}));
  body.add(Object.assign(shadow, { renderOrder: DRAW_ORDER.shadows, frustumCulled: false }));
  const [blades, blur] = [facetedGeometry(BLADES), facetedGeometry(BLUR)];
  const haze = litMaterial(atmosphere, { opacity: 0.3 });
  const rotors = HUBS.map((hub) => {
    const rotor = new Mesh(blades, lit).add(new Mesh(blur, haze));
    rotor.position.set(...hub);
    return rotor;
  });
  body.add(...rotors);
  const beam = createBeam(atmosphere).object;
  const beacon = createBeacon(atmosphere, AGENT_COLORS.aerial, 4);
  const object = new Group().add(body, beam, beacon.object);
  const top = new Vector3();

  return {
    object,
    update({ pose, seconds, hidesAgents, state: { config } }, { origin, camera }) {
      object.visible = config.aerial.enabled && !hidesAgents;
      if (!object.visible) return;
      const { x, y, z } = toView(body.position, pose.aerialX, pose.aerialY, pose.aerialZ, origin);
      body.rotation.set(-0.03 + 0.03 * Math.sin(2.1 * seconds), 0, 0.05 * Math.sin(1.3 * seconds));
      for (let i = 0; i < rotors.length; i++) {
        rotors[i].rotation.y = (i % 2 ? 1 : -1) * ROTOR_RADIANS_PER_SECOND * seconds + i;
      }
      // Sheared, so that the beam joins the drone to the corridor wherever the drone flies.
      const { centerX, width } = config.scanner;
      const sweep = 2.5 + 2.5 * Math.sin(4 * seconds);
      beam.matrix.set(width, x - centerX, 0, centerX, 0, y - 0.5, 0, 0, 0, sweep, 1, z - sweep, 0, 0, 0, 1);
      beam.matrixWorldNeedsUpdate = true;
      beacon.hover(top.set(x, y + 0.8, z), camera);
    },
  };
}
