import type { Scenario } from '../../session/scenario';
import { builtInTables, checkTables } from '../read-tables';
import { SCENERY_MEASURES } from '../results/figures';
import { TRAIN_EVENTS, TRAIN_POSE_COLUMNS, type TrainContent, type TrainContext, trainContentSchema } from './content';
import { createTrainPlayback } from './playback';
import { createTrainResults } from './results';
import { routeOf } from './route';
import { TRAIN_SETTINGS, type TrainConfig } from './settings';
import { startTrain } from './simulation';
import { TRAIN_TIMELINE } from './timeline';

const STANDING =
  'The train starts stopped (train.running). Outside the window nobody can start it, so without a duration the session ends at once.';

export const trainScenario: Scenario<TrainConfig, TrainContent> = {
  name: 'train',
  simulationVersion: 1,
  digestOf: 'scenery',
  engines: {},
  settings: TRAIN_SETTINGS,
  contentSchema: trainContentSchema,
  defaultContent: () => ({ scenery: builtInTables('train') }),
  events: TRAIN_EVENTS,
  poseColumns: TRAIN_POSE_COLUMNS,
  timeline: TRAIN_TIMELINE,
  measures: SCENERY_MEASURES,
  review(config, { scenery }) {
    checkTables(scenery);
    routeOf(config, scenery);
    return config.train.running ? [] : [STANDING];
  },
  start: async (context) => startTrain(context as TrainContext),
  createPlayback: createTrainPlayback,
  createResults: createTrainResults,
};
