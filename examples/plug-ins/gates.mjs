// A generator: a wall across each tile, with one opening.

/** @type {import('outrider').Generator<{ opening: number }>} */
export default {
  params: { opening: { default: 2, min: 0.2, max: 6, unit: 'm' } },

  generate(tile, random, { opening }) {
    const z = tile.zStart + random.between(30, 60);
    const middle = random.between(-0.3, 0.3);
    const wall = (from, to) => ({ name: 'wall', position: [(from + to) / 2, 2, z], size: [to - from, 4, 1] });
    const [left, right] = tile.x;
    return { obstacles: [wall(left - 1, middle - opening / 2), wall(middle + opening / 2, right + 1)] };
  },
};
