import { describeContent, type RunnerHeader } from '../../core/runner/model/content';
import type { ScenarioUi } from '../scenario/scenario-ui';
import { ContentField } from './content-field';
import { Controls, StartOptions } from './controls';
import { Dashboards } from './dashboards';
import { Hud } from './hud';
import { createKeyboard } from './keyboard';
import { runnerReplay } from './replay';
import { createRunnerStage } from './stage';
import { nextCamera } from './view-options';
import './runner.css';

export const runnerUi: ScenarioUi = {
  createStage: createRunnerStage,
  createController: createKeyboard,
  ContentField,
  Controls,
  Hud,
  StartOptions,
  Dashboards,
  replay: runnerReplay,
  describeContent(header) {
    const { content, config } = header as RunnerHeader;
    return ['Track', describeContent(content, config)];
  },
  groupTitles: { aerial: 'Aerial agent', ground: 'Ground agent' },
  endings: { 'out-of-respawns': 'Game over', 'course-end': 'Course finished' },
  playKeys: [
    [['W', '↑'], 'Run'],
    [['A', '←'], 'Steer left'],
    [['D', '→'], 'Steer right'],
    [['Space'], 'Jump'],
    [['K'], 'Skip past a place where you are stuck'],
  ],
  shortcuts: [{ key: 'C', action: 'Change the camera', run: nextCamera }],
};
