// Boards beside the track that give the distance in metres, in seven-segment digits.
import type { Interval } from '../../../core/runner/model/geometry';
import { rgb } from '../stage/atmosphere';
import type { TriangleBatch } from '../stage/vertex-batch';
import { WHITE } from './layer';

/** Metres between boards. */
export const SIGN_SPACING = 100;

const BOARD = rgb('#27303f');
const POST = rgb('#3d4758');
const DIGIT = { width: 0.5, height: 0.96, stroke: 0.14, pitch: 0.8, baseline: 2.5 };

/** Each stroke's x and y extents, as shares of a digit, and the digits that have it. */
const STROKES: [x: Interval, y: Interval, digits: string][] = [
  [[0, 1], [1, 1], '02356789'],
  [[0, 1], [0.5, 0.5], '2345689'],
  [[0, 1], [0, 0], '0235689'],
  [[0, 0], [0.5, 1], '045689'],
  [[1, 1], [0.5, 1], '01234789'],
  [[0, 0], [0, 0.5], '0268'],
  [[1, 1], [0, 0.5], '013456789'],
];

function strokeExtent([from, to]: Interval, start: number, length: number): Interval {
  return [start + from * length - DIGIT.stroke / 2, start + to * length + DIGIT.stroke / 2];
}

/** Stands just outside the edge at `edgeX`, where the player cannot run into it. */
export function drawSignpost(batch: TriangleBatch, edgeX: number, outward: number, z: number): void {
  const digits = [...String(Math.abs(z))];
  const width = digits.length * DIGIT.pitch + 0.5;
  const postX = edgeX + outward * 0.2;
  const left = outward > 0 ? postX : postX - width;
  const [bottom, top] = [DIGIT.baseline - 0.4, DIGIT.baseline + DIGIT.height + 0.4];
  batch.box({ min: [postX - 0.12, -2, z], max: [postX + 0.12, top + 0.2, z + 0.24] }, POST);
  batch.box({ min: [left, bottom, z], max: [left + width, top, z + 0.12] }, BOARD);
  for (const [place, digit] of digits.entries()) {
    for (const [x, y] of STROKES.filter((stroke) => stroke[2].includes(digit))) {
      const across = strokeExtent(x, left + 0.4 + place * DIGIT.pitch, DIGIT.width);
      batch.wall(across, strokeExtent(y, DIGIT.baseline, DIGIT.height), [z - 0.06, z - 0.06], WHITE);
    }
  }
}
