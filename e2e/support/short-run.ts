import { writeFileSync } from 'node:fs';
import path from 'node:path';

/** The arguments of a run over four stretches that are quick to judge. It writes their course in `folder`. */
export function shortRun(folder: string) {
  const course = path.join(folder, 'blocks.json');
  const obstacles = [40, 70, 100, 130].map((z) => ({ position: [8, 1, z], size: [2, 2, 2] }));
  const ground = [{ x: [-9, 12], z: [0, 160] }];
  writeFileSync(course, JSON.stringify({ format: 'outrider-course', version: 1, ground, obstacles }));
  return ['run', '--course', course, '--json'];
}
