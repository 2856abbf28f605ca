// The way between two points of one region: A* over polygons, then a string pulled tight through their portals.
import FlatQueue from 'flatqueue';
import type { Vec3 } from '../world/geometry';
import type { NavPolygon, Portal } from './nav-mesh';
import { closestOnEdge, type NavPoint, planDistance, turnArea } from './queries';

interface Visit {
  polygon: NavPolygon;
  entry: Vec3;
  walked: number;
  came: { from: Visit; through: Portal } | null;
}

function findPortals(start: NavPoint, goal: NavPoint): Portal[] {
  const open = new FlatQueue<Visit>();
  const closed = new Set<NavPolygon>();
  let visit: Visit | undefined = { polygon: start.polygon, entry: start.position, walked: 0, came: null };
  for (; visit && visit.polygon !== goal.polygon; visit = open.pop()) {
    if (closed.has(visit.polygon)) continue;
    closed.add(visit.polygon);
    for (const portal of visit.polygon.portals) {
      const entry = closestOnEdge(portal.from, portal.until, visit.entry);
      const walked = visit.walked + planDistance(visit.entry, entry);
      const next = { polygon: portal.to, entry, walked, came: { from: visit, through: portal } };
      open.push(next, walked + planDistance(entry, goal.position));
    }
  }
  if (!visit) throw new Error('A path was asked for between two regions.');
  const portals: Portal[] = [];
  for (let { came } = visit; came; came = came.from.came) portals.push(came.through);
  return portals.reverse();
}

/** The corners to walk through, ending at the goal. Both points must lie in one region. */
export function findPath(start: NavPoint, goal: NavPoint): Vec3[] {
  if (start.polygon === goal.polygon) return [goal.position];
  const gates = [...findPortals(start, goal).map(({ from, until }) => [from, until]), [goal.position, goal.position]];
  const corners: Vec3[] = [];
  let apex = start.position;
  // The funnel's two sides, each as the gate post that last narrowed it. A side whose post is the apex is wide open.
  let sides = [0, 1].map(() => ({ post: apex, gate: -1 }));
  for (let gate = 0; gate < gates.length; gate++) {
    for (const side of [0, 1]) {
      const inward = side === 0 ? 1 : -1;
      const post = gates[gate][side];
      const opposite = sides[1 - side];
      if (inward * turnArea(apex, sides[side].post, post) < 0) continue;
      if (inward * turnArea(apex, opposite.post, post) <= 0) {
        sides[side] = { post, gate };
        continue;
      }
      apex = opposite.post;
      corners.push(apex);
      sides = [opposite, opposite];
      gate = opposite.gate;
      break;
    }
  }
  return [...corners, goal.position];
}
