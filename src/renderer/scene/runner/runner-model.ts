// The player's jointed model: 1.8 m tall, facing world +z.
import { Group, type Material, Mesh, type Object3D } from 'three';
import type { Vec3 } from '../../../core/runner/world/geometry';
import type { Atmosphere } from '../stage/atmosphere';
import { facetedGeometry, type PaintedMesh, piece } from '../stage/faceted-geometry';
import { DRAW_ORDER, litMaterial, shadowMaterial } from '../stage/materials';
import { TONES } from './layer';

export const MODEL_HEIGHT = 1.8;
export const HIP_HEIGHT = 0.84;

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

export interface RunnerModel {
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
