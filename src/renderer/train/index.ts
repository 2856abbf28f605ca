import type { TrainHeader } from '../../core/scenery/train/content';
import { NEVER_LEFT } from '../../core/scenery/train/simulation';
import { SceneryField } from '../content/scenery-field';
import type { Shortcut } from '../keyboard/shortcuts';
import type { ScenarioUi } from '../scenario/scenario-ui';
import { createDriver, nextSeat, toggleLanes, toggleRunning } from './actions';
import { Controls, ViewControls } from './controls';
import { Dashboards } from './dashboards';
import { Hud } from './hud';
import { createTrainReplayStage, createTrainStage } from './stage';
import './train.css';

const VIEW_SHORTCUTS: Shortcut[] = [
  { key: 'C', action: 'Look the other way', run: nextSeat },
  { key: 'V', action: 'Show or hide the lanes from above', run: toggleLanes },
];

export const trainUi: ScenarioUi = {
  createStage: createTrainStage,
  createController: createDriver,
  ContentField: SceneryField,
  Controls,
  Hud,
  StartOptions: () => null,
  Dashboards,
  replay: { createStage: createTrainReplayStage, Controls: ViewControls, shortcuts: VIEW_SHORTCUTS },
  describeContent: (header) => ['Tables', (header as TrainHeader).content.scenery.name],
  groupTitles: { scenery: 'Parallax' },
  endings: { [NEVER_LEFT]: 'The train never left' },
  playKeys: [],
  shortcuts: [{ key: 'G', action: 'Stop or start the train', run: toggleRunning }, ...VIEW_SHORTCUTS],
};
