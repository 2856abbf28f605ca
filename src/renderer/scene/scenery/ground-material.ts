import { CustomBlending, DoubleSide, type IUniform, ShaderMaterial } from 'three';
import { RECEIVES_SHADOWS, SHADE_GLSL } from '../stage/materials';
import { hazeGlsl, type SceneryStyle } from './surroundings';

/** Four `vec4`s per lane: its two materials' UV mappings; their texture layers and the fade; gloss and land tint. */
export const LANE_FLOATS = 16;

const SHARED_GLSL = /* glsl */ `
  uniform mediump sampler2DArray layers;
  varying vec4 uvs, light;
  varying vec3 haze;
  flat varying vec3 blend;
`;

const TEXTURED_GLSL = /* glsl */ `
  ${SHARED_GLSL}
  // A mipmap bias: ground is seen at a grazing angle, where the default level would blur it.
  const float SHARPER = -1.5;
  void main() {
    vec4 texel = texture(layers, vec3(uvs.zw, blend.y), SHARPER);
    if (blend.z < 1.0) texel = mix(texture(layers, vec3(uvs.xy, blend.x), SHARPER), texel, blend.z);
    gl_FragColor = vec4(texel.rgb * light.rgb + haze, 1.0);
    #ifdef FRINGE
      gl_FragColor.a = clamp(2.0 * light.a - texel.a, 0.0, 1.0);
    #endif
  }
`;

/** A fringe overlaps the next lane's edge and fades out raggedly, which hides the seam. */
export function groundMaterial(
  style: SceneryStyle,
  uniforms: Record<'layers' | 'lanes' | 'outward', IUniform>,
  laneCount: number,
  isFringe: boolean,
): ShaderMaterial {
  return new ShaderMaterial({
    ...(style.hasShadows && RECEIVES_SHADOWS),
    // Blends without `transparent`, which would make three.js draw it after all opaque objects.
    ...(isFringe && {
      blending: CustomBlending,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
    side: DoubleSide,
    defines: { FRINGE: isFringe, PLAIN: style.ground === 'plain' },
    uniforms: { ...style.atmosphere, ...uniforms },
    vertexShader: /* glsl */ `
      ${hazeGlsl(style)}
      ${SHARED_GLSL}
      varying vec4 shade;
      uniform vec4 lanes[${4 * laneCount}];
      uniform vec2 outward;
      // The lane's index, then the fringe's opacity here.
      attribute vec2 strip;
      void main() {
        int at = 4 * int(strip.x + 0.5);
        vec4 from = lanes[at], to = lanes[at + 1], finish = lanes[at + 3];
        vec3 point = position + vec3(position.x < 0.0 ? -outward.x : outward.y, 0.0, cameraPosition.z);
        uvs = vec4(position.xz * from.xy + from.zw, position.xz * to.xy + to.zw);
        blend = lanes[at + 2].xyz;
        float hazed = hazeAt(point);
        float grazing = 1.0 - abs(normalize(point - cameraPosition).y);
        float sheen = 0.5 * finish.x * grazing * grazing;
        vec3 tint = mix(vec3(1.0), land, finish.y) * lightOn(vec3(0.0, 1.0, 0.0));
        light = vec4(tint * (1.0 - sheen) * (1.0 - hazed), strip.y);
        haze = mix(sheen * mix(sky, fog, 0.4), fog, hazed);
        #ifdef PLAIN
          // A texture's last level is a single texel: its mean.
          vec4 mean = mix(textureLod(layers, vec3(0, 0, blend.x), 16.0), textureLod(layers, vec3(0, 0, blend.y), 16.0), blend.z);
          shade = vec4(mean.rgb * light.rgb + haze, strip.y);
        #endif
        gl_Position = projectionMatrix * viewMatrix * vec4(point, 1.0);
      }
    `,
    fragmentShader: style.ground === 'plain' ? SHADE_GLSL : TEXTURED_GLSL,
  });
}
