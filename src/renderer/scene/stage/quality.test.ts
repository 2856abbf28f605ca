import { expect, test } from 'vitest';
import { bufferSize, qualityFor } from './quality';

const SOFTWARE = [
  'ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)',
  'llvmpipe (LLVM 15.0.7, 256 bits)',
  'ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)',
];
const HARDWARE = [
  'ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)',
  'ANGLE (Intel, Mesa Intel(R) UHD Graphics 620 (KBL GT2), OpenGL 4.6)',
];

test('only a hardware renderer multisamples', () => {
  for (const name of SOFTWARE) expect(qualityFor(name)).toMatchObject({ name: 'low', multisampling: false });
  for (const name of HARDWARE) expect(qualityFor(name)).toMatchObject({ name: 'high', multisampling: true });
});

test('the buffer follows a dense screen on hardware, is capped on software, and is never empty', () => {
  const [low, high] = [qualityFor(SOFTWARE[0]), qualityFor(HARDWARE[0])];
  expect(bufferSize(high, 800, 600, 2)).toEqual([1600, 1200]);
  expect(bufferSize(low, 800, 600, 2)).toEqual([800, 600]);
  expect(bufferSize(low, 2560, 1440, 1)).toEqual([1280, 720]);
  expect(bufferSize(low, 0, 0, 1)).toEqual([1, 1]);
});
