import { expect, test } from 'vitest';
import { layoutOf } from '../../../core/scenery/layout';
import { BATCH_METRES } from '../../../core/scenery/placement/scroller';
import { applyToScenery, emptyScenery } from '../../../core/scenery/playback';
import { startRide } from '../../../core/scenery/testing/ride';
import { scaledTables } from '../../../core/scenery/testing/sample-tables';
import { scaleAt } from '../scenery/objects';
import { createTrainScene } from './train-scene';

/** Rides through every area, looking down the aisle. */
function tour(tables) {
  const { scene, update } = createTrainScene(tables, true);
  const { scroller, go, now, events } = startRide(tables);
  const state = emptyScenery(tables);
  const meshesIn = (walk) => {
    const meshes = [];
    scene[walk]((object) => object.isMesh && meshes.push(object));
    return meshes;
  };
  const resources = () =>
    meshesIn('traverse').flatMap(({ geometry, material }) => [
      geometry,
      material,
      ...Object.values(geometry.attributes).map(({ array }) => array),
    ]);
  const atStart = resources();
  const calls = tables.areas.map((area) => {
    scroller.changeArea(now.tick, area, ['left', 'right'], 'button');
    go(123, 500);
    for (const event of events.splice(0)) applyToScenery(state, tables, event);
    update({ tables, state, ...now, seat: 'aisle', highlighted: [] }, 1.6);
    return meshesIn('traverseVisible').length;
  });
  const atEnd = resources();
  const isUnchanged = atEnd.length === atStart.length && atEnd.every((resource, i) => resource === atStart[i]);
  return { calls, maxCalls: meshesIn('traverse').length, isUnchanged };
}

test('draw calls do not grow with the pool, and nothing is made after the start', () => {
  const [small, large] = [tour(scaledTables(1)), tour(scaledTables(10, 1))];
  expect(Math.min(...small.calls)).toBeGreaterThan(20);
  expect(large).toEqual({ ...small, isUnchanged: true });
  expect(small.isUnchanged).toBe(true);
}, 60_000);

test('an object has no size when it is first logged, nor when it leaves', () => {
  for (const lane of layoutOf(scaledTables(1)).lanes) {
    expect([lane.ahead - BATCH_METRES, 0, -lane.behind].map((ahead) => scaleAt(lane, ahead))).toEqual([0, 1, 0]);
  }
});
