// Wave-function collapse, simple tiled model: ruined walls and pools on a grid of 3 m cells.
// Each piece has a socket on each side, and neighbours must show each other the same one.

const CELL = 3;
/** West, north, east and south, as steps in columns and rows. */
const SIDES = [
  [-1, 0],
  [0, 1],
  [1, 0],
  [0, -1],
];

/** Sockets, side by side: "." open ground, "w" a wall that goes on, "p" a pool that goes on. */
function piecesFor({ walls, pools }) {
  const turns = (sockets, weight) =>
    [...new Set([0, 1, 2, 3].map((turn) => sockets.slice(turn) + sockets.slice(0, turn)))].map((turned) => ({
      sockets: turned,
      weight,
    }));
  return [
    ...turns('....', 100),
    ...turns('w.w.', 3 * walls),
    ...turns('ww..', walls),
    ...turns('w...', walls / 2),
    ...turns('pp..', pools),
  ].filter(({ weight }) => weight > 0);
}

function entropy(options) {
  const total = options.reduce((sum, { weight }) => sum + weight, 0);
  return -options.reduce((sum, { weight }) => sum + (weight / total) * Math.log(weight / total), 0);
}

/** Rows of sockets, or null after a contradiction. */
export function collapse(columns, rows, pieces, random) {
  const wave = Array.from({ length: columns * rows }, () => pieces);
  const neighbour = (cell, side) => {
    const [column, row] = [(cell % columns) + SIDES[side][0], Math.floor(cell / columns) + SIDES[side][1]];
    return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : null;
  };

  /** Strikes out pieces that no longer fit beside the changed cells, and so on outward. */
  function propagate(changed) {
    while (changed.length > 0) {
      const cell = changed.pop();
      for (const side of SIDES.keys()) {
        const other = neighbour(cell, side);
        if (other === null) continue;
        const offered = new Set(wave[cell].map(({ sockets }) => sockets[side]));
        const kept = wave[other].filter(({ sockets }) => offered.has(sockets[(side + 2) % 4]));
        if (kept.length === 0) return false;
        if (kept.length < wave[other].length) changed.push(other);
        wave[other] = kept;
      }
    }
    return true;
  }

  // Nothing runs off the grid, so each tile fits the next.
  for (const cell of wave.keys()) {
    const isClosed = ({ sockets }) => SIDES.every((_, side) => neighbour(cell, side) !== null || sockets[side] === '.');
    wave[cell] = pieces.filter(isClosed);
  }
  for (let changed = [...wave.keys()]; propagate(changed); ) {
    // Observe: settle the cell of least entropy, with a little noise to break ties.
    const scores = wave.map((options) => (options.length > 1 ? entropy(options) + 1e-6 * random() : Infinity));
    const cell = scores.reduce((least, score, i) => (score < scores[least] ? i : least), 0);
    if (scores[cell] === Infinity) {
      const settled = wave.map(([piece]) => piece.sockets);
      return Array.from({ length: rows }, (_, row) => settled.slice(row * columns, (row + 1) * columns));
    }
    let draw = random() * wave[cell].reduce((sum, { weight }) => sum + weight, 0);
    const isDrawn = ({ weight }) => {
      draw -= weight;
      return draw < 0;
    };
    wave[cell] = [wave[cell].find(isDrawn) ?? wave[cell][0]];
    changed = [cell];
  }
  return null;
}

/** @type {import('outrider').Generator<{ walls: number, pools: number, height: number }>} */
export default {
  name: 'Ruins',
  params: {
    walls: { default: 1, min: 0, max: 20, step: 0.1, label: 'Wall weight', help: 'Open ground weighs 100.' },
    pools: { default: 0.3, min: 0, max: 20, step: 0.1, label: 'Pool weight', help: 'Open ground weighs 100.' },
    height: { default: 2.5, min: 0.3, max: 5, step: 0.1, unit: 'm', label: 'Wall height' },
  },

  generate({ zStart, zEnd, x: [left, right] }, random, params) {
    const [columns, rows] = [right - left, zEnd - zStart].map((length) => Math.max(1, Math.floor(length / CELL)));
    const [width, depth] = [(right - left) / columns, (zEnd - zStart) / rows];
    let grid = null;
    while (!grid) grid = collapse(columns, rows, piecesFor(params), random);

    const [obstacles, gaps] = [[], []];
    for (const [row, line] of grid.entries()) {
      for (const [column, sockets] of line.entries()) {
        const [x, z] = [left + (column + 0.5) * width, zStart + (row + 0.5) * depth];
        const wall = (dx, dz) => ({
          name: 'wall',
          position: [x + dx / 2, params.height / 2, z + dz / 2],
          size: [dx + 0.6, params.height, dz + 0.6],
        });
        // A wall joins two cells' centres, and the cell to its west or south builds it.
        if (sockets[1] === 'w') obstacles.push(wall(0, depth));
        if (sockets[2] === 'w') obstacles.push(wall(width, 0));
        if (sockets.includes('p')) gaps.push({ x: [x - width / 2, x + width / 2], z: [z - depth / 2, z + depth / 2] });
      }
    }
    return { obstacles, gaps };
  },
};
