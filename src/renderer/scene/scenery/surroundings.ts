// What the scenery's ground and objects share: the frame, the land's height and the haze.
import type { Group, PerspectiveCamera } from 'three';
import type { Lane } from '../../../core/scenery/layout';
import type { SceneryState } from '../../../core/scenery/playback';
import type { Side } from '../../../core/scenery/scenery-tables';
import type { Atmosphere } from '../stage/atmosphere';
import { ATMOSPHERE_GLSL } from '../stage/materials';
import { VIEW_DISTANCE } from '../stage/view-space';

export interface SceneryFrame {
  state: SceneryState;
  /** The traveller's distance and the tick. Both may be interpolated. */
  travel: number;
  tick: number;
  camera: PerspectiveCamera;
  /** The world z of view space's origin. */
  origin: number;
  /** Metres by which each side's lanes are moved outward, to make room for a wider track. */
  outward: Record<Side, number>;
  highlighted: readonly number[];
}

export interface SceneryLayer {
  object: Group;
  update(frame: SceneryFrame): void;
}

export interface SceneryStyle {
  atmosphere: Atmosphere;
  /** Metres at which the haze hides everything. */
  viewDistance: number;
  hasShadows: boolean;
  /** `coarse` filters its textures cheaply, and `plain` shows only their mean colours. */
  ground: 'fine' | 'coarse' | 'plain';
}

export function hazeGlsl({ viewDistance }: SceneryStyle): string {
  return /* glsl */ `
    ${ATMOSPHERE_GLSL}
    float hazeAt(vec3 point) { return fogAt((point - cameraPosition) * ${(VIEW_DISTANCE / viewDistance).toFixed(4)}); }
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
