// What a face or an edge can do to a body whose centre is somewhere in a cell. All heights are of the feet.
import { MIN_FLOOR_NORMAL_Y } from '../model/geometry';
import type { Abilities } from './abilities';
import { type Edge, type Face, MIN_ANGLE, type Piece } from './pieces';
import {
  canBeNearest,
  HAIR,
  heightsOfEdge,
  heightsOfFace,
  highestRest,
  minDistance,
  overlaps,
  type Rect,
  shifted,
} from './plan-geometry';
import { SQUEEZE } from './squeeze';

/** Under `fatalContact`, a touch whose normal points up by less than this is surely fatal. */
const MIN_SAFE_NORMAL_Y = MIN_FLOOR_NORMAL_Y - SQUEEZE;

export interface Contact {
  /**
   * A `wall` is upright or overhangs, and gives no lift. A `ledge` and a `slope` lie square across the track, so only
   * speed along the track lifts the body on them. On a `climb`, steering can lift it too, without limit.
   */
  kind: 'wall' | 'ledge' | 'slope' | 'climb';
  /** The body can touch it between these heights. */
  low: number;
  high: number;
  /** The speeds that it can give the body, forward and backward; 0 if it does not face that way. */
  forward: number;
  backward: number;
  /** It faces partly to one side. */
  isTurned: boolean;
  /** The height of the point at which an edge is touched; −Infinity for a face. */
  edgeY: number;
  /** The upward part of the normal, at most. */
  normalY: number;
  /** The highest point of the whole face or edge. */
  topY: number;
}

function isBox({ isUniform }: Piece): boolean {
  return isUniform[0] && isUniform[1] && isUniform[2];
}

function speedFrom(piece: Piece, y: number, isTurned: boolean, abilities: Abilities): number {
  return abilities.contactSpeedsAt(y)[isBox(piece) ? 'box' : 'other'][isTurned ? 'glance' : 'bounce'];
}

function isFragile(piece: Piece, { player }: Abilities): boolean {
  return player.fatalContact && piece.kind !== 'ground';
}

/** Whether the ground ray reaches a face on which the body rests. */
export function isWalkable(normalY: number, { player: { radius, groundRay } }: Abilities): boolean {
  return normalY * (radius + groundRay) >= (1 - SQUEEZE) * radius;
}

/** Level faces and those that look straight to one side change nothing but the speed that runs into them. */
export function isInert({ normal: [x, y, z] }: Face): boolean {
  return Math.abs(z) < MIN_ANGLE && (y < MIN_ANGLE || Math.abs(x) < MIN_ANGLE);
}

export function faceContact(face: Face, piece: Piece, cell: Rect, abilities: Abilities): Contact | null {
  const { radius, height } = abilities.player;
  const [x, y, z] = face.normal;
  if (y < MIN_SAFE_NORMAL_Y && isFragile(piece, abilities)) return null;
  const touched = shifted(cell, -radius * x, -radius * z, SQUEEZE * radius);
  if (!overlaps(face, touched)) return null;
  const [bottom, top] = heightsOfFace(face, touched);
  const isTurned = Math.abs(x) >= MIN_ANGLE;
  const isUpward = y >= MIN_ANGLE;
  const isSquareWall = !isTurned && Math.abs(y) < MIN_ANGLE;
  const speed = isSquareWall ? 0 : speedFrom(piece, bottom, isTurned, abilities);
  return {
    kind: !isUpward ? 'wall' : isTurned ? 'climb' : 'slope',
    low: bottom - (isUpward ? radius * (1 - y + SQUEEZE) : height),
    high: top - radius * (1 - Math.max(0, y)),
    forward: z >= MIN_ANGLE ? speed : 0,
    backward: z <= -MIN_ANGLE ? speed : 0,
    isTurned,
    edgeY: -Infinity,
    normalY: y,
    topY: face.max[1],
  };
}

/** The contact of the foot from above if `isUpward`, and otherwise that of the rest of the body. */
export function edgeContact(
  edge: Edge,
  isUpward: boolean,
  piece: Piece,
  cell: Rect,
  abilities: Abilities,
): Contact | null {
  const { radius, height } = abilities.player;
  const { min, max } = edge;
  const distance = minDistance(edge, cell);
  if (distance >= radius) return null;
  const normalY = isUpward ? Math.sqrt(1 - (distance * distance) / (radius * radius)) : 0;
  const minNormalY = isFragile(piece, abilities) ? MIN_SAFE_NORMAL_Y : 0;
  if (normalY < minNormalY) return null;

  const [width, rise, length] = [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
  const isAcross = rise + length < MIN_ANGLE * width && cell.left > min[0] - HAIR && cell.right < max[0] + HAIR;
  const isAlong = rise + width < MIN_ANGLE * length && cell.near > min[2] - HAIR && cell.far < max[2] + HAIR;
  if (isAlong && !isUpward) return null;
  const [bottom, top] = heightsOfEdge(edge, shifted(cell, 0, 0, radius));
  const farthest = isAcross ? Math.max(cell.far - min[2], max[2] - cell.near) / radius : 1;
  const lowestNormalY = Math.sqrt(Math.max(0, (1 - SQUEEZE) * (1 - SQUEEZE) - farthest * farthest));
  const lowest = isUpward ? bottom + radius * Math.max(minNormalY, lowestNormalY) : bottom - radius;
  if (!canBeNearest(edge, isBox(piece), cell, [lowest, top + radius * normalY])) return null;
  const highest = Math.min(
    top + radius * normalY,
    isUpward && rise > HAIR ? highestRest(edge, cell, radius) : Infinity,
  );
  const isSquare = isAlong || (isAcross && !isUpward && !edge.isDownward);
  const speed = isSquare ? 0 : speedFrom(piece, bottom, !isAcross, abilities);
  return {
    kind: !isUpward ? 'wall' : isAcross ? 'ledge' : 'climb',
    low: isUpward ? lowest - radius : bottom - height,
    high: highest - radius,
    forward: cell.far > min[2] + HAIR ? speed : 0,
    backward: cell.near < max[2] - HAIR ? speed : 0,
    isTurned: !isAcross,
    edgeY: isUpward ? highest - radius * normalY : -Infinity,
    normalY,
    topY: max[1],
  };
}

/** Adds a contact to a cell's list. One that is much like another widens that one, so that the list stays short. */
export function addContact(list: Contact[], contact: Contact): void {
  const { kind, low, high, isTurned, topY, normalY } = contact;
  for (const other of list) {
    if (other.kind !== kind || other.isTurned !== isTurned || other.low > high || other.high < low) continue;
    if (other.edgeY > -Infinity !== contact.edgeY > -Infinity) continue;
    if (kind === 'ledge' && other.topY !== topY) continue;
    if (kind === 'slope' && (other.topY !== topY || Math.abs(other.normalY - normalY) > MIN_ANGLE)) continue;
    other.edgeY = Math.max(other.edgeY, contact.edgeY);
    other.low = Math.min(other.low, low);
    other.high = Math.max(other.high, high);
    other.forward = Math.max(other.forward, contact.forward);
    other.backward = Math.max(other.backward, contact.backward);
    other.normalY = Math.max(other.normalY, normalY);
    return;
  }
  list.push(contact);
}
