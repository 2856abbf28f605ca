// Positions each of the runner's cameras.
import { MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import { clamp } from '../../../core/math/portable';
import type { BlockageEvent } from '../../../core/runner/model/events';
import { type Bounds, boundsOf, centerOf, sizeOf } from '../../../core/runner/model/geometry';
import type { Shot } from '../stage/orbit';
import { originNear, toView } from '../stage/view-space';
import { type CameraMode, type GameFrame, isRecordInWorld } from './frame';
import type { Viewpoint } from './layer';
import { MODEL_HEIGHT } from './runner';

/** Vertical, in degrees. A view narrower than `MIN_ASPECT` zooms out to keep its horizontal angle. */
const FIELD_OF_VIEW = 52;
const MIN_ASPECT = 1.25;

/** The camera in use: the one asked for, or the chase camera if its subject is missing. */
export function cameraInUse({ camera, state, selected }: GameFrame): CameraMode {
  if (camera === 'record') return selected && isRecordInWorld(state, selected) ? camera : 'chase';
  return (camera === 'aerial' || camera === 'ground') && !state.config[camera].enabled ? 'chase' : camera;
}

/** The record's segment of corridor, with its culprits and the end of its path. */
function recordBounds({ scanner, segmentStart, culprits, pathEnd }: BlockageEvent): Bounds {
  return boundsOf([
    ...[scanner.centerX - scanner.width / 2, 0, segmentStart],
    ...[scanner.centerX + scanner.width / 2, scanner.sweepHeight, segmentStart + scanner.segmentLength],
    ...culprits.flatMap(({ center, size }) => [-0.5, 0.5].flatMap((side) => center.map((c, i) => c + side * size[i]))),
    ...(pathEnd ?? []),
  ]);
}

/** A three-quarter view of all of `bounds`, from its left or its right. */
function framing(bounds: Bounds, fromLeft: boolean): Shot {
  const target = centerOf(bounds);
  const radius = Math.hypot(...sizeOf(bounds)) / 2;
  const distance = radius / Math.sin(MathUtils.degToRad(FIELD_OF_VIEW / 2));
  const eye = new Vector3(fromLeft ? -0.45 : 0.45, 0.42, -0.8).setLength(distance).add(new Vector3(...target));
  return { eye: eye.toArray(), target };
}

export function shotFor(frame: GameFrame): Shot {
  const { pose, state, selected } = frame;
  const mode = cameraInUse(frame);
  if (mode === 'record' && selected) {
    const bounds = recordBounds(selected);
    // Looks from the side away from the culprits.
    return framing(bounds, centerOf(bounds)[0] > selected.scanner.centerX);
  }
  if (mode === 'aerial') {
    const { aerialX: x, aerialY: y, aerialZ: z } = pose;
    return { eye: [x + 4.5, y + 4, z - 18], target: [x, y - Math.min(y / 2, 4.2), z + 5] };
  }
  if (mode === 'ground') {
    const { groundX: x, groundY: y, groundZ: z } = pose;
    return { eye: [x + 0.7, y + 2.7, z - 6], target: [x, y + 1.2, z + 8] };
  }
  const { playerX: x, playerY, playerZ: z } = pose;
  // The player's cameras rise by half of a jump, and stay above the track during a fall.
  const lift = Math.max(playerY, 0) - clamp(playerY, 0, 1.5) / 2;
  if (mode === 'overhead') return { eye: [x, 27 + lift, z - 11], target: [x, lift, z + 9] };
  const scale = Math.max(1, state.config.player.height / MODEL_HEIGHT);
  const drop = Math.min(playerY, 0);
  return {
    eye: [x, Math.max(3.1 * scale + lift + 0.2 * drop, 1.5), z - (6.2 * scale) / (1 - 0.08 * drop)],
    target: [x, 1.5 * scale + lift + drop, z + (7 * scale) / (1 - 0.3 * drop)],
  };
}

const viewTarget = new Vector3();

/** Places the camera, and chooses the frame's view-space origin. */
export function aimCamera(camera: PerspectiveCamera, frame: GameFrame, aspect: number): Viewpoint {
  const { eye, target } = frame.shot ?? shotFor(frame);
  const origin = originNear(eye[2]);
  toView(camera.position, ...eye, origin);
  camera.lookAt(toView(viewTarget, ...target, origin));
  camera.fov = FIELD_OF_VIEW;
  camera.aspect = aspect;
  camera.zoom = Math.min(1, aspect / MIN_ASPECT);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
  return { camera, origin };
}
