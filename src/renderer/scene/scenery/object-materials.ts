import { ShaderMaterial } from 'three';
import { CASTS_SHADOWS, SHADE_GLSL } from '../stage/materials';
import { hazeGlsl, type SceneryStyle } from './surroundings';

/** Per-instance attributes. */
const INSTANCE_GLSL = /* glsl */ `
  // The pivot, then the scale. A negative scale, used on the left, means a 180° turn.
  attribute vec4 placement;
  // An RGB multiplier, then 1 if the object is highlighted.
  attribute vec4 tint;
  vec3 turned(vec3 vector) { return vector * vec3(sign(placement.w), 1.0, sign(placement.w)); }
`;

const WINDOWS_GLSL = /* glsl */ `
  varying vec4 shade;
  varying vec3 glass;
  varying vec2 wall;
  void main() {
    const vec2 PANE = vec2(0.3, 0.24);
    vec2 pixel = fwidth(wall) + 1e-4;
    vec2 inside = clamp((PANE - abs(fract(wall) - 0.5)) / pixel + 0.5, 0.0, 1.0);
    // Windows too small to draw blur into their mean, which does not shimmer.
    inside = mix(inside, 2.0 * PANE, clamp(3.0 * pixel - 0.8, 0.0, 1.0));
    gl_FragColor = vec4(mix(shade.rgb, glass, inside.x * inside.y), 1.0);
  }
`;

export function objectMaterial(style: SceneryStyle, hasWindows: boolean): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...style.atmosphere },
    fragmentShader: hasWindows ? WINDOWS_GLSL : SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${INSTANCE_GLSL}
      attribute vec4 paint;
      attribute vec2 facade;
      varying vec4 shade;
      varying vec3 glass;
      varying vec2 wall;
      void main() {
        vec3 point = placement.xyz + turned(position) * abs(placement.w);
        vec3 facing = turned(normal);
        // Adds fill light, or everything seen from the shaded window would look flat.
        vec3 light = lightOn(facing) + 0.17 * max(dot(facing, vec3(0.85, 0.1, 0.5)), 0.0);
        light *= 0.86 + 0.14 * clamp(position.y / 5.0, 0.0, 1.0);
        vec3 color = mix(paint.rgb * tint.rgb * mix(light, vec3(1.0), paint.a), vec3(1.0, 0.18, 0.43) * light, tint.a);
        float haze = hazeAt(point);
        haze *= 1.0 - paint.a * (1.0 - haze);
        shade = vec4(mix(color, fog, haze), 1.0);
        glass = mix(mix(vec3(0.1, 0.14, 0.2), sky, 0.25) * light, fog, haze);
        wall = facade;
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
  });
}

/** Projects an instance along the light onto the level that it stands on. */
export function objectShadowMaterial(style: SceneryStyle): ShaderMaterial {
  return new ShaderMaterial({
    ...CASTS_SHADOWS,
    uniforms: { ...style.atmosphere },
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${INSTANCE_GLSL}
      varying vec4 shade;
      void main() {
        vec3 offset = turned(position) * abs(placement.w);
        vec3 point = placement.xyz + offset - LIGHT * offset.y / LIGHT.y;
        shade = vec4(0.25 * sky, 0.28 * (1.0 - hazeAt(point)));
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
  });
}
