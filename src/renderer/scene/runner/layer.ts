import type { Object3D, PerspectiveCamera } from 'three';
import { PALETTES } from '../../../core/analysis/chart';
import { rgb } from '../stage/atmosphere';
import type { GameFrame } from './frame';

export interface Viewpoint {
  /** In view space. */
  camera: PerspectiveCamera;
  /** The world z of view space's origin. */
  origin: number;
}

/** One part of the runner's scene. */
export interface Layer {
  object: Object3D;
  update(frame: GameFrame, viewpoint: Viewpoint): void;
}

/** The dashboards' colours, from the brighter palette. */
export const TONES = PALETTES.dark;

export const AGENT_COLORS = { aerial: rgb(TONES.aerial), ground: rgb(TONES.ground) };

/** For culprits and the rays that hit them. No theme is this colour, and neither agent is near it. */
export const CULPRIT_COLOR = rgb('#ff2f6d');
export const WHITE = rgb('#ffffff');
