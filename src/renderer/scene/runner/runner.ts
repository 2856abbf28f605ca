// The player's jointed model (1.8 m tall, facing world +z) and its poses. Angles are radians.
import { Group, type Material, MathUtils, Mesh, type Object3D } from 'three';
import { KEY } from '../../../core/runner/model/events';
import type { Vec3 } from '../../../core/runner/model/geometry';
import type { Atmosphere } from '../stage/atmosphere';
import { facetedGeometry, type PaintedMesh, piece } from '../stage/faceted-geometry';
import { DRAW_ORDER, litMaterial, shadowMaterial } from '../stage/materials';
import { toView } from '../stage/view-space';
import { type Layer, TONES } from './layer';

export const MODEL_HEIGHT = 1.8;
const HIP_HEIGHT = 0.84;

const SUIT = TONES.player;
const DARK = '#26384a';
const SHELL = '#f5f7fa';
const SCARF = '#f2503f';
const LAMP = '#a5fff0';

interface Limb {
  /** At the hip or shoulder. */
  upper: Object3D;
  /** At the knee or elbow. */
  lower: Object3D;
}

interface RunnerModel {
  /** At the feet. */
  root: Object3D;
  hips: Object3D;
  chest: Object3D;
  head: Object3D;
  /** Left, then right. */
  legs: Limb[];
  arms: Limb[];
  /** From the neck outward. */
  scarf: Object3D[];
}

const CHEST = [
  piece('cylinder', [0, 0.27, 0], [0.5, 0.46, 0.34], SUIT, { taper: 1.3 }),
  piece('cylinder', [0, 0.53, 0], [0.36, 0.1, 0.34], SCARF),
  piece('box', [0, 0.27, -0.22], [0.34, 0.34, 0.16], SHELL, { taper: 0.88 }),
  piece('box', [0, 0.27, -0.3], [0.2, 0.06, 0.03], DARK),
  piece('box', [0, 0.17, -0.3], [0.2, 0.04, 0.03], SUIT, { glow: true }),
];
const HEAD = [
  piece('sphere', [0, 0.19, 0], [0.44, 0.42, 0.46], SHELL, { sides: 10 }),
  piece('sphere', [0, 0.19, 0.1], [0.36, 0.24, 0.32], DARK),
  piece('sphere', [0, 0.22, -0.02], [0.1, 0.42, 0.48], SUIT),
  piece('cylinder', [0, 0.17, 0], [0.15, 0.5, 0.15], DARK, { rotation: [0, 0, 90] }),
  piece('cylinder', [0.24, 0.34, -0.03], [0.025, 0.26, 0.025], DARK, { sides: 4 }),
  piece('sphere', [0.24, 0.48, -0.03], [0.07, 0.07, 0.07], LAMP, { sides: 5, glow: true }),
];
const PELVIS = [piece('cylinder', [0, 0, 0], [0.4, 0.18, 0.28], DARK)];
const THIGH = [piece('cylinder', [0, -0.2, 0], [0.2, 0.44, 0.22], DARK, { sides: 6, taper: 1.3 })];
const SHIN = [
  piece('cylinder', [0, -0.16, 0], [0.16, 0.36, 0.17], DARK, { sides: 6, taper: 1.25 }),
  piece('box', [0, -0.35, 0.05], [0.17, 0.13, 0.32], SHELL, { taper: 0.8 }),
  piece('box', [0, -0.425, 0.05], [0.18, 0.03, 0.33], SUIT, { glow: true }),
];
const UPPER_ARM = [
  piece('sphere', [0, 0, 0], [0.2, 0.2, 0.2], SHELL, { sides: 6 }),
  piece('cylinder', [0, -0.15, 0], [0.13, 0.28, 0.13], SUIT, { sides: 6 }),
];
const FOREARM = [
  piece('cylinder', [0, -0.1, 0], [0.12, 0.24, 0.12], SUIT, { sides: 6 }),
  piece('sphere', [0, -0.26, 0], [0.15, 0.16, 0.15], SHELL, { sides: 6 }),
];
const SCARF_LINK = [piece('box', [0, 0, -0.12], [0.14, 0.03, 0.27], SCARF)];

/** A `ghostColor` makes the whole model that colour, and translucent. */
export function createRunnerModel(atmosphere: Atmosphere, ghostColor?: string): RunnerModel {
  const lit: Material = litMaterial(atmosphere, { opacity: ghostColor ? 0.65 : 1 });
  const shadow: Material = shadowMaterial(atmosphere, {});
  const joint = (parent: Object3D, [x, y, z]: Vec3, pieces: PaintedMesh[]): Object3D => {
    const painted = ghostColor ? pieces.map((one) => ({ ...one, color: ghostColor, glow: true })) : pieces;
    const mesh = new Mesh(facetedGeometry(painted), lit);
    mesh.add(Object.assign(new Mesh(mesh.geometry, shadow), { renderOrder: DRAW_ORDER.shadows }));
    mesh.position.set(x, y, -z);
    parent.add(mesh);
    return mesh;
  };
  const limb = (parent: Object3D, at: Vec3, length: number, top: PaintedMesh[], bottom: PaintedMesh[]): Limb => {
    const upper = joint(parent, at, top);
    return { upper, lower: joint(upper, [0, -length, 0], bottom) };
  };

  const root = new Group();
  const hips = joint(root, [0, HIP_HEIGHT, 0], PELVIS);
  const chest = joint(hips, [0, 0, 0], CHEST);
  const scarf = [joint(chest, [0.08, 0.54, -0.14], SCARF_LINK)];
  for (let link = 1; link < 3; link++) scarf.push(joint(scarf[link - 1], [0, 0, -0.24], SCARF_LINK));
  return {
    root,
    hips,
    chest,
    scarf,
    head: joint(chest, [0, 0.55, 0], HEAD),
    legs: [-1, 1].map((side) => limb(hips, [0.115 * side, 0, 0], 0.4, THIGH, SHIN)),
    arms: [-1, 1].map((side) => limb(chest, [0.3 * side, 0.43, 0], 0.28, UPPER_ARM, FOREARM)),
  };
}

const { clamp, lerp } = MathUtils;

const STRIDES_PER_SECOND = 2.3;
/** In m/s: the speed at which the stride is at its longest. */
const FULL_STRIDE_SPEED = 9;
/** In 1/s: how fast the posture follows the keys, which change in an instant. */
const EASING_RATE = 14;
/** Seconds. A longer or backward step is a seek, and resets the posture. */
const MAX_EASED_STEP = 0.25;

/** Each from 0 to 1, except `lean`, from −1 (left) to 1. */
interface Posture {
  run: number;
  air: number;
  lean: number;
}

function poseLimbs({ legs, arms }: RunnerModel, { run, air }: Posture, phase: number): void {
  for (let i = 0; i < 2; i++) {
    const side = 2 * i - 1;
    const [swing, recovery] = [side * Math.sin(phase), side * Math.cos(phase)];
    // In the air the left knee leads and the right leg trails, as over a hurdle.
    legs[i].upper.rotation.x = lerp(run * (0.25 + 0.9 * swing), 0.35 - 0.85 * side, air);
    legs[i].lower.rotation.x = lerp(-run * (0.95 + 0.8 * recovery), -1.25, air);
    arms[i].upper.rotation.x = lerp(-run * (0.1 + 0.95 * swing), 0.6 * side, air);
    arms[i].upper.rotation.z = side * lerp(0.12 + 0.1 * run, 1.05, air);
    arms[i].lower.rotation.x = lerp(0.2 + 1.3 * run, 0.6, air);
  }
}

function poseBody({ root, hips, chest, head, scarf }: RunnerModel, posture: Posture, phase: number): void {
  const { run, air, lean } = posture;
  const [stride, rest] = [run * (1 - air), (1 - run) * (1 - air)];
  root.rotation.set(0, -0.45 * lean, -0.3 * lean);
  hips.position.y = HIP_HEIGHT + stride * 0.05 * -Math.cos(2 * phase);
  chest.position.y = rest * 0.012 * Math.sin(phase / 6);
  chest.rotation.set(-0.26 * run, stride * -0.2 * Math.sin(phase), 0);
  head.rotation.set(0.18 * run, rest * 0.5 * Math.sin(phase / 17) - 0.7 * chest.rotation.y - 0.25 * lean, 0);
  for (let link = 0; link < scarf.length; link++) {
    const hanging = link === 0 ? 0.5 : 0.45;
    const flutter = Math.sin(1.7 * phase - 1.4 * link);
    scarf[link].rotation.set(lerp(hanging, 0.1 + 0.3 * flutter, run), run * (0.3 - 0.4 * lean + 0.15 * flutter), 0);
  }
}

export function createRunner(atmosphere: Atmosphere, model = createRunnerModel(atmosphere)): Layer {
  model.root.name = 'player';
  const posture: Posture = { run: 0, air: 0, lean: 0 };
  let lastSeconds = -Infinity;
  return {
    object: model.root,
    update({ pose, seconds, state }, { origin }) {
      const step = seconds - lastSeconds;
      lastSeconds = seconds;
      const share = step < 0 || step > MAX_EASED_STEP ? 1 : 1 - Math.exp(-EASING_RATE * step);
      const steering = Math.sign(pose.keys & KEY.right) - Math.sign(pose.keys & KEY.left);
      const effort = Math.max(clamp(pose.speed / FULL_STRIDE_SPEED, 0, 1), 0.6 * Math.abs(steering));
      posture.run = lerp(posture.run, effort, share);
      posture.air = lerp(posture.air, pose.grounded ? 0 : 1, share);
      posture.lean = lerp(posture.lean, steering, share);

      const phase = 2 * Math.PI * STRIDES_PER_SECOND * seconds;
      poseLimbs(model, posture, phase);
      poseBody(model, posture, phase);
      toView(model.root.position, pose.playerX, pose.playerY, pose.playerZ, origin);
      model.root.scale.setScalar(state.config.player.height / MODEL_HEIGHT);
    },
  };
}
