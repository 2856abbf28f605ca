// A detector: flags a stretch if something tall stands between its edges.

/** @type {import('outrider').Detector<{ height: number }>} */
export default {
  params: { height: { default: 2, min: 0, max: 10, unit: 'm' } },

  detect({ x: [left, right], zStart, zEnd }, world, { height }) {
    const center = [(left + right) / 2, height + 5, (zStart + zEnd) / 2];
    return world.overlap(center, [right - left, 10, zEnd - zStart]).length > 0;
  },
};
