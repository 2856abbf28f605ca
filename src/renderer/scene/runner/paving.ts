// The track's surface, drawn per pixel: paving, the scanned corridor and a line at each segment.
import { DoubleSide, ShaderMaterial, Vector4 } from 'three';
import type { GridSettings } from '../../../core/runner/model/scan-grid';
import type { Atmosphere } from '../stage/atmosphere';
import { ATMOSPHERE_GLSL, RECEIVES_SHADOWS } from '../stage/materials';
import { ORIGIN_STEP } from '../stage/view-space';

/** Metres. Must divide `ORIGIN_STEP`, so that the pattern does not jump when the origin moves. */
const SLAB_LENGTH = 4;

export function pavingMaterial(atmosphere: Atmosphere): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...atmosphere, corridor: { value: new Vector4() } },
    side: DoubleSide,
    ...RECEIVES_SHADOWS,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      attribute vec4 paint;
      varying vec3 color;
      varying vec3 point;
      void main() {
        color = paint.rgb * lightOn(vec3(0.0, 1.0, 0.0));
        point = position;
        gl_Position = projectionMatrix * viewMatrix * vec4(position, 1.0);
      }
    `,
    fragmentShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      // Centre, half-width, segment length, and how far into its segment the origin lies.
      uniform vec4 corridor;
      varying vec3 color;
      varying vec3 point;
      void main() {
        vec2 plan = vec2(point.x - corridor.x, -point.z);
        vec2 pixel = fwidth(plan);

        float column = floor(plan.x / 2.15 + 0.5);
        float row = mod(floor(plan.y / ${SLAB_LENGTH}.0 + 0.5 * column), ${ORIGIN_STEP / SLAB_LENGTH}.0);
        float shuffle = fract(0.618 * row * (row + column + 3.0) + 0.377 * column * column);
        vec3 paved = color * (1.0 + 0.075 * (shuffle - 0.5) * max(0.0, 1.0 - 0.4 * pixel.y));

        // Metres to the corridor's edge and to a segment's end; lines thinner than a pixel fade, and never flicker.
        float outside = abs(plan.x) - corridor.y;
        float toSegment = abs(fract((plan.y + corridor.w) / corridor.z + 0.5) - 0.5) * corridor.z;
        vec2 lines = clamp((0.045 - vec2(abs(outside), toSegment)) / pixel + 0.5, vec2(0.0), min(0.09 / pixel, 1.0));
        float inside = clamp(0.5 - outside / pixel.x, 0.0, 1.0);
        float chalk = 0.09 * inside + 0.42 * max(lines.x, lines.y * (0.35 + 0.65 * inside));

        gl_FragColor = vec4(mix(mix(paved, sun, chalk), fog, fogAt(point - cameraPosition)), 1.0);
      }
    `,
  });
}

export function markCorridor(paving: ShaderMaterial, scanner: GridSettings, origin: number): void {
  const { centerX, width, segmentLength } = scanner;
  paving.uniforms.corridor.value.set(centerX, width / 2, segmentLength, origin % segmentLength);
}
