// A platforming generator: ramps, steps, decks, islands, tunnels and lava, with level ground between them.
// It is also the preset `platforming`. Nothing here checks that a level can be crossed: that is the oracle's job.

/** A shape given by its edges along x, y and z. */
function block(name, [left, right], [bottom, top], [near, far], rest = {}) {
  const position = [(left + right) / 2, (bottom + top) / 2, (near + far) / 2];
  return { name, position, size: [right - left, top - bottom, far - near], ...rest };
}

/** Each feature is built from `z` on, and returns its obstacles, its gaps and where it ends. */
const FEATURES = {
  /** A flight of steps, each to be jumped. */
  steps({ z, track, random, hard }) {
    const obstacles = [];
    let [end, top] = [z, 0];
    for (let step = random.int(2, 3); step > 0; step--) {
      top += hard(0.5, 1.4);
      obstacles.push(block('step', track, [0, top], [end, end + random.between(8, 11)]));
      end += obstacles.at(-1).size[2];
    }
    obstacles.push(block('ramp', track, [0, top], [end, end + 4 * top], { shape: 'wedge', yaw: 180 }));
    return { obstacles, end: end + 4 * top };
  },

  /** A ramp up to a deck that is too high to jump on to, and a leap over a pit to a second deck. */
  decks({ z, track, random, hard, lane }) {
    const top = random.between(2.2, 3.6);
    const near = z + top * random.between(3, 4.5);
    const edge = near + random.between(7, 11);
    const landing = edge + hard(3, 8);
    const end = landing + random.between(7, 10);
    const obstacles = [
      block('ramp', lane(hard(8, 4)), [0, top], [z, near], { shape: 'wedge' }),
      block('deck', track, [0, top], [near, edge]),
      block('deck', track, [0, top - random.between(0, 0.8)], [landing, end]),
    ];
    return { obstacles, gaps: [{ z: [edge, landing] }], end: end + 6 };
  },

  /** Pillars that stand in a pit, swinging from side to side. */
  islands({ z, track, random, hard, lane, hasLava }) {
    const obstacles = [];
    let end = z + hard(2, 5);
    for (let island = random.int(2, 4); island > 0; island--) {
      const length = hard(8, 5);
      const shape = random.pick(['box', 'cylinder']);
      const top = random.between(0, 0.7);
      obstacles.push(block('island', lane(hard(7.5, 5), 3.5), [-4, top], [end, end + length], { shape }));
      end += length + hard(2, 5);
    }
    if (hasLava) obstacles.push(block('lava', track, [-4, -1.5], [z, end], { hazard: true }));
    return { obstacles, gaps: [{ z: [z, end] }], end };
  },

  /** A banked plank that climbs across a pit. */
  bridge({ z, random, hard, lane }) {
    const end = z + random.between(14, 22);
    const rise = random.between(0.6, 1.6);
    // The angle is small enough to stand for its own tangent.
    const turn = { pitch: (57.3 * rise) / (end - z), roll: random.between(-8, 8) };
    const plank = block('bridge', lane(hard(5, 2.5)), [rise / 2 - 0.5, rise / 2 - 0.2], [z - 1, end + 1], turn);
    return { obstacles: [plank], gaps: [{ z: [z, end] }], end: end + 5 };
  },

  /** A wall with one way through it, and something to jump inside. */
  tunnel({ z, track: [left, right], random, hard, lane, hasLava }) {
    const inside = lane(hard(6.5, 3.5));
    const length = [z, z + random.between(14, 22)];
    const middle = (length[0] + length[1]) / 2;
    const obstacles = [
      block('tunnel wall', [left, inside[0]], [0, 4.6], length),
      block('tunnel wall', [inside[1], right], [0, 4.6], length),
      block('tunnel roof', [left, right], [4.6, 5.2], length),
      hasLava
        ? block('lava', inside, [0, 0.05], [middle - 1, middle + hard(1, 3)], { hazard: true })
        : block('hurdle', inside, [0, hard(0.4, 1)], [middle, middle + 0.5]),
    ];
    return { obstacles, end: length[1] };
  },

  /** A stream across the track, and spikes on its far side. */
  lava({ z, track, random, hard, lane }) {
    const bank = z + hard(2, 7.5);
    const obstacles = [block('lava', track, [0, 0.05], [z, bank], { hazard: true })];
    for (let spike = random.int(2, 4); spike > 0; spike--) {
      const near = bank + random.between(9, 15);
      obstacles.push(block('spike', lane(1.4, 8), [0, 2.2], [near, near + 1.4], { shape: 'cone', hazard: true }));
    }
    return { obstacles, end: bank + 17 };
  },
};

/** Features drawn for each place. One that would not end on the tile is dropped. */
const TRIES = 4;

/** @type {import('../types/generator').Generator<{ difficulty: number, rest: number, swing: number, lava: boolean }>} */
export default {
  name: 'Platforming',
  params: {
    difficulty: {
      default: 0.6,
      min: 0,
      max: 1,
      step: 0.05,
      label: 'Difficulty',
      help: 'Lengthens jumps, raises steps and narrows paths. From about 0.6, a few cannot be crossed.',
    },
    rest: { default: 12, min: 2, max: 100, unit: 'm', label: 'Rest', help: 'Level ground between two features.' },
    swing: {
      default: 5,
      min: 0,
      max: 10,
      step: 0.5,
      unit: 'm',
      label: 'Swing',
      help: 'How far a ramp, a bridge or a tunnel may lie from the middle of the corridor.',
    },
    lava: { default: true, label: 'Lava', help: 'Adds lava and spikes, which are hazards.' },
  },

  generate({ zStart, zEnd, x: track, corridor }, random, { difficulty, rest, swing, lava: hasLava }) {
    /** A length between an easy and a hard one. One in ten goes further, and may pass the hard one. */
    function hard(easy, hardest) {
      const share = difficulty * random() * (random() < 0.1 ? 2 : 1);
      return Math.max(0.5, easy + share * (hardest - easy));
    }

    /** The edges of a path of some width, which leaves a little of the track on both sides. */
    function lane(width, farthest = swing) {
      const half = Math.min(width, 0.8 * (track[1] - track[0])) / 2;
      const wanted = (corridor[0] + corridor[1]) / 2 + random.between(-1, 1) * Math.min(farthest, 2 * swing);
      const x = Math.min(Math.max(wanted, track[0] + 1.1 * half), track[1] - 1.1 * half);
      return [x - half, x + half];
    }

    const tile = { obstacles: [], gaps: [] };
    const names = Object.keys(FEATURES).filter((name) => hasLava || name !== 'lava');
    let z = zStart + rest / 2;
    for (let tries = 0, previous = null; tries < TRIES; tries++) {
      const name = random.pick(names.filter((other) => other !== previous));
      const { obstacles, gaps = [], end } = FEATURES[name]({ z, track, random, hard, lane, hasLava });
      if (end + rest / 2 > zEnd) continue;
      tile.obstacles.push(...obstacles);
      tile.gaps.push(...gaps);
      [z, previous, tries] = [end + rest, name, -1];
    }
    return tile;
  },
};
