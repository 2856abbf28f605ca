import { MAX_LEVEL_BYTES } from '../folder';
import type { CourseFormat } from './course-format';

// The reader is loaded on demand, since its library is large.
export const gltf: CourseFormat = {
  name: 'glTF',
  extensions: ['gltf', 'glb'],
  maxBytes: MAX_LEVEL_BYTES,
  isLevel: async (bytes, fileName) => (await import('../gltf/level')).mayBeLevel(bytes, fileName),
  read: async (bytes, fileName, context) => (await import('../gltf/level')).readGltfLevel(bytes, fileName, context),
};
