import type { Playback } from '../../session/scenario';
import { applyToScenery, copyScenery, emptyScenery, type SceneryState } from '../playback';
import type { TrainHeader } from './content';

export interface TrainPlayback extends Playback {
  readonly state: SceneryState;
}

export function createTrainPlayback({ content: { scenery: tables } }: TrainHeader): TrainPlayback {
  let state = emptyScenery(tables);
  return {
    get state() {
      return state;
    },
    apply: (event) => applyToScenery(state, tables, event),
    snapshot: () => copyScenery(state),
    restore(snapshot) {
      state = copyScenery(snapshot as SceneryState);
    },
  };
}
