import { devDependencies } from '../../../package.json';
import type { Scenario } from '../session/scenario';
import { type RunnerContent, type RunnerContext, runnerContent, runnerContentSchema } from './content';
import { POSE_COLUMNS, RUNNER_EVENTS } from './events';
import { createRunnerPlayback } from './playback';
import { createRunnerResults } from './results';
import { RUNNER_MEASURES } from './results/measures';
import { RUNNER_SETTINGS, type RunnerConfig } from './settings';
import { generatorSettings } from './settings/generator';
import { reviewSettings } from './settings/review';
import { RUNNER_TIMELINE } from './timeline';

export const runnerScenario: Scenario<RunnerConfig, RunnerContent> = {
  name: 'runner',
  simulationVersion: 1,
  digestOf: 'simulation',
  engines: {
    rapier: devDependencies['@dimforge/rapier3d-compat'],
    recast: devDependencies['recast-navigation'],
  },
  settings: RUNNER_SETTINGS,
  settingsWith: (content) => ({ ...RUNNER_SETTINGS, ...generatorSettings(content) }),
  contentSchema: runnerContentSchema,
  defaultContent: () => runnerContent(),
  events: RUNNER_EVENTS,
  poseColumns: POSE_COLUMNS,
  timeline: RUNNER_TIMELINE,
  measures: RUNNER_MEASURES,
  review: reviewSettings,
  // Loaded on demand: reading a log never needs the physics.
  start: async (context) => (await import('./simulation')).startRunner(context as RunnerContext),
  createPlayback: createRunnerPlayback,
  createResults: createRunnerResults,
};
