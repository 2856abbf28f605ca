// What the ground and the objects share: the moment that they show, the shape of the land, and the haze.
import type { PerspectiveCamera } from 'three';
import type { Lane } from '../../../core/scenery/layout';
import type { SceneryState } from '../../../core/scenery/playback';
import type { Side } from '../../../core/scenery/scenery-tables';
import type { Atmosphere } from '../stage/atmosphere';
import { ATMOSPHERE_GLSL } from '../stage/materials';
import { VIEW_DISTANCE } from '../stage/view-space';

export interface SceneryFrame {
  state: SceneryState;
  /** The traveller's true distance, and the tick; neither need be one that was logged. */
  travel: number;
  tick: number;
  camera: PerspectiveCamera;
  /** True distance of view space's z = 0. */
  origin: number;
  /** Metres by which each side's lanes are moved outward, to make room for a wider track. */
  outward: Record<Side, number>;
  /** Objects to pick out. */
  highlighted: readonly number[];
}

export interface SceneryLook {
  atmosphere: Atmosphere;
  /** Metres at which the haze hides everything. */
  sight: number;
  hasShadows: boolean;
  /** `coarse` filters its textures cheaply, and `plain` shows only their mean colours. */
  ground: 'fine' | 'coarse' | 'plain';
}

export function hazeGlsl({ sight }: SceneryLook): string {
  return /* glsl */ `
    ${ATMOSPHERE_GLSL}
    float hazeAt(vec3 point) { return fogAt((point - cameraPosition) * ${(VIEW_DISTANCE / sight).toFixed(4)}); }
  `;
}

/** Lane 0 and the lanes of one side, from the track outward. */
export function lanesOutward(lanes: readonly Lane[], side: Side): Lane[] {
  return lanes.filter((lane) => lane.id === 0 || lane.side === side).sort((a, b) => a.number - b.number);
}

/** The ground's height at a distance from the track. Lane 0 is level; from there it slopes evenly from centre line to centre line. */
export function profileOf(lanes: readonly Lane[], side: Side): (distance: number) => number {
  const points = lanesOutward(lanes, side).map(({ id, distance, width, height }) => ({
    distance: id === 0 ? width / 2 : distance,
    height,
  }));
  return (distance) => {
    const next = points.findIndex((point) => point.distance > distance);
    if (next <= 0) return points[next === 0 ? 0 : points.length - 1].height;
    const [inner, outer] = [points[next - 1], points[next]];
    return (
      inner.height + ((outer.height - inner.height) * (distance - inner.distance)) / (outer.distance - inner.distance)
    );
  };
}
