// The valley that the track crosses: a level floor beneath it, and faceted hills on either side.
import { BufferGeometry, Float32BufferAttribute, Group, MathUtils, Mesh, ShaderMaterial, Vector2 } from 'three';
import { randomBetween, randomStream } from '../../../core/math/random';
import type { Vec3 } from '../../../core/runner/model/geometry';
import type { ShownTile } from '../../../core/runner/model/playback';
import type { Atmosphere } from '../stage/atmosphere';
import { ATMOSPHERE_GLSL, DRAW_ORDER, SHADE_GLSL } from '../stage/materials';
import { changeDetector } from '../stage/resources';
import { isInSight } from '../stage/view-space';
import type { Layer } from './layer';

/** Metres. Lower than the default respawn height, so that a falling player never sinks into the land. */
export const LAND_LEVEL = -9;

/** The hills repeat after `PATCHES` patches, each of `ROWS` rows of facets. Patches out of view are not drawn. */
const PATCHES = 8;
const ROWS = 12;
const ROW_LENGTH = 16;
const PATCH_LENGTH = ROWS * ROW_LENGTH;

/** Metres from the track's edge to each line of vertices, and the height of the hills there. */
const BANK: [distance: number, height: number][] = [
  [0, 0],
  [5, 0.6],
  [15, 4],
  [28, 8],
  [44, 11],
  [64, 15],
  [90, 19],
  [125, 26],
  [170, 32],
  [240, 38],
  [360, 34],
  [640, 10],
];

/** In view space's axes, with x measured from the edge of the track on that side. */
function landPoint(side: number, line: number, row: number): Vec3 {
  const period = PATCHES * ROWS;
  const random = randomStream(0, 'land', side, line, row % period);
  const [distance, height] = BANK[line];
  const wave = (cycles: number, phase: number): number => Math.sin((2 * Math.PI * cycles * row) / period + phase);
  const swell = 0.62 + 0.3 * wave(7, side + 0.9 * line) + 0.2 * wave(17, 2 * side - 1.7 * line);
  const jitter = line === 0 ? 0 : 1;
  return [
    side * distance * randomBetween(random, 0.9, 1.1),
    LAND_LEVEL + height * swell + Math.min(height, 5) * randomBetween(random, -0.35, 0.35),
    -ROW_LENGTH * (row + jitter * randomBetween(random, -0.3, 0.3)),
  ];
}

function patchGeometry(patch: number): BufferGeometry {
  const random = randomStream(0, 'land', patch);
  // From the far left, down to the track's left edge, across the floor, and up to the far right.
  const lines = [...BANK.map((_, line) => [-1, line]).reverse(), ...BANK.map((_, line) => [1, line])];
  const rows = Array.from({ length: ROWS + 1 }, (_, row) =>
    lines.map(([side, line]) => landPoint(side, line, patch * ROWS + row)),
  );
  const positions: number[] = [];
  const facets: number[] = [];
  const addFacet = (...corners: [row: number, column: number][]): void => {
    const brightness = randomBetween(random, 0.96, 1.04);
    for (const [row, column] of corners) {
      const [x, y, z] = rows[row][column];
      const [side, line] = lines[column];
      // Slightly apart on the two sides, so that the floor has an area and so a normal.
      positions.push(x + side * 0.01, y, z + patch * PATCH_LENGTH);
      facets.push(side > 0 ? 1 : 0, brightness * (line === 0 ? 0.55 : line === 1 ? 0.86 : 1));
    }
  };
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column + 1 < lines.length; column++) {
      addFacet([row, column], [row, column + 1], [row + 1, column + 1]);
      addFacet([row, column], [row + 1, column + 1], [row + 1, column]);
    }
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('facet', new Float32BufferAttribute(facets, 2));
  geometry.computeVertexNormals();
  return geometry;
}

function landMaterial(atmosphere: Atmosphere, edges: Vector2): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...atmosphere, edges: { value: edges } },
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      uniform vec2 edges;
      // 0 on the left and 1 on the right, then brightness.
      attribute vec2 facet;
      varying vec4 shade;
      void main() {
        vec4 point = modelMatrix * vec4(position, 1.0);
        point.x += mix(edges.x, edges.y, facet.x);
        // Slopes are exaggerated, or gentle hills would all take the same light.
        vec3 color = land * facet.y * lightOn(normalize(normal * vec3(1.8, 1.0, 1.8)));
        shade = vec4(mix(color, fog, fogAt(point.xyz - cameraPosition)), 1.0);
        gl_Position = projectionMatrix * viewMatrix * point;
      }
    `,
  });
}

/** Widens `edges` to cover the configured track and all existing ground, so that no hill covers any. */
export function fitEdges(edges: Vector2, [left, right]: readonly number[], tiles: readonly ShownTile[]): void {
  edges.set(left, right);
  for (const { x } of tiles.flatMap((tile) => tile.ground)) edges.set(Math.min(edges.x, x[0]), Math.max(edges.y, x[1]));
}

export function createLand(atmosphere: Atmosphere): Layer {
  const edges = new Vector2();
  const material = landMaterial(atmosphere, edges);
  const patches = Array.from({ length: PATCHES }, (_, patch) =>
    Object.assign(new Mesh(patchGeometry(patch), material), { frustumCulled: false, renderOrder: DRAW_ORDER.land }),
  );
  const hasChanged = changeDetector();
  return {
    object: new Group().add(...patches),
    update({ state: { tiles, config, objects } }, { origin, camera }) {
      if (hasChanged(tiles, config)) {
        fitEdges(edges, config.terrain.xRange, tiles);
        // A level without ground is as wide as its obstacles.
        for (const {
          position: [x],
          size,
        } of tiles.some(({ ground }) => ground.length > 0) ? [] : objects)
          edges.set(Math.min(edges.x, x - size[0] / 2), Math.max(edges.y, x + size[0] / 2));
      }
      const first = Math.round(origin / PATCH_LENGTH) - PATCHES / 2;
      // The third column of a camera's matrix points backward.
      const looksAhead = camera.matrixWorld.elements[10] > 0.7;
      for (let index = first; index < first + PATCHES; index++) {
        const patch = patches[MathUtils.euclideanModulo(index, PATCHES)];
        const zStart = index * PATCH_LENGTH;
        patch.position.z = origin - zStart;
        const isBehind = looksAhead && patch.position.z - PATCH_LENGTH > camera.position.z + PATCH_LENGTH / 2;
        patch.visible = !isBehind && isInSight(zStart, zStart + PATCH_LENGTH, origin);
      }
    },
  };
}
