// Connects a scenario's 3D view to the replay player and the free camera.

import type { Moment } from '../../../core/session/replay/replay';
import { bridge } from '../../host';
import { scenarioUi } from '../../registry/scenario-uis';
import type { ReplayMoment } from '../../scenario/scenario-ui';
import { type Orbit, orbitOf, shotOf } from '../../scene/stage/orbit';
import { attachOrbitControls } from '../../scene/stage/orbit-controls';
import { watchCanvas } from '../../scene/stage/stage';
import { announceSaved } from '../../stores/library';
import { attempt } from '../../stores/toasts';
import type { ReplayPlayer } from './player';

export interface Picture {
  hasView: boolean;
  toggleFreeCamera(): void;
  save(): Promise<void>;
  dispose(): void;
}

function shifted(orbit: Orbit, metres: number): Orbit {
  const [x, y, z] = orbit.target;
  return { ...orbit, target: [x, y, z + metres] };
}

export function createPicture(canvas: HTMLCanvasElement, player: ReplayPlayer): Picture {
  const { store, key, redraw } = player;
  const leaveFreeCamera = (): void => store.setState({ orbit: null });
  const { createStage } = scenarioUi(player.header.scenario).replay;
  const stage = createStage(canvas, { sessionKey: key, redraw, leaveFreeCamera });

  function withChoices(moment: Moment): ReplayMoment {
    return { ...moment, selected: store.getState().selected };
  }

  let drawn: Moment | null = null;

  function draw(moment: Moment): void {
    drawn = moment;
    const [chosen, { orbit }] = [withChoices(moment), store.getState()];
    stage.draw(chosen, orbit && shotOf(shifted(orbit, stage.shot(chosen).target[2])));
  }

  /** The free camera, or else the stage's own, so that the first move starts from the current view. */
  function currentOrbit(): Orbit | null {
    if (!stage.viewport || !drawn) return null;
    const own = stage.shot(withChoices(drawn));
    return store.getState().orbit ?? shifted(orbitOf(own), -own.target[2]);
  }

  const subscriptions = [
    watchCanvas(canvas, stage.viewport, redraw),
    player.onFrame(draw),
    attachOrbitControls(canvas, currentOrbit, (orbit) => store.setState({ orbit })),
  ];

  return {
    hasView: stage.viewport !== null,
    toggleFreeCamera: () => store.setState(({ orbit }) => ({ orbit: orbit ? null : currentOrbit() })),
    save: () =>
      attempt(async () => {
        const moment = await player.shown();
        if (!stage.viewport || stage.viewport.isContextLost()) return;
        // The canvas holds its picture only until this task ends.
        draw(moment);
        const png = canvas.toDataURL('image/png').split(',')[1];
        announceSaved(await bridge().save('saveView', { key, tick: moment.tick, png }));
      }),
    dispose() {
      for (const unsubscribe of subscriptions) unsubscribe();
      stage.dispose();
    },
  };
}
