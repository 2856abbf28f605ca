// An ordinary parkour generator that was not shaped for the oracle. Each tile holds one set piece.
import type { Generator, Obstacle } from '../types/generator';

const KINDS = ['ramp', 'stairs', 'platform', 'gap', 'lowbar', 'rotated', 'slalom', 'islands'] as const;

const parkour: Generator = {
  name: 'Parkour',
  generate(tile, { between }) {
    const [left, right] = tile.x;
    const [width, middle] = [right - left, (left + right) / 2];
    const start = tile.zStart + between(25, 35);
    const kind = KINDS[(tile.index - 1) % KINDS.length];
    const obstacles: Obstacle[] = [];
    const gaps: { z: [number, number] }[] = [];

    /** Placed by the middle of its near bottom edge. */
    function box([x, y, z]: number[], size: [number, number, number], yaw = 0): void {
      obstacles.push({ name: kind, position: [x, y + size[1] / 2, z + size[2] / 2], size, yaw });
    }
    const gap = (z: number, length: number): number => gaps.push({ z: [z, z + length] });

    if (kind === 'ramp') {
      const height = between(1.5, 3.5);
      for (let i = 0; i < 20; i++) box([middle, 0, start + i * 0.6], [width, (height * (i + 1)) / 20, 0.6]);
      gap(start + 12, between(3, 8));
    } else if (kind === 'stairs') {
      const rise = between(0.25, 0.8);
      for (let i = 0; i < 5; i++) box([middle, 0, start + i * 1.5], [width, rise * (i + 1), 1.5]);
    } else if (kind === 'platform') {
      const height = between(0.8, 1.2);
      box([middle, 0, start], [width, height, 8]);
      box([middle, 0, start + 8], [width, height + between(0.8, 1.75), 8]);
    } else if (kind === 'gap') {
      gap(start, between(3, 8));
      gap(start + 8 + between(2, 6), between(3, 8));
    } else if (kind === 'lowbar') {
      box([middle, between(1, 1.9), start], [width, 0.3, 0.3]);
    } else if (kind === 'rotated') {
      for (let i = 0; i < 13; i++) {
        const side = between(1.5, 4);
        box([between(left, right), 0, start + between(0, 25)], [side, between(1, 3), side], between(0, 90));
      }
    } else if (kind === 'slalom') {
      for (let i = 0; i < 5; i++) {
        const door = (i % 2 ? 1 : -1) * between(1.5, 4);
        for (const [from, to] of [
          [left, door - 1.125],
          [door + 1.125, right],
        ]) {
          box([(from + to) / 2, 0, start + i * 6.5], [to - from, 3, 0.5]);
        }
      }
    } else {
      gap(start, 45);
      for (let y = 0.3, z = start + between(3, 5); z < start + 40; z += 4 + between(3, 6)) {
        box([between(-3, 3), y, z], [4, 0.4, 4]);
        y += between(0, 0.65);
      }
    }
    return { obstacles, gaps };
  },
};

export default parkour;
