// Draws the obstacles.
import { Euler, Group, MathUtils, Matrix4, Vector3, Vector4 } from 'three';
import type { Catalogue } from '../../../core/runner/model/catalogue';
import type { Obstacle } from '../../../core/runner/model/geometry';
import type { ShownObject } from '../../../core/runner/model/playback';
import { buildShapeLibrary } from '../../../core/runner/model/shapes';
import { witnessPose } from '../../../core/runner/report/witness-run';
import { ticksToSeconds } from '../../../core/session/time';
import type { Atmosphere } from '../stage/atmosphere';
import { facetedGeometry, piece } from '../stage/faceted-geometry';
import { InstanceBatch } from '../stage/instance-batch';
import { litMaterial, shadowMaterial } from '../stage/materials';
import { isInSight } from '../stage/view-space';
import type { GameFrame } from './frame';
import { AGENT_COLORS, CULPRIT_COLOR, type Layer, TONES, WHITE } from './layer';

/** Seconds that a removed object takes to vanish. */
const DISSOLVE_SECONDS = 0.6;
const SPARKS = 18;
const GOLDEN_ANGLE = 2.39996;

const matrix = new Matrix4();
const scale = new Vector3();
const turn = new Euler();

/** From a shape's unit cube to view space, at `share` of the obstacle's size. The result is reused. */
export function matrixOf(
  { position, size, yaw, pitch = 0, roll = 0 }: Obstacle,
  origin: number,
  share: number,
): Matrix4 {
  const { degToRad } = MathUtils;
  return matrix
    .makeRotationFromEuler(turn.set(degToRad(pitch), -degToRad(yaw), degToRad(roll), 'YXZ'))
    .scale(scale.fromArray(size).multiplyScalar(share))
    .setPosition(position[0], position[1], origin - position[2]);
}

/** 0 until the object is removed, then rising to 1 as it vanishes. */
function dissolved({ removedAt }: ShownObject, seconds: number): number {
  return removedAt === null ? 0 : MathUtils.clamp((seconds - ticksToSeconds(removedAt)) / DISSOLVE_SECONDS, 0, 1);
}

/** A spiral of shards that rises out of the object's volume. */
function placeSparks(sparks: InstanceBatch, { position, size }: Obstacle, origin: number, progress: number): void {
  for (let spark = 0; spark < SPARKS; spark++) {
    const [angle, height] = [spark * GOLDEN_ANGLE + 2 * progress, spark / SPARKS];
    const spread = 0.3 + 0.35 * progress;
    matrix
      .makeRotationY(3 * angle)
      .scale(scale.setScalar(0.55 * Math.sin(Math.PI * progress) + 0.01))
      .setPosition(
        position[0] + spread * size[0] * Math.cos(angle),
        position[1] + (height - 0.5) * size[1] + 3 * progress * progress,
        origin - position[2] + spread * size[2] * Math.sin(angle),
      );
    sparks.place(matrix, WHITE, 0.8 * height);
  }
}

export function createProps(atmosphere: Atmosphere, catalogue: Catalogue): Layer {
  const feet = { value: new Vector4() };
  const shadow = shadowMaterial(atmosphere, { instanced: true });
  const [lit, tiled, striped] = (['plain', 'tiles', 'stripes'] as const).map((pattern) =>
    litMaterial(atmosphere, { instanced: true, pattern, feet }),
  );
  const byShape = new Map<string, InstanceBatch>();
  const hazardsByShape = new Map<string, InstanceBatch>();
  for (const [name, { looks, isPrimitive }] of buildShapeLibrary(catalogue)) {
    const geometry = facetedGeometry(looks);
    byShape.set(name, Object.assign(new InstanceBatch(geometry, isPrimitive ? tiled : lit, shadow), { name }));
    hazardsByShape.set(name, new InstanceBatch(geometry, striped, shadow));
  }
  const shard = piece('sphere', [0, 0, 0], [0.7, 1, 0.7], TONES.aerial, { sides: 4, glow: true });
  const sparks = new InstanceBatch(facetedGeometry([shard]), lit);
  const batches = [...byShape.values(), ...hazardsByShape.values(), sparks];

  function place(object: ShownObject, frame: GameFrame, origin: number): void {
    const { selected, seconds, overlays, hidesAgents, showsRemoved } = frame;
    const batch = (object.hazard ? hazardsByShape : byShape).get(object.shape);
    if (!batch) return;
    const progress = dissolved(object, seconds);
    if (object.culprit && selected?.culprits.some((culprit) => culprit.object === object.id)) {
      batch.place(matrixOf(object, origin, 1), CULPRIT_COLOR, 0.85);
    } else if (showsRemoved && object.removedAt !== null) {
      batch.place(matrixOf(object, origin, 1), AGENT_COLORS.aerial, 0.7);
    } else if (progress === 0) {
      batch.place(matrixOf(object, origin, 1), CULPRIT_COLOR, object.culprit && overlays.culprits ? 0.55 : 0);
    } else if (progress < 1 && !hidesAgents) {
      batch.place(matrixOf(object, origin, 1 - progress ** 2), AGENT_COLORS.aerial, Math.min(1, 0.4 + 2 * progress));
      placeSparks(sparks, object, origin, progress);
    }
  }

  return {
    object: new Group().add(...batches),
    update(frame, { origin }) {
      const { witness, pose, state } = frame;
      const { playerX, playerY, playerZ } =
        witness && witness.time !== null ? witnessPose(witness.run, witness.time) : pose;
      feet.value.set(playerX, playerY, origin - playerZ, state.config.player.radius);
      for (const batch of batches) batch.begin();
      for (const object of state.objects) {
        const reach = Math.hypot(...object.size) / 2;
        if (isInSight(object.position[2] - reach, object.position[2] + reach, origin)) place(object, frame, origin);
      }
      for (const batch of batches) batch.end();
    },
  };
}
