import { scenarioUi } from '../scenario-ui';
import type { Shortcut } from '../shell/shortcuts';
import { useDraft } from '../stores/draft';
import { toggleDashboards, useRun } from '../stores/run';
import { startRun, stopRun, togglePause } from './actions';

function start(): void {
  // Starting again would abandon the lines that are waiting to be saved.
  if (!useRun.getState().unsaved) void startRun();
}

export function runShortcuts(): Shortcut[] {
  return [
    { key: 'Enter', action: 'Start a session', run: start },
    { key: 'P', action: 'Pause or resume', run: togglePause },
    { key: 'T', action: 'Stop the session', run: stopRun },
    { key: 'H', action: 'Hide or show the dashboards', run: toggleDashboards },
    ...scenarioUi(useDraft.getState().plan.config.scenario).shortcuts,
  ];
}
