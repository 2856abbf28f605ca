// Poses the player's model: running, standing, jumping and leaning into turns. Angles are radians.
import { MathUtils } from 'three';
import { KEY } from '../../../core/runner/events';
import type { Atmosphere } from '../stage/atmosphere';
import { toView } from '../stage/view-space';
import type { Layer } from './layer';
import { createRunnerModel, HIP_HEIGHT, MODEL_HEIGHT, type RunnerModel } from './runner-model';

const { clamp, lerp } = MathUtils;

const STRIDES_PER_SECOND = 2.3;
/** In m/s: the speed at which the stride is at its longest. */
const FULL_STRIDE_SPEED = 9;
/** In 1/s: how fast the posture follows the keys, which change in an instant. */
const EASING_RATE = 14;
/** Seconds. A longer or backward step is a seek, and resets the posture. */
const MAX_EASED_STEP = 0.25;

/** Each from 0 to 1, except `lean`, from −1 (left) to 1. */
interface Posture {
  run: number;
  air: number;
  lean: number;
}

function poseLimbs({ legs, arms }: RunnerModel, { run, air }: Posture, phase: number): void {
  for (let i = 0; i < 2; i++) {
    const side = 2 * i - 1;
    const [swing, recovery] = [side * Math.sin(phase), side * Math.cos(phase)];
    // In the air the left knee leads and the right leg trails, as over a hurdle.
    legs[i].upper.rotation.x = lerp(run * (0.25 + 0.9 * swing), 0.35 - 0.85 * side, air);
    legs[i].lower.rotation.x = lerp(-run * (0.95 + 0.8 * recovery), -1.25, air);
    arms[i].upper.rotation.x = lerp(-run * (0.1 + 0.95 * swing), 0.6 * side, air);
    arms[i].upper.rotation.z = side * lerp(0.12 + 0.1 * run, 1.05, air);
    arms[i].lower.rotation.x = lerp(0.2 + 1.3 * run, 0.6, air);
  }
}

function poseBody({ root, hips, chest, head, scarf }: RunnerModel, posture: Posture, phase: number): void {
  const { run, air, lean } = posture;
  const [stride, rest] = [run * (1 - air), (1 - run) * (1 - air)];
  root.rotation.set(0, -0.45 * lean, -0.3 * lean);
  hips.position.y = HIP_HEIGHT + stride * 0.05 * -Math.cos(2 * phase);
  chest.position.y = rest * 0.012 * Math.sin(phase / 6);
  chest.rotation.set(-0.26 * run, stride * -0.2 * Math.sin(phase), 0);
  head.rotation.set(0.18 * run, rest * 0.5 * Math.sin(phase / 17) - 0.7 * chest.rotation.y - 0.25 * lean, 0);
  for (let link = 0; link < scarf.length; link++) {
    const hanging = link === 0 ? 0.5 : 0.45;
    const flutter = Math.sin(1.7 * phase - 1.4 * link);
    scarf[link].rotation.set(lerp(hanging, 0.1 + 0.3 * flutter, run), run * (0.3 - 0.4 * lean + 0.15 * flutter), 0);
  }
}

export function createRunner(atmosphere: Atmosphere, model = createRunnerModel(atmosphere)): Layer {
  model.root.name = 'player';
  const posture: Posture = { run: 0, air: 0, lean: 0 };
  let lastSeconds = -Infinity;
  return {
    object: model.root,
    update({ pose, seconds, state }, { origin }) {
      const step = seconds - lastSeconds;
      lastSeconds = seconds;
      const share = step < 0 || step > MAX_EASED_STEP ? 1 : 1 - Math.exp(-EASING_RATE * step);
      const steering = Math.sign(pose.keys & KEY.right) - Math.sign(pose.keys & KEY.left);
      const effort = Math.max(clamp(pose.speed / FULL_STRIDE_SPEED, 0, 1), 0.6 * Math.abs(steering));
      posture.run = lerp(posture.run, effort, share);
      posture.air = lerp(posture.air, pose.grounded ? 0 : 1, share);
      posture.lean = lerp(posture.lean, steering, share);

      const phase = 2 * Math.PI * STRIDES_PER_SECOND * seconds;
      poseLimbs(model, posture, phase);
      poseBody(model, posture, phase);
      toView(model.root.position, pose.playerX, pose.playerY, pose.playerZ, origin);
      model.root.scale.setScalar(state.config.player.height / MODEL_HEIGHT);
    },
  };
}
