import type { Shortcut } from '../keyboard/shortcuts';
import { scenarioUi } from '../registry/scenario-uis';
import { useDraft } from '../stores/draft';
import { toggleDashboards } from '../stores/run';
import { startRun, stopRun, togglePause } from './actions';

export function runShortcuts(): Shortcut[] {
  return [
    { key: 'Enter', action: 'Start a session', run: startRun },
    { key: 'P', action: 'Pause or resume', run: togglePause },
    { key: 'T', action: 'Stop the session', run: stopRun },
    { key: 'H', action: 'Hide or show the dashboards', run: toggleDashboards },
    ...scenarioUi(useDraft.getState().plan.config.scenario).shortcuts,
  ];
}
