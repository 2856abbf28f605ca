// Small shaders that light each vertex rather than each pixel: faces are flat, so nothing is lost.
import {
  CustomBlending,
  DoubleSide,
  EqualStencilFunc,
  ReplaceStencilOp,
  ShaderMaterial,
  type ShaderMaterialParameters,
  type Vector4,
  ZeroStencilOp,
} from 'three';
import { type Atmosphere, LIGHT_DIRECTION } from './atmosphere';
import { VIEW_DISTANCE } from './view-space';

/** `renderOrder` values. Shadows are drawn on the floor before any object, and the sky fills what is left. */
export const DRAW_ORDER = { floor: -2, shadows: -1, land: 1, sky: 2, decals: 3, overlays: 4, markers: 5 } as const;

/** Declarations for either stage of any shader. */
export const ATMOSPHERE_GLSL = /* glsl */ `
  uniform vec3 sky, fog, sun, land;
  const vec3 LIGHT = vec3(${LIGHT_DIRECTION.toArray().join(', ')});

  vec3 lightOn(vec3 normal) {
    vec3 ambient = mix(vec3(0.66), mix(fog, sky, 0.5 + 0.3 * normal.y), 0.15) * (0.97 + 0.04 * normal.y);
    return ambient + 0.52 * sun * max(dot(normal, LIGHT), 0.0);
  }

  float fogAt(vec3 fromCamera) {
    float share = clamp((length(fromCamera) - 25.0) / ${VIEW_DISTANCE - 25}.0, 0.0, 1.0);
    return share * (1.5 - 0.5 * share);
  }
`;

/** The fragment shader of every material whose vertex shader does all the work. */
export const SHADE_GLSL = /* glsl */ `
  varying vec4 shade;
  void main() { gl_FragColor = shade; }
`;

const PLACEMENT_GLSL = /* glsl */ `
  #ifdef INSTANCED
    attribute vec4 column0, column1, column2, column3, tint;
    #define PLACEMENT mat4(column0, column1, column2, column3)
  #else
    const vec4 tint = vec4(0.0);
    #define PLACEMENT modelMatrix
  #endif
`;

/** Spread into a floor's material: shadows fall only where it was drawn. */
export const RECEIVES_SHADOWS: ShaderMaterialParameters = {
  stencilWrite: true,
  stencilRef: 1,
  stencilZPass: ReplaceStencilOp,
};

/** Spread into a shadow's material. */
export const CASTS_SHADOWS: ShaderMaterialParameters = {
  // Blends without `transparent`, which would make three.js draw it after all opaque objects.
  blending: CustomBlending,
  depthTest: false,
  stencilWrite: true,
  stencilRef: 1,
  stencilFunc: EqualStencilFunc,
  stencilZPass: ZeroStencilOp,
};

interface ModelOptions {
  /** For an `InstanceBatch`. */
  instanced?: boolean;
  opacity?: number;
  pattern?: keyof typeof PATTERNS;
  /** With a pattern: the player's feet in view space, and its radius. Floors below it get a round shadow, at any height or slope. */
  feet?: { value: Vector4 };
}

/**
 * Each gives the colour at `place`. Their periods divide the step of the view's origin, so that they never jump.
 * `tiles` shows speed and distance on a plain floor. `stripes` marks a hazard by contrast, and so without colour vision.
 */
const PATTERNS = {
  plain: /* glsl */ `shade.rgb`,
  tiles: /* glsl */ `shade.rgb * (0.96 + 0.1 * mod(dot(floor(place.xz / 2.0 + 0.013), vec2(1.0)), 2.0))`,
  stripes: /* glsl */ `mix(
    mix(vec3(0.1, 0.07, 0.05), vec3(1.0, 0.72, 0.05), step(0.4, fract((place.x + 2.0 * place.y + place.z) / 2.0))),
    shade.rgb,
    0.15
  )`,
};

function patternShader(pattern: keyof typeof PATTERNS): string {
  return /* glsl */ `
    varying vec4 shade;
    varying vec3 place;
    varying float upward;
    uniform vec4 feet;
    void main() {
      float under = step(place.y, feet.y + feet.w) * clamp(8.0 * (feet.w - distance(place.xz, feet.xz)), 0.0, 1.0);
      gl_FragColor = vec4(${PATTERNS[pattern]} * (1.0 - 0.35 * under * upward), shade.a);
    }
  `;
}

/** For geometry from `facetedGeometry`, whose `paint` is a colour and how much it glows. */
export function litMaterial(
  atmosphere: Atmosphere,
  { instanced = false, opacity = 1, pattern, feet }: ModelOptions,
): ShaderMaterial {
  return new ShaderMaterial({
    defines: { INSTANCED: instanced },
    uniforms: { ...atmosphere, opacity: { value: opacity }, ...(feet && { feet }) },
    transparent: opacity < 1,
    fragmentShader: pattern ? patternShader(pattern) : SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      ${PLACEMENT_GLSL}
      attribute vec4 paint;
      uniform float opacity;
      varying vec4 shade;
      varying vec3 place;
      varying float upward;
      void main() {
        vec4 point = PLACEMENT * vec4(position, 1.0);
        place = point.xyz;
        // The inverse transpose of a rotation and a scale.
        mat3 turn = mat3(PLACEMENT);
        vec3 scaleSquared = vec3(dot(turn[0], turn[0]), dot(turn[1], turn[1]), dot(turn[2], turn[2]));
        vec3 facing = normalize(turn * (normal / scaleSquared));
        upward = max(facing.y, 0.0);
        vec3 light = lightOn(facing);
        // Greyed first: a red tint over green leaves would only make brown.
        vec3 base = mix(paint.rgb, vec3(0.25 + dot(paint.rgb, vec3(0.25))), min(2.0 * tint.a, 1.0));
        vec3 color = mix(base, tint.rgb, tint.a) * mix(light, 0.66 + 0.4 * light, max(paint.a, 0.5 * tint.a));
        shade = vec4(mix(color, fog, fogAt(point.xyz - cameraPosition) * (1.0 - 0.5 * paint.a)), opacity);
        gl_Position = projectionMatrix * viewMatrix * point;
      }
    `,
  });
}

/**
 * Projects a model onto y = 0 along the light. Each shaded pixel clears its stencil, so overlapping shadows do not add
 * up. Only the floor sets the stencil, so no shadow hangs over a pit.
 */
export function shadowMaterial(atmosphere: Atmosphere, { instanced = false }: ModelOptions): ShaderMaterial {
  return new ShaderMaterial({
    defines: { INSTANCED: instanced },
    uniforms: { ...atmosphere },
    ...CASTS_SHADOWS,
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      ${PLACEMENT_GLSL}
      varying vec4 shade;
      void main() {
        vec3 point = (PLACEMENT * vec4(position, 1.0)).xyz;
        float buried = clamp(-point.y, 0.0, 1.0);
        point -= LIGHT * max(point.y, 0.0) / LIGHT.y;
        point.y = 0.0;
        shade = vec4(0.25 * sky, 0.3 * (1.0 - buried) * (1.0 - fogAt(point - cameraPosition)));
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
  });
}

/** Unlit, for a `VertexBatch`, whose `paint` is a colour and its opacity. `haze` scales the fog. */
export function paintMaterial(atmosphere: Atmosphere, haze: number, options: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    uniforms: { ...atmosphere, haze: { value: haze } },
    side: DoubleSide,
    ...options,
    fragmentShader: SHADE_GLSL,
    vertexShader: /* glsl */ `
      ${ATMOSPHERE_GLSL}
      attribute vec4 paint;
      uniform float haze;
      varying vec4 shade;
      void main() {
        vec4 point = modelMatrix * vec4(position, 1.0);
        shade = vec4(mix(paint.rgb, fog, haze * fogAt(point.xyz - cameraPosition)), paint.a);
        gl_Position = projectionMatrix * viewMatrix * point;
      }
    `,
  });
}

/** For overlays, which must stay legible at the agents' distance. */
export function overlayMaterial(atmosphere: Atmosphere): ShaderMaterial {
  return paintMaterial(atmosphere, 0.3, { transparent: true, depthWrite: false });
}
