import { type ReactElement, useMemo } from 'react';
import type { PlanChart } from '../../../core/analysis/chart';
import type { Span } from '../../../core/analysis/chart-basics';
import { clamp } from '../../../core/math/portable';
import type { RunnerPose } from '../../../core/runner/model/events';
import { sideView } from '../../../core/runner/report/side-view';
import { solidTone } from '../../../core/runner/report/solid-shapes';
import { PlayerPlan } from '../../stretch/player-plan';
import type { StretchScene } from '../../stretch/stretch-scene';

/** Metres before and after the stretch. */
const MARGIN = 4;
/** Metres in view once the camera has moved in, and the steps in which the view follows it. */
const CLOSE_UP = { length: 30, step: 5 };

/** It is made from the layout alone, so it cannot give away a witness or a culprit. */
function sideChart(scene: StretchScene, centerZ: number | null): PlanChart {
  const { stretch, ground, solids, drawnZ: drawn, player, allowedX, corridorX } = scene;
  let along: Span = [(scene.approach?.[0] ?? stretch).zStart - MARGIN, stretch.zEnd + MARGIN];
  if (centerZ !== null && along[1] - along[0] > CLOSE_UP.length) {
    const from = clamp(centerZ - CLOSE_UP.length / 2, drawn[0], along[1] - CLOSE_UP.length);
    along = [from, from + CLOSE_UP.length];
  }
  const side = sideView({ along, drawn, ground, solids, player, shownX: allowedX, corridorX, toneOf: solidTone });
  const unusedTop = { across: allowedX, shapes: [], crosses: [] };
  return {
    kind: 'plan',
    title: 'The stretch from the side',
    along,
    // As on the ruler of the plan above it.
    alongOrigin: stretch.zStart,
    ...unusedTop,
    side: { ...side, note: `only what is in the ${scene.scope}` },
    isSideOnly: true,
  };
}

interface SideViewProps {
  scene: StretchScene;
  /** The z to look closely at, or null for the whole stretch. */
  focusZ: number | null;
  pose: RunnerPose;
}

export function LabelSideView({ scene, focusZ, pose }: SideViewProps): ReactElement {
  const centerZ = focusZ === null ? null : Math.round(focusZ / CLOSE_UP.step) * CLOSE_UP.step;
  const chart = useMemo(() => sideChart(scene, centerZ), [scene, centerZ]);
  return <PlayerPlan chart={chart} player={scene.player} feet={[pose.playerX, pose.playerY, pose.playerZ]} />;
}
