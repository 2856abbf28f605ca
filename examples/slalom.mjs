// A constructive generator: gates at even spacing, whose openings swing from side to side, and now and then a pit.

/** @type {import('outrider').Generator<{ gates: number, opening: number, swing: number, pits: boolean }>} */
export default {
  name: 'Slalom',
  params: {
    gates: { default: 2, min: 0, max: 8, integer: true, label: 'Gates per tile' },
    opening: { default: 4, min: 0.5, max: 10, step: 0.1, unit: 'm', label: 'Opening' },
    swing: {
      default: 2,
      min: 0,
      max: 4,
      step: 0.1,
      unit: 'm',
      label: 'Swing',
      help: 'How far a gate may stand aside.',
    },
    pits: { default: true, label: 'Pits' },
  },

  generate({ zStart, zEnd, x: [left, right] }, random, { gates, opening, swing, pits }) {
    const obstacles = [];
    for (let gate = 0; gate < gates; gate++) {
      const z = zStart + ((gate + 0.5) * (zEnd - zStart)) / gates;
      const middle = (gate % 2 === 0 ? -1 : 1) * random.between(0, swing);
      const fences = [
        [left, middle - opening / 2],
        [middle + opening / 2, right],
      ];
      for (const [from, to] of fences) {
        if (from < to)
          obstacles.push({ name: 'fence', position: [(from + to) / 2, 1.5, z], size: [to - from, 3, 0.5] });
      }
    }
    return { obstacles, gaps: pits && random() < 0.3 ? [{ z: [zStart, zStart + random.between(2, 6)] }] : [] };
  },
};
