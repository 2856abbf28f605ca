// Path finding within one region: A* over polygons, then the funnel algorithm through their portals.
import FlatQueue from 'flatqueue';
import type { Vec3 } from '../../model/geometry';
import type { NavPolygon, Portal } from './nav-mesh';
import { closestOnEdge, type NavPoint, planDistance, signedArea } from './queries';

interface SearchNode {
  polygon: NavPolygon;
  entry: Vec3;
  cost: number;
  parent: { from: SearchNode; through: Portal } | null;
}

function findPortals(start: NavPoint, goal: NavPoint): Portal[] {
  const open = new FlatQueue<SearchNode>();
  const closed = new Set<NavPolygon>();
  let node: SearchNode | undefined = { polygon: start.polygon, entry: start.position, cost: 0, parent: null };
  for (; node && node.polygon !== goal.polygon; node = open.pop()) {
    if (closed.has(node.polygon)) continue;
    closed.add(node.polygon);
    for (const portal of node.polygon.portals) {
      const entry = closestOnEdge(portal.from, portal.until, node.entry);
      const cost = node.cost + planDistance(node.entry, entry);
      const next = { polygon: portal.to, entry, cost, parent: { from: node, through: portal } };
      open.push(next, cost + planDistance(entry, goal.position));
    }
  }
  if (!node) throw new Error('A path was asked for between two regions.');
  const portals: Portal[] = [];
  for (let { parent } = node; parent; parent = parent.from.parent) portals.push(parent.through);
  return portals.reverse();
}

/** The corners to walk through, ending at the goal. Both points must lie in one region. */
export function findPath(start: NavPoint, goal: NavPoint): Vec3[] {
  if (start.polygon === goal.polygon) return [goal.position];
  const portalEnds = [
    ...findPortals(start, goal).map(({ from, until }) => [from, until]),
    [goal.position, goal.position],
  ];
  const corners: Vec3[] = [];
  let apex = start.position;
  // Each side of the funnel is the portal end that last narrowed it. A side at the apex is fully open.
  let sides = [0, 1].map(() => ({ point: apex, portal: -1 }));
  for (let portal = 0; portal < portalEnds.length; portal++) {
    for (const side of [0, 1]) {
      const inward = side === 0 ? 1 : -1;
      const point = portalEnds[portal][side];
      const opposite = sides[1 - side];
      if (inward * signedArea(apex, sides[side].point, point) < 0) continue;
      if (inward * signedArea(apex, opposite.point, point) <= 0) {
        sides[side] = { point, portal };
        continue;
      }
      apex = opposite.point;
      corners.push(apex);
      sides = [opposite, opposite];
      portal = opposite.portal;
      break;
    }
  }
  return [...corners, goal.position];
}
