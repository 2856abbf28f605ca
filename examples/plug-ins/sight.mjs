// A metric: how far the player sees along the middle of the corridor.

/** @type {import('outrider').Metric} */
export default {
  unit: 'm',
  help: "The distance from a tile's start to the first obstacle at eye level, or else the tile's length.",

  measure({ corridor: [left, right], zStart, zEnd, player }, world) {
    const length = zEnd - zStart;
    return world.raycast([(left + right) / 2, player.height, zStart], [0, 0, 1], length)?.distance ?? length;
  },
};
