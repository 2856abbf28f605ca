// The polygons that the ground agent walks on.
import { Group } from 'three';
import type { Vec3 } from '../../../core/runner/model/geometry';
import { type Atmosphere, rgb } from '../stage/atmosphere';
import { DRAW_ORDER, overlayMaterial } from '../stage/materials';
import { changeDetector } from '../stage/resources';
import { LineBatch, TriangleBatch } from '../stage/vertex-batch';
import { isInSight } from '../stage/view-space';
import type { Layer } from './layer';

const FILL = rgb('#19c8c0');
const OUTLINE = rgb('#075f6b');
/** Metres above its true height, to clear the ground. */
const LIFT = 0.035;

export function createNavmeshOverlay(atmosphere: Atmosphere): Layer {
  const material = overlayMaterial(atmosphere);
  const [faces, lines] = [new TriangleBatch(material), new LineBatch(material)];
  faces.object.renderOrder = DRAW_ORDER.decals;
  lines.object.renderOrder = DRAW_ORDER.decals;
  const object = new Group().add(faces.object, lines.object);
  const hasChanged = changeDetector();
  return {
    object,
    update({ navmesh, overlays }, { origin }) {
      object.visible = overlays.navmesh;
      if (!object.visible || !hasChanged(navmesh, origin)) return;
      faces.begin(origin);
      lines.begin(origin);
      for (const polygon of navmesh) {
        if (!polygon.some(([, , z]) => isInSight(z, z, origin))) continue;
        const lifted = polygon.map(([x, y, z]): Vec3 => [x, y + LIFT, z]);
        faces.polygon(lifted, FILL, 0.3);
        lines.loop(lifted, OUTLINE, 0.7);
      }
      faces.end();
      lines.end();
    },
  };
}
