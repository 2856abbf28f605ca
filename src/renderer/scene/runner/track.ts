// The ground: a causeway above the land, with painted kerbs, and walls wherever it ends.
import { type Color, Group } from 'three';
import type { Theme } from '../../../core/runner/model/catalogue';
import { GROUND_DEPTH, type GroundRect, type Interval } from '../../../core/runner/model/geometry';
import type { ShownTile } from '../../../core/runner/model/playback';
import { type Atmosphere, rgb } from '../stage/atmosphere';
import { DRAW_ORDER, paintMaterial } from '../stage/materials';
import { changeDetector } from '../stage/resources';
import { TriangleBatch } from '../stage/vertex-batch';
import { isInSight } from '../stage/view-space';
import { cutAtSteps, exposedEdges, type GroundEdge } from './ground-edges';
import { LAND_LEVEL } from './land';
import type { Layer } from './layer';
import { markCorridor, pavingMaterial } from './paving';
import { drawSignpost, SIGN_SPACING } from './signposts';
import { themeNamed } from './themes';

/** Metres. Paint lies just above the ground to avoid z-fighting. */
const KERB = { width: 0.4, height: 0.015, stripeAlong: 4, stripeAcross: 1 };
const HAZARD = [rgb('#ffd23c'), rgb('#2a2a30')];

/** A wall's bands from the top down: their extent in y and their brightness. The collider ends at `GROUND_DEPTH`. */
const WALL_BANDS: [y: Interval, brightness: number][] = [
  [[-0.35, KERB.height], 0.74],
  [[-GROUND_DEPTH / 2, -0.35], 0.48],
  [[-GROUND_DEPTH, -GROUND_DEPTH / 2], 0.38],
  [[LAND_LEVEL, -GROUND_DEPTH], 0.24],
];

/** Metres. Fog is computed per vertex, so long walls are split into panels. */
const WALL_PANEL = 16;

/** Converts extents across and along the edge to x and z. */
function inPlan({ axis }: GroundEdge, across: Interval, along: Interval): [x: Interval, z: Interval] {
  return axis === 'x' ? [across, along] : [along, across];
}

function drawWall(batch: TriangleBatch, edge: GroundEdge, track: Color): void {
  const facingLight = edge.outward < 0 ? 1 : 0.85;
  for (const { index, span } of cutAtSteps(edge.span, WALL_PANEL)) {
    const [x, z] = inPlan(edge, [edge.at, edge.at], span);
    for (const [band, [y, brightness]] of WALL_BANDS.entries()) {
      const masonry = (index + band) % 2 === 0 ? 1 : 0.95;
      batch.wall(x, y, z, track.clone().multiplyScalar(brightness * facingLight * masonry));
    }
  }
}

/** The track's sides are striped in the theme's colours, and a pit's edge in warning colours. */
function drawKerb(batch: TriangleBatch, edge: GroundEdge, rect: GroundRect, stripes: Color[]): void {
  const isSide = edge.axis === 'x';
  const width = Math.min(KERB.width, rect[edge.axis][1] - rect[edge.axis][0]);
  for (const { index, span } of cutAtSteps(edge.span, isSide ? KERB.stripeAlong : KERB.stripeAcross)) {
    const [x, z] = inPlan(edge, [edge.at, edge.at - edge.outward * width], span);
    const color = (isSide ? stripes : HAZARD)[Math.abs(index % 2)];
    batch.level(x, isSide ? KERB.height : 2 * KERB.height, z, color);
    if (!isSide) batch.wall(x, [-0.3, 0], [edge.at + edge.outward * 0.02, edge.at + edge.outward * 0.02], color);
  }
}

function drawSignposts(batch: TriangleBatch, { zStart, zEnd, ground }: ShownTile): void {
  for (let z = Math.ceil(zStart / SIGN_SPACING) * SIGN_SPACING; z < zEnd; z += SIGN_SPACING) {
    const sides = ground.filter((rect) => rect.z[0] <= z && z <= rect.z[1]).flatMap((rect) => rect.x);
    if (sides.length === 0 || z <= 0) continue;
    drawSignpost(batch, Math.min(...sides), -1, z);
    drawSignpost(batch, Math.max(...sides), 1, z);
  }
}

export function createTrack(atmosphere: Atmosphere): Layer {
  const paving = pavingMaterial(atmosphere);
  const surface = new TriangleBatch(paving);
  const trim = new TriangleBatch(paintMaterial(atmosphere, 1, {}));
  surface.object.renderOrder = DRAW_ORDER.floor;
  const hasChanged = changeDetector();

  function drawTile(tile: ShownTile, nearby: readonly GroundRect[], { colors }: Theme): void {
    const track = rgb(colors.track);
    const stripes = [track.clone().lerp(rgb(colors.sun), 0.75), track.clone().multiplyScalar(0.66)];
    for (const rect of tile.ground) {
      surface.level(rect.x, 0, rect.z, track);
      for (const edge of exposedEdges(rect, nearby)) {
        drawWall(trim, edge, track);
        drawKerb(trim, edge, rect, stripes);
      }
    }
    drawSignposts(trim, tile);
  }

  return {
    object: new Group().add(surface.object, trim.object),
    update({ state: { tiles, config }, catalogue }, { origin }) {
      markCorridor(paving, config.scanner, origin);
      if (!hasChanged(tiles, origin, catalogue)) return;
      surface.begin(origin);
      trim.begin(origin);
      for (const [i, tile] of tiles.entries()) {
        if (!isInSight(tile.zStart, tile.zEnd, origin)) continue;
        const nearby = tiles.slice(Math.max(0, i - 1), i + 2).flatMap((each) => each.ground);
        drawTile(tile, nearby, themeNamed(catalogue, tile.theme));
      }
      surface.end();
      trim.end();
    },
  };
}
