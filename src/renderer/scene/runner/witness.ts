// The oracle's witness: a see-through runner, and the trail of its whole run.
import { Group } from 'three';
import type { Vec3 } from '../../../core/runner/model/geometry';
import type { Witness } from '../../../core/runner/oracle/verdict';
import { witnessPose, witnessTicks } from '../../../core/runner/report/witness-run';
import { ticksToSeconds } from '../../../core/session/time';
import { type Atmosphere, rgb } from '../stage/atmosphere';
import { DRAW_ORDER, overlayMaterial } from '../stage/materials';
import { changeDetector } from '../stage/resources';
import { TriangleBatch } from '../stage/vertex-batch';
import type { Layer } from './layer';
import { createRunner, createRunnerModel } from './runner';

/** Violet: neither agent, nor the player, nor a culprit is near it. */
const WITNESS_COLOR = '#9d6bff';
/** Metres: half of the trail's width, and its height above the feet. */
const TRAIL = 0.12;

function drawTrail(faces: TriangleBatch, run: Witness): void {
  const color = rgb(WITNESS_COLOR);
  const edges = (tick: number): Vec3[] => {
    const { playerX, playerY, playerZ } = witnessPose(run, tick);
    return [-TRAIL, TRAIL].map((side) => [playerX + side, playerY + TRAIL + side / 2, playerZ]);
  };
  for (let tick = 1; tick <= witnessTicks(run); tick++) {
    faces.polygon([...edges(tick - 1), ...edges(tick).reverse()], color, 0.85);
  }
}

export function createWitness(atmosphere: Atmosphere): Layer {
  const runner = createRunner(atmosphere, createRunnerModel(atmosphere, WITNESS_COLOR));
  runner.object.name = 'witness';
  const trail = new TriangleBatch(overlayMaterial(atmosphere));
  trail.object.renderOrder = DRAW_ORDER.overlays;
  const object = new Group().add(runner.object, trail.object);
  const hasChanged = changeDetector();
  return {
    object,
    update(frame, viewpoint) {
      object.visible = frame.witness !== undefined;
      if (!frame.witness) return;
      const { run, time } = frame.witness;
      runner.object.visible = time !== null;
      if (time !== null) {
        const pose = { ...frame.pose, ...witnessPose(run, time) };
        runner.update({ ...frame, pose, seconds: ticksToSeconds(time) }, viewpoint);
      }
      if (!hasChanged(run, viewpoint.origin)) return;
      trail.begin(viewpoint.origin);
      drawTrail(trail, run);
      trail.end();
    },
  };
}
