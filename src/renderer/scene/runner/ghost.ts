// The ground agent: a translucent ghost, since it walks the world and never changes it.
import { Group, Mesh, Vector3 } from 'three';
import type { Atmosphere } from '../stage/atmosphere';
import { facetedGeometry, piece } from '../stage/faceted-geometry';
import { DRAW_ORDER, litMaterial, shadowMaterial } from '../stage/materials';
import { toView } from '../stage/view-space';
import { createBeacon } from './beacon';
import { AGENT_COLORS, type Layer, TONES } from './layer';
import { MODEL_HEIGHT } from './runner';

/** Pale, so that it stands out among its own rays. */
const MIST = '#fff3d6';
const GLOW = { glow: true, sides: 10 };

const SHEET = [
  piece('cylinder', [0, 1.66, 0], [1, 0.04, 1], TONES.ground, GLOW),
  piece('cylinder', [0, 1.78, 0], [0.62, 0.22, 0.62], TONES.ground, { ...GLOW, taper: 0.65 }),
  piece('sphere', [0, 1.3, 0], [0.86, 0.9, 0.86], MIST, GLOW),
  piece('cylinder', [0, 0.9, 0], [1.04, 0.8, 1.04], MIST, { ...GLOW, taper: 0.8 }),
  ...[-1, 1].map((side) =>
    piece('cone', [0.58 * side, 1.02, -0.05], [0.26, 0.5, 0.26], MIST, {
      ...GLOW,
      sides: 5,
      rotation: [0, 0, -115 * side],
    }),
  ),
];
const HEM = Array.from({ length: 7 }, (_, i) => {
  const [x, z] = [0.36 * Math.sin((2 * Math.PI * i) / 7), 0.36 * Math.cos((2 * Math.PI * i) / 7)];
  return piece('cone', [x, 0.33, z], [0.34, 0.36, 0.34], TONES.ground, { ...GLOW, sides: 5, rotation: [180, 0, 0] });
});
const FACE = [-1, 1].map((side) => piece('sphere', [0.15 * side, 1.36, 0.37], [0.14, 0.22, 0.12], '#2a1c05'));

export function createGhost(atmosphere: Atmosphere): Layer {
  const mist = litMaterial(atmosphere, { opacity: 0.78 });
  const sheet = new Mesh(facetedGeometry(SHEET), mist);
  const hem = new Mesh(facetedGeometry(HEM), mist);
  const shadow = new Mesh(sheet.geometry, shadowMaterial(atmosphere, {}));
  shadow.renderOrder = DRAW_ORDER.shadows;
  // Drawn after the body, which then hides the eyes from behind.
  const face = Object.assign(new Mesh(facetedGeometry(FACE), mist), { renderOrder: DRAW_ORDER.decals });
  sheet.add(hem, shadow, face);
  const beacon = createBeacon(atmosphere, AGENT_COLORS.ground, 16);
  const object = new Group().add(sheet, beacon.object);
  const top = new Vector3();

  return {
    object,
    update({ pose, seconds, hidesAgents, state: { config } }, { origin, camera }) {
      object.visible = config.ground.enabled && !hidesAgents;
      if (!object.visible) return;
      const { height } = config.player;
      toView(sheet.position, pose.groundX, pose.groundY + 0.08 * Math.sin(5 * seconds), pose.groundZ, origin);
      sheet.scale.setScalar(height / MODEL_HEIGHT);
      // It looks from side to side as it goes.
      sheet.rotation.set(-0.16, 0.7 * Math.sin(1.4 * seconds), 0.06 * Math.sin(2.5 * seconds));
      hem.rotation.y = 2.5 * seconds;
      beacon.hover(toView(top, pose.groundX, pose.groundY + height, pose.groundZ, origin), camera);
    },
  };
}
