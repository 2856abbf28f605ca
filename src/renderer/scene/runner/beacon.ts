// A badge over a distant agent. It has a fixed size on screen and is drawn on top of everything.
import { type Color, Group, MathUtils, type Object3D, type PerspectiveCamera, type Vector3 } from 'three';
import type { Vec3 } from '../../../core/runner/model/geometry';
import { type Atmosphere, rgb } from '../stage/atmosphere';
import { DRAW_ORDER, paintMaterial } from '../stage/materials';
import { TriangleBatch } from '../stage/vertex-batch';
import { WHITE } from './layer';

/** The badge's radius as a share of its distance: about a degree. */
const APPARENT_RADIUS = 0.017;
/** The badge grows in between these distances, in metres. Any nearer, the agent itself is easy to see. */
const SHOWN_FROM = [35, 70];
const OUTLINE = rgb('#1b2230');

interface Beacon {
  object: Object3D;
  /** `subject` is in view space. */
  hover(subject: Vector3, camera: PerspectiveCamera): void;
}

/** The two agents' badges differ in `sides` as well as in colour. */
export function createBeacon(atmosphere: Atmosphere, color: Color, sides: number): Beacon {
  const batch = new TriangleBatch(paintMaterial(atmosphere, 0, { transparent: true, depthTest: false }));
  const badge = (radius: number): Vec3[] =>
    Array.from({ length: sides }, (_, side) => {
      const angle = (2 * Math.PI * side) / sides;
      return [radius * Math.sin(angle), 1.9 + radius * Math.cos(angle), 0];
    });
  const pointer: Vec3[] = [
    [0, 0.1, 0],
    [0.45, 1.4, 0],
    [-0.45, 1.4, 0],
  ];
  batch.begin(0);
  batch.polygon(badge(1.16), OUTLINE, 0.45);
  batch.polygon(pointer, WHITE);
  batch.polygon(badge(1), WHITE);
  batch.polygon(badge(0.76), color);
  batch.end();
  batch.object.renderOrder = DRAW_ORDER.markers;

  const object = new Group().add(batch.object);
  return {
    object,
    hover(subject, camera) {
      const distance = subject.distanceTo(camera.position);
      const size = APPARENT_RADIUS * distance * MathUtils.smoothstep(distance, SHOWN_FROM[0], SHOWN_FROM[1]);
      object.visible = size > 0;
      // Drawn 10 m along the line of sight, so that the far plane never clips it.
      object.position.lerpVectors(camera.position, subject, 10 / distance);
      object.scale.setScalar((size * 10) / distance);
      object.quaternion.copy(camera.quaternion);
    },
  };
}
