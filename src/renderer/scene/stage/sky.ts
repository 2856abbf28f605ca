// The gradient, stars, sun, clouds and far mountains: one mesh that moves with the camera.
// Vertices hold blend weights, not colours, so the whole sky follows the atmosphere.
import { BufferGeometry, DoubleSide, Float32BufferAttribute, MathUtils, Mesh, ShaderMaterial } from 'three';
import { type Random, randomBetween, randomStream } from '../../../core/math/random';
import type { Atmosphere } from './atmosphere';
import { ATMOSPHERE_GLSL, DRAW_ORDER, SHADE_GLSL } from './materials';

/** Degrees right of straight ahead and above the horizon, then the blend weights there. */
type SkyPoint = [
  bearing: number,
  elevation: number,
  weight?: { rock?: number; cloud?: number; sun?: number; star?: number },
];

/** Convex polygons, each painted over those before it. */
type SkyShapes = SkyPoint[][];

const SUN = { bearing: -17, elevation: 11.5 };

function dome(): SkyShapes {
  const rings = [-90, -30, 0, 2, 5, 9, 14, 20, 28, 40, 60, 90];
  const step = 15;
  return rings.slice(1).flatMap((top, ring) =>
    Array.from({ length: 360 / step }, (_, i): SkyPoint[] => [
      [i * step, rings[ring]],
      [(i + 1) * step, rings[ring]],
      [(i + 1) * step, top],
      [i * step, top],
    ]),
  );
}

function stars(random: Random): SkyShapes {
  return Array.from({ length: 420 }, (): SkyPoint[] => {
    const [bearing, elevation] = [randomBetween(random, 0, 360), randomBetween(random, 5, 50)];
    const [radius, star] = [randomBetween(random, 0.07, 0.15), randomBetween(random, 0.35, 1)];
    return [
      [bearing - radius, elevation, { star }],
      [bearing, elevation - radius, { star }],
      [bearing + radius, elevation, { star }],
      [bearing, elevation + radius, { star }],
    ];
  });
}

function sunDisc(): SkyShapes {
  const sides = 28;
  const rim = (side: number, radius: number, sun: number): SkyPoint => {
    const angle = (2 * Math.PI * side) / sides;
    return [SUN.bearing + radius * Math.cos(angle), SUN.elevation + radius * Math.sin(angle), { sun }];
  };
  const around = Array.from({ length: sides }, (_, side) => side);
  const halo = (inner: number, outer: number, bright: number, dim: number): SkyShapes =>
    around.map((i) => [rim(i, inner, bright), rim(i + 1, inner, bright), rim(i + 1, outer, dim), rim(i, outer, dim)]);
  return [...halo(3.2, 6, 0.14, 0), ...halo(1.6, 3.2, 0.45, 0.14), around.map((side) => rim(side, 1.7, 1))];
}

function clouds(random: Random): SkyShapes {
  const count = 17;
  return Array.from({ length: count }, (_, i): SkyShapes => {
    const bearing = (360 * (i + 0.6 * random())) / count;
    const base = randomBetween(random, 8, 21);
    const size = randomBetween(random, 0.7, 1.2) * (0.6 + base / 22);
    const puff = (shift: number, width: number, height: number, cloud: number): SkyPoint[] =>
      [0, 40, 75, 110, 145, 180].map((degrees) => {
        const [along, up] = [Math.cos(MathUtils.degToRad(degrees)), Math.sin(MathUtils.degToRad(degrees))];
        return [bearing + size * (shift + width * along), base + size * height * up, { cloud: cloud + 0.25 * up }];
      });
    return [puff(-2, 2.2, 0.9, 0.45), puff(2.3, 2.4, 0.7, 0.45), puff(0, 2, randomBetween(random, 1.3, 1.8), 0.55)];
  }).flat();
}

/** Peaks with a lit side and a shaded one, whose feet are lost in the fog. */
function mountains(random: Random, count: number, tallest: number, rock: number): SkyShapes {
  const foot = 1;
  return Array.from({ length: count }, (_, i): SkyShapes => {
    const bearing = (360 * (i + 0.7 * random())) / count;
    // The range dips straight ahead, where the agents and their beacons are.
    const gap = MathUtils.smoothstep(Math.min(bearing, 360 - bearing), 0, 22);
    const height = randomBetween(random, 0.5, 1) * tallest * (0.35 + 0.65 * gap);
    const width = height * randomBetween(random, 1.7, 2.5);
    const ridge: SkyPoint = [bearing + width * randomBetween(random, -0.1, 0.35), foot];
    const peak = (share: number): SkyPoint => [bearing, foot + height, { rock: rock * share }];
    return [
      [[bearing - width, foot], ridge, peak(0.62)],
      [ridge, [bearing + width, foot], peak(1)],
    ];
  }).flat();
}

function skyGeometry(): BufferGeometry {
  const random = randomStream(0, 'sky');
  const ranges = [...mountains(random, 34, 8, 0.6), ...mountains(random, 46, 5, 0.75)];
  const positions: number[] = [];
  const weights: number[] = [];
  for (const shape of [...dome(), ...stars(random), ...sunDisc(), ...clouds(random), ...ranges]) {
    for (let i = 2; i < shape.length; i++) {
      for (const [bearing, elevation, weight = {}] of [shape[0], shape[i - 1], shape[i]]) {
        const [turn, tilt] = [MathUtils.degToRad(bearing), MathUtils.degToRad(elevation)];
        positions.push(Math.sin(turn) * Math.cos(tilt), Math.sin(tilt), -Math.cos(turn) * Math.cos(tilt));
        weights.push(weight.rock ?? 0, weight.cloud ?? 0, weight.sun ?? 0, weight.star ?? 0);
      }
    }
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('weight', new Float32BufferAttribute(weights, 4));
}

export function createSky(atmosphere: Atmosphere): Mesh {
  const material = new ShaderMaterial({
    uniforms: { ...atmosphere },
    side: DoubleSide,
    depthWrite: false,
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      attribute vec4 weight;
      varying vec4 shade;
      void main() {
        float night = 1.0 - smoothstep(0.05, 0.3, dot(sky, vec3(0.3, 0.6, 0.1)));
        vec3 color = mix(fog, sky, 1.0 - exp(-4.2 * max(position.y - 0.02, 0.0)));
        color = mix(color, mix(land, sky, 0.5) * 0.72, weight.x);
        color = mix(color, mix(mix(sun, vec3(1.0), 0.4), fog, night), weight.y);
        color = mix(color, sun + 0.06, weight.z);
        color = mix(color, vec3(1.0), weight.w * night);
        shade = vec4(color, 1.0);
        // On the far plane, so that only the pixels that nothing else covers are drawn.
        gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
        gl_Position.z *= 0.999999;
      }
    `,
  });
  return Object.assign(new Mesh(skyGeometry(), material), { frustumCulled: false, renderOrder: DRAW_ORDER.sky });
}
