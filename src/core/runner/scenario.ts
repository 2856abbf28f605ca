import { devDependencies } from '../../../package.json';
import type { Scenario } from '../session/scenario';
import { type RunnerContent, type RunnerContext, runnerContent, runnerContentSchema } from './model/content';
import { POSE_COLUMNS, RUNNER_EVENTS } from './model/events';
import { createRunnerPlayback } from './model/playback';
import { plugInSettings } from './model/plug-in-settings';
import { RUNNER_SETTINGS, type RunnerConfig } from './model/settings';
import { createRunnerResults } from './report/results';
import { RUNNER_MEASURES } from './report/sweep-measures';
import { RUNNER_TIMELINE } from './report/timeline';
import { reviewSettings } from './simulation/check-settings';

export const runnerScenario: Scenario<RunnerConfig, RunnerContent> = {
  name: 'runner',
  simulationVersion: 2,
  digestOf: 'simulation',
  engines: {
    rapier: devDependencies['@dimforge/rapier3d-compat'],
    recast: devDependencies['recast-navigation'],
  },
  settings: RUNNER_SETTINGS,
  settingsWith: (content) => ({ ...RUNNER_SETTINGS, ...plugInSettings(content) }),
  contentSchema: runnerContentSchema,
  defaultContent: () => runnerContent(),
  events: RUNNER_EVENTS,
  poseColumns: POSE_COLUMNS,
  timeline: RUNNER_TIMELINE,
  measures: RUNNER_MEASURES,
  review: reviewSettings,
  // Loaded on demand: reading a log never needs the physics.
  start: async (context) => (await import('./simulation/simulation')).startRunner(context as RunnerContext),
  createPlayback: createRunnerPlayback,
  createResults: createRunnerResults,
};
